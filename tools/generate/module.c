#include "module.h"

static const RowForm forms[] = {{"MODULE", MODULE_FIELDS},   {"HEADERS", HEADERS_FIELDS},
                                {"FORWARD", FORWARD_FIELDS}, {"SIGNS", SIGNS_FIELDS},
                                {"JOINS", JOINS_FIELDS},     {"NAME", NAME_FIELDS},
                                {"PREFIX", PREFIX_FIELDS},   {"SOURCES", SOURCES_FIELDS},
                                {"NEEDS", NEEDS_FIELDS},     {"MISSING", MISSING_FIELDS},
                                {"ADVICE", ADVICE_FIELDS},   {"ASSEMBLY", ASSEMBLY_FIELDS},
                                {"LACKS", LACKS_FIELDS},     {0}};

static void addWords(GPtrArray *list, const char *text) {
    for (char **word = wordsOf(text); *word; word++) g_ptr_array_add(list, *word);
}

GPtrArray *headersOf(const Module *module, Backend dialect) {
    GPtrArray *headers = g_ptr_array_new();
    EACH_ROW (row, &module->table, "HEADERS")
        if (isSame(row->fields[HEADERS_DIALECT], backends[dialect].name)) addWords(headers, row->fields[HEADERS_NAMES]);
    EACH_ROW (row, &module->table, "FORWARD")
        if (isSame(row->fields[FORWARD_DIALECT], backends[dialect].name)) addWords(headers, row->fields[FORWARD_NAMES]);
    sortUnique(headers);
    return headers;
}

static void requireFiles(const Row *row, const char *folder, const char *names) {
    for (char **name = wordsOf(names); *name; name++)
        if (!g_file_test(g_build_filename(folder, *name, NULL), G_FILE_TEST_IS_REGULAR))
            fail("%s: there is no %s/%s", row->place, folder, *name);
}

static void requirePattern(const Row *row, const char *pattern) {
    GError *error = NULL;
    if (!g_regex_new(pattern, G_REGEX_RAW, 0, &error)) fail("%s: %s", row->place, error->message);
}

/* The folders hold the headers that the table names, and no others. */
static void checkHeaders(const Module *module) {
    const char *dialects = listBackends(DIALECT_COUNT);
    EACH_ROW (row, &module->table, "FORWARD") requireOneOf(row, row->fields[FORWARD_DIALECT], dialects);
    EACH_ROW (row, &module->table, "SIGNS") requireOneOf(row, row->fields[SIGNS_DIALECT], format("%s ambi", dialects));
    EACH_ROW (row, &module->table, "JOINS") {
        requireOneOf(row, row->fields[JOINS_DIALECT], dialects);
        requireOneOf(row, row->fields[JOINS_SIDE], "host device");
    }
    EACH_ROW (row, &module->table, "HEADERS") {
        requireOneOf(row, row->fields[HEADERS_DIALECT], dialects);
        requireFiles(row, format("%s/%s", module->folder, row->fields[HEADERS_DIALECT]), row->fields[HEADERS_NAMES]);
    }
    for (Backend dialect = 0; dialect < DIALECT_COUNT; dialect++) {
        const char *folder = format("%s/%s", module->folder, backends[dialect].name);
        GPtrArray *present = filesUnder(folder), *listed = headersOf(module, dialect);
        for (guint i = 0; i < present->len; i++)
            if (!g_ptr_array_find_with_equal_func(listed, present->pdata[i], g_str_equal, NULL))
                fail("%s/%s is in no row of %s", folder, (char *)present->pdata[i], module->table.path);
    }
}

static void checkBuild(const Module *module) {
    const char *own = backendsIn(module->about, MODULE_BACKENDS);
    EACH_ROW (row, &module->table, "SOURCES") {
        requireAmong(row, backendsIn(row, SOURCES_BACKENDS), own);
        requireFiles(row, module->folder, row->fields[SOURCES_FILES]);
    }
    EACH_ROW (row, &module->table, "NEEDS") requireOneOf(row, row->fields[NEEDS_BACKEND], own);
    const Table *table = &module->table;
    const bool mayBeMissing = findRow(table, table->rows, "NEEDS") || g_strv_length(wordsOf(own)) < BACKEND_COUNT;
    if (mayBeMissing && !findRow(table, table->rows, "MISSING"))
        fail("%s: a module that a build may lack needs a MISSING row", table->path);
}

static void checkLacks(const Module *module) {
    EACH_ROW (row, &module->table, "LACKS") {
        requireOneOf(row, row->fields[LACKS_VENDOR], "NVIDIA AMD NONE");
        requirePattern(row, row->fields[LACKS_HEADERS]);
        requirePattern(row, row->fields[LACKS_NAMES]);
    }
    EACH_ROW (row, &module->table, "ASSEMBLY") {
        requireOneOf(row, row->fields[ASSEMBLY_VENDOR], "NVIDIA AMD");
        requirePattern(row, row->fields[ASSEMBLY_PATTERN]);
    }
}

static Module readModule(const char *name, const char *folder) {
    Module module = {.name = name, .folder = folder, .table = readTable(format("%s/module.def", folder), forms)};
    module.about = module.table.rows;
    if (!isSame(module.about->kind, "MODULE")) fail("%s: the first row must be MODULE", module.about->place);
    checkHeaders(&module);
    checkBuild(&module);
    checkLacks(&module);
    return module;
}

Modules readModules(void) {
    GPtrArray *names = filesUnder("compat/modules");
    for (guint i = 0; i < names->len; i++) names->pdata[i] = g_strsplit(names->pdata[i], "/", 2)[0];
    sortUnique(names);
    Module *modules = g_new(Module, names->len + 1), *core = modules + names->len;
    for (guint i = 0; i < names->len; i++)
        modules[i] = readModule(names->pdata[i], format("compat/modules/%s", (char *)names->pdata[i]));
    *core = readModule("core", "compat/core");
    core->isCore = true;
    return (Modules){modules, core + 1};
}

const char *resolveAdvice(const Modules *all, const Row *row, const char *advice) {
    if (strchr(advice, ' ')) return advice;
    EACH_MODULE (module, all)
        EACH_ROW (named, &module->table, "ADVICE")
            if (isSame(named->fields[ADVICE_NAME], advice)) return named->fields[ADVICE_TEXT];
    fail("%s: no ADVICE row is named '%s'", row->place, advice);
}
