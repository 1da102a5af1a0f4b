#include "summary.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

/* In the order of printing. The last two are lists, which start with their largest number. */
static const char *const sections[] = {"launched", "instructions", "bytes-read", "bytes-written",
                                       "lds",      "conflict",     "operation"};
enum { SECTIONS = G_N_ELEMENTS(sections), FIRST_LIST = SECTIONS - 2, OPERATIONS = SECTIONS - 1 };

/* Named things in the order of their first appearance: the kernels, or the lines of one kernel's section. */
typedef struct {
    GPtrArray *entries;
    GHashTable *byName;
} Table;

typedef struct {
    char *name;
    guint64 sum;
    Table sections[SECTIONS]; /* a kernel's */
} Entry;

static Entry *entryFor(Table *table, const char *name) {
    if (!table->entries) *table = (Table){g_ptr_array_new(), g_hash_table_new(g_str_hash, g_str_equal)};
    Entry *entry = g_hash_table_lookup(table->byName, name);
    if (entry) return entry;
    entry = g_new0(Entry, 1);
    entry->name = g_strdup(name);
    g_ptr_array_add(table->entries, entry);
    g_hash_table_insert(table->byName, entry->name, entry);
    return entry;
}

static Table readRecords(FILE *records) {
    Table kernels = {0};
    Entry *kernel = NULL;
    char *line = NULL;
    for (size_t room = 0; getline(&line, &room, records) > 0;) {
        g_auto(GStrv) fields = g_strsplit(line, "\t", 3);
        if (g_strv_length(fields) < 3) continue; /* cut short by a program that was killed */
        if (strcmp(fields[0], "kernel") == 0) kernel = entryFor(&kernels, fields[1]);
        for (size_t i = 0; kernel && i < SECTIONS; i++)
            if (strcmp(fields[0], sections[i]) == 0)
                entryFor(&kernel->sections[i], fields[1])->sum += g_ascii_strtoull(fields[2], NULL, 10);
    }
    free(line);
    return kernels;
}

static int largestFirst(const void *a, const void *b) {
    const Entry *left = *(Entry *const *)a, *right = *(Entry *const *)b;
    return left->sum != right->sum ? (left->sum < right->sum ? 1 : -1) : strcmp(left->name, right->name);
}

static void printSection(FILE *output, const char *section, GPtrArray *lines, bool isList) {
    if (isList) g_ptr_array_sort(lines, largestFirst);
    for (unsigned i = 0; i < lines->len; i++) {
        const Entry *line = lines->pdata[i];
        fprintf(output, "%16" G_GUINT64_FORMAT "  %s %s\n", line->sum, section, line->name);
    }
}

void printSummary(FILE *records, FILE *output, bool withOperations) {
    static Table kernels; /* kept until the exit that follows */
    kernels = readRecords(records);
    if (!kernels.entries) fprintf(output, "no kernel ran\n");
    for (unsigned i = 0; kernels.entries && i < kernels.entries->len; i++) {
        const Entry *kernel = kernels.entries->pdata[i];
        fprintf(output, "kernel %s\n", kernel->name);
        for (size_t section = 0; section < SECTIONS; section++)
            if (kernel->sections[section].entries && (section != OPERATIONS || withOperations))
                printSection(output, sections[section], kernel->sections[section].entries, section >= FIRST_LIST);
    }
}
