/* A __shared__ array becomes a thread-local reference, since a block stays on one host thread: to the launch's dynamic
 * shared memory if it is extern, and else to memory that the runtime gives it. */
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

/* A reference may not ask for less alignment than a pointer has, and the runtime gives every array enough. */
static void dropAlignment(Rewrite *rewrite, int name) {
    const Unit *unit = &rewrite->unit;
    int first = name;
    while (!isAmong(unit, first - 1, "; { }") && first > 0) first = MIN(first - 1, acrossBrackets(unit, first - 1));
    for (int i = first; !isAt(unit, i, ";") && pieceAt(unit, i)->token.kind != TOKEN_END;
         i = MAX(i, acrossBrackets(unit, i)) + 1)
        for (int j = i; isAt(unit, i, "alignas") && j <= acrossBrackets(unit, i + 1); j++)
            replaceToken(rewrite, j, "%s", "");
}

/* The reference is bound at `end`, the comma or the semicolon. */
static void makeReference(Rewrite *rewrite, int name, int end, bool isDynamic) {
    const Unit *unit = &rewrite->unit;
    g_autofree char *text = textOf(unit, name, name + 1);
    replaceToken(rewrite, name, isAt(unit, name + 1, "[") ? "(&%s)" : "&%s", text);
    for (int i = name - 1; isAmong(unit, i, "__restrict__ __restrict const volatile"); i--)
        if (!isAmong(unit, i, "const volatile"))
            replaceToken(rewrite, i, "%s", ""); /* gcc cannot cast to such a type */
    addName(rewrite->sharedNames, unit, name);
    if (isAt(unit, end, ";")) dropAlignment(rewrite, name);
    if (isDynamic) {
        insertBefore(rewrite, end, " = ::ambi::dynamicSharedAs<decltype(%s)>()", text);
    } else {
        insertBefore(rewrite, end, " = ::ambi::staticSharedAs<decltype(%s)>(\"%s\")", text, text);
        markSharedArray(rewrite, name, end);
    }
}

void rewriteTypeOfShared(Rewrite *rewrite, int keyword) {
    const Unit *unit = &rewrite->unit;
    if (!isAt(unit, keyword + 1, "(") || !isAt(unit, keyword + 3, ")") ||
        !hasName(rewrite->sharedNames, unit, keyword + 2))
        return;
    if (isInSystemHeader(unit, keyword + 2)) return;
    insertBefore(rewrite, keyword, " ::ambi::Unreferenced<");
    insertAfter(rewrite, keyword + 3, ">");
}

void rewriteShared(Rewrite *rewrite, int qualifier) {
    const Unit *unit = &rewrite->unit;
    const int storage = findExtern(unit, qualifier);
    replaceToken(rewrite, qualifier, "thread_local");
    if (storage != UNPAIRED) replaceToken(rewrite, storage, "static");
    int name = UNPAIRED, angles = 0;
    for (int i = qualifier + 1;; i = MAX(i, acrossBrackets(unit, i)) + 1) {
        angles += (isAt(unit, i, "<") && isName(unit, i - 1)) - (isAt(unit, i, ">") && angles > 0);
        if (angles == 0 && isName(unit, i) && !isAt(unit, i + 1, "(")) name = i;
        if (isAt(unit, i, "{") || (angles == 0 && isAt(unit, i, "(") && isAt(unit, i + 1, "*")))
            name = UNPAIRED; /* a type's body, or a declarator that is left as it is */
        if (name != UNPAIRED && ((angles == 0 && isAt(unit, i, ",")) || isAt(unit, i, ";"))) {
            makeReference(rewrite, name, i, storage != UNPAIRED);
            name = UNPAIRED;
        }
        if (endsDeclaration(unit, i) && !isAt(unit, i, "{")) return;
    }
}
