#include "api.h"

const BackendInfo backends[BACKEND_COUNT] = {
    [CUDA] = {.name = "cuda", .title = "CUDA"},
    [HIP] = {.name = "hip", .title = "HIP"},
    [CPU] = {.name = "cpu", .title = "the CPU"},
};

enum { KIND, OURS, THEIRS, SUPPORT = THEIRS + DIALECT_COUNT, DETAIL = SUPPORT + CPU + 1, COLUMNS };
_Static_assert((int)COLUMNS <= (int)MAX_FIELDS, "a Row must hold api.def's columns");

const char *listBackends(int count) {
    GString *list = g_string_new(NULL);
    for (int i = 0; i < count; i++) append(list, "%s%s", i ? " " : "", backends[i].name);
    return list->str;
}

const char *backendsIn(const Row *row, int field) {
    const char *all = listBackends(BACKEND_COUNT);
    if (isSame(row->fields[field], "all")) return all;
    requireAmong(row, row->fields[field], all);
    return row->fields[field];
}

static ApiName readName(const Row *row) {
    const char *detail = row->fields[DETAIL];
    if (*detail != '(' || !g_str_has_suffix(detail, ")")) fail("%s: the detail needs parentheses", row->place);
    ApiName name = {.kind = row->fields[KIND],
                    .ours = row->fields[OURS],
                    .heading = row->heading,
                    .detail = g_strndup(detail + 1, strlen(detail) - strlen("()"))};
    requireOneOf(row, name.kind,
                 "TYPE ENUM ENUMERATOR ERROR CONSTANT FUNCTION WRITTEN VECTOR INTRINSIC HALF_TYPE HALF");
    for (Backend dialect = 0; dialect < DIALECT_COUNT; dialect++) name.theirs[dialect] = row->fields[THEIRS + dialect];
    for (Backend backend = 0; backend < BACKEND_COUNT; backend++) {
        name.support[backend] = row->fields[SUPPORT + MIN(backend, CPU)];
        requireOneOf(row, name.support[backend], backend < DIALECT_COUNT ? "VENDOR AMBI NONE" : "AMBI NONE");
    }
    return name;
}

Api readApi(void) {
    const Table table = readTable(API_TABLE, (RowForm[]){{"AMBI_NAME", COLUMNS}, {0}});
    GHashTable *seen = g_hash_table_new(g_str_hash, g_str_equal);
    ApiName *names = g_new(ApiName, table.end - table.rows), *end = names;
    EACH_ROW (row, &table, "AMBI_NAME") {
        *end = readName(row);
        if (!g_hash_table_add(seen, (char *)end->ours)) fail("%s: %s has a row already", row->place, end->ours);
        end++;
    }
    return (Api){names, end};
}

const char *nameIn(const ApiName *name, Backend dialect) {
    const char *space = strrchr(name->theirs[dialect], ' ');
    return space ? space + 1 : name->theirs[dialect];
}
