/* Finds the __shared__ arrays that a kernel uses and does not declare: those of the file, and those of the functions
 * that it calls. It goes by names, and leaves out a function whose name is overloaded, since too large a sum would
 * refuse a launch that a GPU takes. */
#include "edits.h"

unsigned numberOfSharedArray(const Unit *unit, int name) {
    g_autofree char *place = placeOf(unit, name), *text = textOf(unit, name, name + 1);
    g_autofree char *file = g_path_get_basename(place), *identity = g_strconcat(file, ":", text, NULL);
    return g_str_hash(identity);
}

/* `arrays` is a set of the pieces that declare them. */
static void addUsedArrays(const Unit *unit, GHashTable *arraysByName, int first, int last, GHashTable *arrays) {
    for (int i = first; i < last; i++) {
        GHashTable *used = isName(unit, i) ? g_hash_table_lookup(arraysByName, &pieceAt(unit, i)->token) : NULL;
        if (!used || used == arrays) continue;
        GHashTableIter each;
        g_hash_table_iter_init(&each, used);
        for (void *array; g_hash_table_iter_next(&each, &array, NULL);) g_hash_table_add(arrays, array);
    }
}

/* The set that a name stands for, or NULL if another has had the name. */
static GHashTable *claimName(const Unit *unit, GHashTable *arraysByName, int name) {
    const Token *token = &pieceAt(unit, name)->token;
    const bool isTaken = g_hash_table_contains(arraysByName, token);
    GHashTable *arrays = g_hash_table_new(NULL, NULL);
    g_hash_table_insert(arraysByName, (void *)token, arrays);
    return isTaken ? NULL : arrays;
}

/* Whether the function declares an array of its own by that name. */
static bool hides(const Rewrite *rewrite, DeviceFunction function, int array) {
    const Unit *unit = &rewrite->unit;
    for (int i = function.body; i < acrossBrackets(unit, function.body); i++)
        if (isSameToken(pieceAt(unit, i)->token, pieceAt(unit, array)->token))
            return i != array && isDeclarator(unit, i);
    return false;
}

static void listForKernel(Rewrite *rewrite, GHashTable *arraysByName, DeviceFunction kernel) {
    const Unit *unit = &rewrite->unit;
    g_autoptr(GHashTable) arrays = g_hash_table_new(NULL, NULL);
    addUsedArrays(unit, arraysByName, kernel.body, acrossBrackets(unit, kernel.body), arrays);
    for (guint i = 0; i < rewrite->outerArrays->len && g_hash_table_size(arrays) > 0; i++) {
        const int array = g_array_index(rewrite->outerArrays, int, i);
        if (g_hash_table_contains(arrays, pieceAt(unit, array)) && !hides(rewrite, kernel, array))
            insertBetween(rewrite, kernel.body, " (void)&::ambi::outerSum<ambiSelf, %uu>;",
                          numberOfSharedArray(unit, array));
    }
}

void rewriteSharedSizes(Rewrite *rewrite) {
    const Unit *unit = &rewrite->unit;
    const GArray *functions = rewrite->code.functions, *outer = rewrite->outerArrays;
    if (outer->len == 0) return;
    g_autoptr(GHashTable) arraysByName = newNameTable((GDestroyNotify)g_hash_table_unref);
    for (guint i = 0, next = 0; i < functions->len; i++) {
        const DeviceFunction function = g_array_index(functions, DeviceFunction, i);
        if (function.isNested) continue;
        for (; next < outer->len && g_array_index(outer, int, next) < function.body; next++) {
            GHashTable *arrays = claimName(unit, arraysByName, g_array_index(outer, int, next));
            if (arrays) g_hash_table_add(arrays, (void *)pieceAt(unit, g_array_index(outer, int, next)));
        }
        const int last = acrossBrackets(unit, function.body);
        GHashTable *arrays =
            function.isKernel || !isName(unit, function.name) ? NULL : claimName(unit, arraysByName, function.name);
        for (; next < outer->len && g_array_index(outer, int, next) < last; next++)
            if (arrays) g_hash_table_add(arrays, (void *)pieceAt(unit, g_array_index(outer, int, next)));
        if (arrays) addUsedArrays(unit, arraysByName, function.body, last, arrays);
    }
    for (guint i = 0; i < functions->len; i++)
        if (g_array_index(functions, DeviceFunction, i).isKernel)
            listForKernel(rewrite, arraysByName, g_array_index(functions, DeviceFunction, i));
}
