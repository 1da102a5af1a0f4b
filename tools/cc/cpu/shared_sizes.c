/* The symbols are instances of three templates in the back end's rewritten.h: sharedMark, sharedSize and sharedSum. */
#include "shared_sizes.h"

#include <stdlib.h>

#include "object_file.h"

/* What is known of a section. */
typedef struct {
    const Section *relocations;
    bool isFollowed;      /* it is one function's or variable's, unlike a pool of constants */
    size_t sharedBytes;   /* of the array that it marks */
    const Symbol *lastBy; /* the latest sum that has reached it */
} Node;

/* The first two arguments of such an instance. */
typedef struct {
    bool isFound;
    unsigned number; /* of an array outside functions, or 0 */
    size_t bytes;
} Arguments;

static Arguments readArguments(const char *symbol, const char *template) {
    if (!g_str_has_prefix(symbol, template)) return (Arguments){0};
    char *rest;
    const unsigned number = (unsigned)strtoul(symbol + strlen(template) + strlen("Lj"), &rest, 10);
    return (Arguments){true, number, strtoull(rest + strlen("ELm"), NULL, 10)};
}

static GHashTable *readSizesByNumber(const ObjectFile *object) {
    GHashTable *sizes = g_hash_table_new(NULL, NULL);
    for (const Symbol *symbol = object->symbols; symbol < object->symbols + object->symbolCount; symbol++) {
        const Arguments size = readArguments(nameOfSymbol(object, symbol), "_ZN4ambi10sharedSizeI");
        if (size.isFound) g_hash_table_insert(sizes, GUINT_TO_POINTER(size.number), GSIZE_TO_POINTER(size.bytes));
    }
    return sizes;
}

/* clang gives all of a file's initialisers one section: those of its shared arrays, and those that name each kernel. */
static bool holdsInitialisers(const ObjectFile *object, const Section *section) {
    return g_str_equal(nameOfSection(object, section), ".text.startup");
}

static Node *readGraph(const ObjectFile *object) {
    g_autoptr(GHashTable) sizes = readSizesByNumber(object);
    Node *nodes = g_new0(Node, object->sectionCount);
    for (const Section *section = object->sections; section < object->sections + object->sectionCount; section++)
        if (section->sh_type == SHT_RELA) nodes[section->sh_info].relocations = section;
    for (const Symbol *symbol = object->symbols; symbol < object->symbols + object->symbolCount; symbol++) {
        if (!sectionOf(object, symbol) || (typeOf(symbol) != STT_FUNC && typeOf(symbol) != STT_OBJECT)) continue;
        Node *node = &nodes[sectionOf(object, symbol) - object->sections];
        node->isFollowed = !holdsInitialisers(object, sectionOf(object, symbol));
        const Arguments mark = readArguments(nameOfSymbol(object, symbol), "_ZN4ambi10sharedMarkI");
        if (!mark.isFound) continue;
        node->sharedBytes =
            mark.number ? GPOINTER_TO_SIZE(g_hash_table_lookup(sizes, GUINT_TO_POINTER(mark.number))) : mark.bytes;
    }
    return nodes;
}

static size_t sumReachable(const ObjectFile *object, Node *nodes, const Symbol *sum) {
    size_t bytes = 0;
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    g_ptr_array_add(pending, sectionOf(object, sum));
    while (pending->len > 0) {
        const Section *section = g_ptr_array_steal_index_fast(pending, pending->len - 1);
        Node *node = section ? &nodes[section - object->sections] : NULL;
        if (!node || !node->isFollowed || node->lastBy == sum) continue;
        node->lastBy = sum;
        bytes += node->sharedBytes;
        if (!node->relocations) continue;
        const ElfW(Rela) *uses = contentsOf(object, node->relocations);
        for (size_t i = 0; i < node->relocations->sh_size / sizeof *uses; i++)
            g_ptr_array_add(pending, sectionOf(object, &object->symbols[ELF64_R_SYM(uses[i].r_info)]));
    }
    return bytes;
}

void sumSharedArrays(const char *path) {
    const ObjectFile object = readObject(path);
    Node *nodes = readGraph(&object);
    for (const Symbol *symbol = object.symbols; symbol < object.symbols + object.symbolCount; symbol++) {
        if (!sectionOf(&object, symbol) || !g_str_has_prefix(nameOfSymbol(&object, symbol), "_ZN4ambi9sharedSumI"))
            continue;
        const size_t bytes = sumReachable(&object, nodes, symbol);
        memcpy((char *)contentsOf(&object, sectionOf(&object, symbol)) + symbol->st_value, &bytes, sizeof bytes);
    }
    g_free(nodes);
    saveObject(&object);
}
