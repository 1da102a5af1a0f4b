/* __shared__ becomes thread_local, since a block stays on one host thread. An extern array becomes a reference to
 * the launch's dynamic shared memory, and for the checker any other becomes one to memory that it watches. */
#include "edits.h"

static bool endsDeclaration(const Unit *unit, int i) {
    return pieceAt(unit, i)->token.kind == TOKEN_END || isAmong(unit, i, "; { } __shared__");
}

static int findExtern(const Unit *unit, int qualifier) {
    for (int i = qualifier - 1; !endsDeclaration(unit, i); i = MIN(i, acrossBrackets(unit, i)) - 1)
        if (isAt(unit, i, "extern")) return i;
    for (int i = qualifier + 1; !endsDeclaration(unit, i); i = MAX(i, acrossBrackets(unit, i)) + 1)
        if (isAt(unit, i, "extern")) return i;
    return UNPAIRED;
}

void rewriteShared(Rewrite *rewrite, int qualifier, bool forChecker) {
    const Unit *unit = &rewrite->unit;
    const int storage = findExtern(unit, qualifier);
    replaceToken(rewrite, qualifier, "thread_local");
    if (storage == UNPAIRED && !forChecker) return;

    if (storage != UNPAIRED) replaceToken(rewrite, storage, "static");
    int name = UNPAIRED, angles = 0;
    for (int i = qualifier + 1;; i = MAX(i, acrossBrackets(unit, i)) + 1) {
        angles += (isAt(unit, i, "<") && isName(unit, i - 1)) - (isAt(unit, i, ">") && angles > 0);
        if (angles == 0 && isName(unit, i) && !isAt(unit, i + 1, "(")) name = i;
        if (isAt(unit, i, "{") || (angles == 0 && isAt(unit, i, "(") && isAt(unit, i + 1, "*")))
            name = UNPAIRED; /* a type's body, or a declarator that is left as it is */
        if (name != UNPAIRED && ((angles == 0 && isAt(unit, i, ",")) || isAt(unit, i, ";"))) {
            g_autofree char *text = textOf(unit, name, name + 1);
            replaceToken(rewrite, name, isAt(unit, name + 1, "[") ? "(&%s)" : "&%s", text);
            if (storage != UNPAIRED) insertBefore(rewrite, i, " = ::ambi::dynamicSharedAs<decltype(%s)>()", text);
            else insertBefore(rewrite, i, " = ::ambi::checkedSharedAs<decltype(%s)>(\"%s\")", text, text);
            name = UNPAIRED;
        }
        if (endsDeclaration(unit, i) && !isAt(unit, i, "{")) return;
    }
}
