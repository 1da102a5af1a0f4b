#include "edits.h"

typedef enum { BEFORE, INSTEAD, AFTER, BETWEEN, SLOTS } Slot;

typedef struct {
    char *texts[SLOTS];
} Change;

static void freeChange(void *owned) {
    Change *change = owned;
    for (int slot = BEFORE; slot < SLOTS; slot++) g_free(change->texts[slot]);
    g_free(change);
}

Rewrite startRewrite(const char *text, size_t bytes, RewriteOptions options) {
    Unit unit = readUnit(text, bytes);
    adoptLibrariesOfKernels(&unit);
    return (Rewrite){.unit = unit,
                     .options = options,
                     .changes = g_hash_table_new_full(NULL, NULL, NULL, freeChange),
                     .code = findDeviceCode(&unit),
                     .functions = findFunctions(&unit),
                     .meets = g_new0(bool, unit.pieces->len + 1),
                     .inStep = g_array_new(FALSE, FALSE, sizeof(Wrapped)),
                     .kernels = g_array_new(FALSE, FALSE, sizeof(Kernel)),
                     .sharedOfFile = newNameTable(NULL),
                     .sizesSharedArrays = options.side != HOST_SIDE && hasSharedArrays(&unit),
                     .sharedNames = newNameSet()};
}

void clearRewrite(Rewrite *rewrite) {
    g_hash_table_unref(rewrite->sharedNames);
    g_array_unref(rewrite->inStep);
    g_array_unref(rewrite->kernels);
    g_hash_table_unref(rewrite->sharedOfFile);
    g_free(rewrite->meets);
    clearFunctions(&rewrite->functions);
    clearDeviceCode(&rewrite->code);
    g_hash_table_unref(rewrite->changes);
    clearUnit(&rewrite->unit);
}

static char **slotOf(Rewrite *rewrite, int index, Slot slot) {
    const Piece *key = pieceAt(&rewrite->unit, index);
    Change *change = g_hash_table_lookup(rewrite->changes, key);
    if (!change) g_hash_table_insert(rewrite->changes, (void *)key, change = g_new0(Change, 1));
    return &change->texts[slot];
}

#define EDIT(name, slot, combined)                                                                                     \
    void name(Rewrite *rewrite, int index, const char *format, ...) {                                                  \
        va_list arguments;                                                                                             \
        va_start(arguments, format);                                                                                   \
        g_autofree char *added = g_strdup_vprintf(format, arguments);                                                  \
        va_end(arguments);                                                                                             \
        char **text = slotOf(rewrite, index, slot);                                                                    \
        g_autofree char *earlier = *text;                                                                              \
        *text = earlier ? combined : g_strdup(added);                                                                  \
    }

EDIT(insertBefore, BEFORE, g_strconcat(earlier, added, NULL))
EDIT(insertAfter, AFTER, g_strconcat(added, earlier, NULL))
EDIT(insertBetween, BETWEEN, g_strconcat(earlier, added, NULL))
EDIT(replaceToken, INSTEAD, g_strdup(earlier))

GString *applyEdits(const Rewrite *rewrite) {
    const Unit *unit = &rewrite->unit;
    GString *output = g_string_sized_new(unit->bytes + 4096);
    const char *copied = unit->text;
    for (int i = 0; i < (int)unit->pieces->len; i++) {
        const Change *change = g_hash_table_lookup(rewrite->changes, pieceAt(unit, i));
        if (!change) continue;
        const Token token = pieceAt(unit, i)->token;
        g_string_append_len(output, copied, token.start - copied);
        if (change->texts[BEFORE]) g_string_append(output, change->texts[BEFORE]);
        if (change->texts[INSTEAD]) g_string_append(output, change->texts[INSTEAD]);
        else g_string_append_len(output, token.start, token.length);
        if (change->texts[AFTER]) g_string_append(output, change->texts[AFTER]);
        if (change->texts[BETWEEN]) g_string_append(output, change->texts[BETWEEN]);
        copied = token.start + token.length;
    }
    return g_string_append_len(output, copied, unit->text + unit->bytes - copied);
}
