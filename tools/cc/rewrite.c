#include "rewrite.h"

#include "edits.h"

/* hipcc lets a function say that it is inline twice. */
static bool isInlineAlready(const Unit *unit, int qualifier) {
    enum { REACH = 5 };
    for (int step = -1; step <= 1; step += 2)
        for (int i = qualifier + step; isName(unit, i) && ABS(i - qualifier) <= REACH; i += step)
            if (isAmong(unit, i, "inline __inline__ __inline")) return true;
    return false;
}

/* Later tokens keep their columns. */
static void blankToken(Rewrite *rewrite, int index) {
    replaceToken(rewrite, index, "%*s", pieceAt(&rewrite->unit, index)->token.length, "");
}

static void blankWithArguments(Rewrite *rewrite, int name) {
    const int last = isAt(&rewrite->unit, name + 1, "(") ? acrossBrackets(&rewrite->unit, name + 1) : name;
    for (int i = name; i <= last; i++) blankToken(rewrite, i);
}

GString *rewriteForCpu(const char *text, size_t bytes, RewriteOptions options, char **error) {
    g_autoptr(GString) side = options.side == BOTH_SIDES ? NULL : selectSide(text, bytes, options.side);
    Rewrite rewrite = startRewrite(side ? side->str : text, side ? side->len : bytes, options);
    Unit *unit = &rewrite.unit;
    if (!unit->error) rewriteVariables(&rewrite);
    for (int i = 0; i < (int)unit->pieces->len && !unit->error; i++) {
        if (startsLaunch(unit, i)) rewriteLaunch(&rewrite, i);
        else if (isAt(unit, i, "__global__")) rewriteKernel(&rewrite, i);
        else if (isAt(unit, i, "__ambi_vector_of")) rewriteVectorAttribute(&rewrite, i);
        else if (isAsm(unit, i)) rewriteAmdAssembly(&rewrite, i);
        else if (isAt(unit, i, "__shared__")) rewriteShared(&rewrite, i);
        else if (isDeviceQualifier(unit, i) || isAt(unit, i, "__host__")) blankToken(&rewrite, i);
        else if (isAt(unit, i, "__launch_bounds__")) blankWithArguments(&rewrite, i);
        else if (isAt(unit, i, "decltype")) rewriteTypeOfShared(&rewrite, i);
        else if (isAt(unit, i, "__forceinline__"))
            replaceToken(&rewrite, i, "%s__attribute__((always_inline))", isInlineAlready(unit, i) ? "" : "inline ");
        /* The C++ library uses this name within attributes, so it cannot be a macro. */
        else if (isAt(unit, i, "__noinline__") && !isAmong(unit, i - 1, "( , :: ["))
            replaceToken(&rewrite, i, "__attribute__((noinline))");
    }
    if (!unit->error) rewriteSharedSizes(&rewrite);
    if (!unit->error) rewritePaths(&rewrite);
    if (!unit->error) rewriteRows(&rewrite);
    if (!unit->error && options.side != HOST_SIDE && !options.sharesVariables) rewriteVariableUses(&rewrite);
    if (options.findings) options.findings->hasSharedArrays = rewrite.sizesSharedArrays;
    if (!unit->error && options.findings) options.findings->needsTwoPasses = hasTwoSides(&rewrite);
    GString *result = unit->error ? NULL : applyEdits(&rewrite);
    *error = g_steal_pointer(&unit->error);
    clearRewrite(&rewrite);
    return result;
}
