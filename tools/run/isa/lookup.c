#include "lookup.h"

#include <glib.h>
#include <pthread.h>

extern const Family atomicFamily, comparisonFamily, controlFamily, conversionFamily, integerFamily, laneFamily,
    matrixFamily, memoryFamily, packedFamily, realFamily, scalarFamily;

static const Family *const families[] = {&integerFamily, &realFamily,   &conversionFamily, &comparisonFamily,
                                         &packedFamily,  &laneFamily,   &matrixFamily,     &scalarFamily,
                                         &memoryFamily,  &atomicFamily, &controlFamily};

typedef struct {
    const char *from, *to;
} Renaming;

#define WHOLE(from, to) {from, to},
#define PART(from, to)
static const Renaming wholeNames[] = {
#include "spellings.def"
};
#undef WHOLE
#undef PART

#define WHOLE(from, to)
#define PART(from, to) {from, to},
static const Renaming nameParts[] = {
#include "spellings.def" /* NOLINT(readability-duplicate-include) */
};

static const struct {
    const char *prefix;
    Space space;
} spaces[] = {{"global_", SPACE_GLOBAL},
              {"flat_", SPACE_FLAT},
              {"scratch_", SPACE_SCRATCH},
              {"buffer_", SPACE_BUFFER},
              {"ds_", SPACE_LDS}};

enum { ORDERED = LESS | EQUAL | GREATER, ALWAYS = ORDERED | UNORDERED };

static const struct {
    const char *name;
    unsigned relations;
} conditions[] = {
    {"_f_", 0},
    {"_lt_", LESS},
    {"_eq_", EQUAL},
    {"_le_", LESS | EQUAL},
    {"_gt_", GREATER},
    {"_lg_", LESS | GREATER},
    {"_ne_", LESS | GREATER},
    {"_ge_", GREATER | EQUAL},
    {"_o_", ORDERED},
    {"_u_", UNORDERED},
    {"_nge_", UNORDERED | LESS},
    {"_nlg_", UNORDERED | EQUAL},
    {"_ngt_", UNORDERED | LESS | EQUAL},
    {"_nle_", UNORDERED | GREATER},
    {"_neq_", UNORDERED | LESS | GREATER},
    {"_nlt_", UNORDERED | GREATER | EQUAL},
    {"_t_", ALWAYS},
    {"_tru_", ALWAYS},
};

static GPtrArray *all;
static GHashTable *byName;
static GHashTable *meanings; /* of the mnemonics that have been met */

static void indexDefinitions(void) {
    all = g_ptr_array_new();
    byName = g_hash_table_new(g_str_hash, g_str_equal);
    meanings = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t family = 0; family < G_N_ELEMENTS(families); family++) {
        for (size_t i = 0; i < families[family]->count; i++) {
            const Definition *definition = &families[family]->definitions[i];
            g_ptr_array_add(all, (void *)definition);
            g_hash_table_insert(byName, (void *)definition->name, (void *)definition);
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(wholeNames); i++) {
        void *definition = g_hash_table_lookup(byName, wholeNames[i].to);
        g_assert(definition);
        g_hash_table_insert(byName, (void *)wholeNames[i].from, definition);
    }
}

static void ensureIndex(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, indexDefinitions);
}

size_t definitionCount(void) {
    ensureIndex();
    return all->len;
}

const Definition *definitionAt(size_t number) {
    ensureIndex();
    return all->pdata[number];
}

static const Definition *findWithEnding(const Definition *definition, const char *ending) {
    char name[MAX_TEXT];
    g_stpcpy(g_stpcpy(name, definition->name), ending);
    return g_hash_table_lookup(byName, name);
}

const Definition *findVariant(const char *name, Decoding *decoding) {
    ensureIndex();
    const Definition *plain = g_hash_table_lookup(byName, name);
    if (!plain) return NULL;
    const Generation generation = decoding->target->generation;
    const Definition *special = generation == CDNA3   ? findWithEnding(plain, "_fnuz")
                                : generation == CDNA2 ? findWithEnding(plain, "_flushing")
                                                      : NULL;
    const Definition *clamped = findWithEnding(plain, "_clamp");
    return special ? special : clamped && takeModifier(&decoding->syntax, "clamp") ? clamped : plain;
}

static void takeCondition(GString *name, Decoding *decoding) {
    decoding->condition = EQUAL; /* for v_cmp_class */
    for (size_t i = 0; i < G_N_ELEMENTS(conditions); i++)
        if (g_string_replace(name, conditions[i].name, "_", 1)) decoding->condition = conditions[i].relations;
}

/* LDS's atomic operations lack the word "atomic", and have "rtn" if they return the old value. */
static void takeSpace(GString *name, Decoding *decoding) {
    for (size_t i = 0; i < G_N_ELEMENTS(spaces); i++) {
        if (!g_str_has_prefix(name->str, spaces[i].prefix)) continue;
        decoding->space = spaces[i].space;
        g_string_erase(name, 0, (gssize)strlen(spaces[i].prefix));
        g_string_replace(name, "_rtn_", "_", 1);
        if (decoding->space == SPACE_LDS && !g_hash_table_contains(byName, name->str))
            g_string_prepend(name, "atomic_");
    }
}

/* What a mnemonic says, before its modifiers choose among variants. */
typedef struct {
    char *name;
    Space space;
    unsigned condition;
} Meaning;

static Meaning *interpret(const char *mnemonic) {
    Decoding decoding = {0};
    GString *name = g_string_new(mnemonic);
    for (size_t i = 0; i < G_N_ELEMENTS(nameParts); i++) g_string_replace(name, nameParts[i].from, nameParts[i].to, 1);
    if (g_str_has_prefix(name->str + 1, "_cmp")) takeCondition(name, &decoding);
    else if (!g_hash_table_contains(byName, name->str)) takeSpace(name, &decoding);
    const Meaning meaning = {g_string_free(name, false), decoding.space, decoding.condition};
    return g_memdup2(&meaning, sizeof meaning);
}

const Definition *findDefinition(Decoding *decoding) {
    ensureIndex();
    const char *mnemonic = decoding->syntax.mnemonic;
    Meaning *meaning = g_hash_table_lookup(meanings, mnemonic);
    if (!meaning) g_hash_table_insert(meanings, g_strdup(mnemonic), meaning = interpret(mnemonic));
    decoding->space = meaning->space;
    decoding->condition = meaning->condition;
    return findVariant(meaning->name, decoding);
}
