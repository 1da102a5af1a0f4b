/* Marks each use of a static __shared__ array in the code that makes it. cpu/shared_sizes.c then sums, for each kernel,
 * the marks that its machine code can reach. */
#include <stdlib.h>

#include "edits.h"

/* The dialects' own arrays stand in for what a GPU does without shared memory. */
static bool takesSharedMemory(const Unit *unit, int index) {
    const Token file = pieceAt(unit, index)->file;
    return !file.start || !g_strstr_len(file.start, file.length, "/ambi/dialect");
}

static int compareWithFunction(const void *place, const void *element) {
    const int index = *(const int *)place;
    const Function *function = element;
    return index < function->first ? -1 : index > function->last;
}

/* NULL outside functions. */
static const Function *functionAround(const Rewrite *rewrite, int index) {
    const GArray *functions = rewrite->functions.list;
    if (functions->len == 0) return NULL;
    const Function *found = bsearch(&index, functions->data, functions->len, sizeof(Function), compareWithFunction);
    return found && found->body != UNPAIRED ? found : NULL;
}

static bool isCallableElsewhere(const Rewrite *rewrite, const Function *function) {
    return rewrite->options.isRelocatable && !function->isKernel && !function->isInClass &&
           !saysAmong(&rewrite->unit, function->first, function->parameters, "static inline __forceinline__ template");
}

void markSharedArray(Rewrite *rewrite, int name, int end) {
    const Unit *unit = &rewrite->unit;
    if (!rewrite->sizesSharedArrays || !takesSharedMemory(unit, name)) return;
    g_autofree char *text = textOf(unit, name, name + 1);
    while (!isAt(unit, end, ";") && pieceAt(unit, end)->token.kind != TOKEN_END)
        end = MAX(end, acrossBrackets(unit, end)) + 1;
    const Function *function = functionAround(rewrite, name);
    if (!function) {
        insertBetween(rewrite, end, " static_assert(::ambi::recordsSharedSize<%d, sizeof %s>());", name, text);
        g_hash_table_insert(rewrite->sharedOfFile, (void *)&pieceAt(unit, name)->token, (void *)pieceAt(unit, name));
        return;
    }
    insertBetween(rewrite, end, " ::ambi::markShared<0, sizeof %s, struct ambiShared%d>();", text, name);
    if (rewrite->options.findings && isCallableElsewhere(rewrite, function))
        rewrite->options.findings->exportsSharedArray = true;
}

/* The name's first appearance in a function tells whether it is the file's array, or something of the function's. */
static void markArraysOfFile(Rewrite *rewrite, DeviceFunction function) {
    const Unit *unit = &rewrite->unit;
    g_autoptr(GHashTable) seen = newNameSet();
    for (int i = function.first; i < acrossBrackets(unit, function.body); i++) {
        const Piece *array = g_hash_table_lookup(rewrite->sharedOfFile, &pieceAt(unit, i)->token);
        if (!array || array > pieceAt(unit, i) || isAmong(unit, i - 1, ". ->") || hasName(seen, unit, i)) continue;
        addName(seen, unit, i);
        if (i > function.body && !declaresLocal(unit, i))
            insertBetween(rewrite, function.body, " ::ambi::markShared<%td, 0, void>();", array - pieceAt(unit, 0));
    }
}

void rewriteSharedSizes(Rewrite *rewrite) {
    const GArray *functions = rewrite->code.functions;
    for (guint i = 0; i < functions->len && g_hash_table_size(rewrite->sharedOfFile) > 0; i++) {
        const DeviceFunction function = g_array_index(functions, DeviceFunction, i);
        if (!function.isNested && !function.isConstexpr) markArraysOfFile(rewrite, function);
    }
}

bool hasSharedArrays(const Unit *unit) {
    for (int i = 0; i < (int)unit->pieces->len; i++)
        if (isAt(unit, i, "__shared__") && takesSharedMemory(unit, i)) return true;
    return false;
}
