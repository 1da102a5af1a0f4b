#include "outputs.h"

#define EXPORTS_TABLE "toolchains/package/exports.def"
#define SOURCES "api.def and exports.def"

enum { SYMBOLS_LIBRARY, SYMBOLS_BACKENDS, SYMBOLS_NAMES, SYMBOLS_FIELDS };
enum { PUBLIC_NAMES, PUBLIC_FIELDS };

static void addSymbol(GPtrArray *lines, const char *library, const char *symbol, const char *onBackends) {
    const bool isEverywhere = g_strv_length(wordsOf(onBackends)) == BACKEND_COUNT;
    g_ptr_array_add(lines, g_strchomp(format("%s %s %s", library, symbol, isEverywhere ? "" : onBackends)));
}

static void writeList(const char *path, const char *about, GPtrArray *lines) {
    GString *text = startOutput(path, SOURCES);
    append(text, "%s", about);
    sortUnique(lines);
    for (guint i = 0; i < lines->len; i++) append(text, "%s\n", (char *)lines->pdata[i]);
    emit(path, text);
}

static void writeSymbols(const Api *api, const Table *table) {
    GPtrArray *lines = g_ptr_array_new();
    EACH_NAME (name, api) {
        GString *definers = g_string_new(NULL);
        for (Backend backend = 0; backend < BACKEND_COUNT; backend++)
            if (isAmbisOn(name, backend)) append(definers, "%s ", backends[backend].name);
        if (isOfKind(name, "FUNCTION WRITTEN") && definers->len) addSymbol(lines, "runtime", name->ours, definers->str);
    }
    EACH_ROW (row, table, "SYMBOLS") {
        for (char **symbol = wordsOf(row->fields[SYMBOLS_NAMES]); *symbol; symbol++)
            addSymbol(lines, row->fields[SYMBOLS_LIBRARY], *symbol, backendsIn(row, SYMBOLS_BACKENDS));
    }
    writeList(
        "toolchains/package/symbols.txt",
        "# The symbols that the libraries export: the library, the symbol, and the back ends if not all have it.\n"
        "# On the others it is the vendor's call, inlined. A shared library hides the rest.\n",
        lines);
}

static void writePublicNames(const Api *api, const Table *table) {
    GPtrArray *lines = g_ptr_array_new();
    EACH_NAME (name, api)
        if (g_str_has_prefix(name->ours, "ambi") && !isOfKind(name, "FUNCTION WRITTEN"))
            g_ptr_array_add(lines, (char *)name->ours);
    EACH_ROW (row, table, "PUBLIC")
        for (char **name = wordsOf(row->fields[PUBLIC_NAMES]); *name; name++) g_ptr_array_add(lines, *name);
    writeList("toolchains/package/names.txt",
              "# The public macros, types, constants and inline functions of every back end.\n", lines);
}

void writeExports(const Api *api) {
    const RowForm forms[] = {{"SYMBOLS", SYMBOLS_FIELDS}, {"PUBLIC", PUBLIC_FIELDS}, {0}};
    const Table table = readTable(EXPORTS_TABLE, forms);
    writeSymbols(api, &table);
    writePublicNames(api, &table);
}
