/* __shared__ becomes thread_local, since a block stays on one host thread. An extern array becomes a reference to
 * the launch's dynamic shared memory. */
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

void rewriteShared(Rewrite *rewrite, int qualifier) {
    const Unit *unit = &rewrite->unit;
    const int storage = findExtern(unit, qualifier);
    replaceToken(rewrite, qualifier, "thread_local");
    if (storage == UNPAIRED) return;

    replaceToken(rewrite, storage, "static");
    int name = UNPAIRED, angles = 0;
    for (int i = qualifier + 1;; i = MAX(i, acrossBrackets(unit, i)) + 1) {
        angles += isAt(unit, i, "<") - isAt(unit, i, ">");
        if (angles == 0 && isName(unit, i) && !isAt(unit, i + 1, "(")) name = i;
        if (name != UNPAIRED && ((angles == 0 && isAt(unit, i, ",")) || isAt(unit, i, ";"))) {
            g_autofree char *text = textOf(unit, name, name + 1);
            replaceToken(rewrite, name, "(&%s)", text);
            insertBefore(rewrite, i, " = ::ambi::dynamicSharedAs<decltype(%s)>()", text);
            name = UNPAIRED;
        }
        if (endsDeclaration(unit, i)) return;
    }
}
