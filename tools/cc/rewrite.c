#include "rewrite.h"

#include "edits.h"

/* hipcc lets a function say that it is inline twice. */
static bool isInlineAlready(const Unit *unit, int qualifier) {
    enum { REACH = 4 };
    for (int step = -1; step <= 1; step += 2)
        for (int i = qualifier + step; isName(unit, i) && ABS(i - qualifier) <= REACH; i += step)
            if (isAmong(unit, i, "inline __inline__ __inline")) return true;
    return false;
}

GString *rewriteForCpu(const char *text, size_t bytes, bool forChecker, char **error) {
    Rewrite rewrite = startRewrite(text, bytes);
    Unit *unit = &rewrite.unit;
    for (int i = 0; i < (int)unit->pieces->len && !unit->error; i++) {
        if (startsLaunch(unit, i)) rewriteLaunch(&rewrite, i);
        else if (isAt(unit, i, "__global__")) rewriteKernel(&rewrite, i);
        else if (isAt(unit, i, "__shared__")) rewriteShared(&rewrite, i, forChecker);
        else if (isAt(unit, i, "__ambi_vector_of")) rewriteVectorAttribute(&rewrite, i);
        else if (isAt(unit, i, "__forceinline__"))
            replaceToken(&rewrite, i, "%s__attribute__((always_inline))", isInlineAlready(unit, i) ? "" : "inline ");
        /* The C++ library uses this name within attributes, so it cannot be a macro. */
        else if (isAt(unit, i, "__noinline__") && !isAmong(unit, i - 1, "( , :: ["))
            replaceToken(&rewrite, i, "__attribute__((noinline))");
    }
    GString *result = unit->error ? NULL : applyEdits(&rewrite);
    *error = g_steal_pointer(&unit->error);
    clearRewrite(&rewrite);
    return result;
}
