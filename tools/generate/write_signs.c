#include "outputs.h"

/* In the syntax that GLib and CMake share. In a pattern * is part of a word, and ** any run of folders. */
static const char *expressionOf(const char *pattern) {
    GString *expression = g_string_new(pattern);
    g_string_replace(expression, ".", "[.]", 0);
    g_string_replace(expression, "**/", "([^ ]+/)?", 0);
    g_string_replace(expression, "*", "[A-Za-z0-9_]*", 0);
    return expression->str;
}

/* The headers that ambi supplies to the dialect, and those that SIGNS rows add. */
static GPtrArray *listSigns(const Modules *all, const char *dialect) {
    GPtrArray *signs = g_ptr_array_new();
    EACH_MODULE (module, all) {
        for (Backend vendors = 0; vendors < DIALECT_COUNT; vendors++)
            if (isSame(backends[vendors].name, dialect))
                g_ptr_array_extend(signs, headersOf(module, vendors), NULL, NULL);
        EACH_ROW (row, &module->table, "SIGNS")
            if (isSame(row->fields[SIGNS_DIALECT], dialect))
                for (char **pattern = wordsOf(row->fields[SIGNS_PATTERNS]); *pattern; pattern++)
                    g_ptr_array_add(signs, *pattern);
    }
    sortUnique(signs);
    return signs;
}

static void writeForTools(const Modules *all) {
    const char *path = "tools/source/generated/dialect_headers.h";
    GString *text = startOutput(path, MODULE_TABLES);
    append(text, "/* Regular expressions for the headers by which a file shows its dialect. */\n");
    for (char **dialect = wordsOf(format("%s ambi", listBackends(DIALECT_COUNT))); *dialect; dialect++) {
        const GPtrArray *signs = listSigns(all, *dialect);
        append(text, "\n#define %s_HEADERS", g_ascii_strup(*dialect, -1));
        for (guint i = 0; i < signs->len; i++)
            append(text, " \\\n    \"%s%s\"", i ? "|" : "", expressionOf(signs->pdata[i]));
        append(text, "\n");
    }
    emit(path, text);
}

/* As global properties, since ambi_add_kernels runs in its caller's scope. */
static void writeForCMake(const Modules *all) {
    const char *path = "toolchains/cmake/generated/dialects.cmake";
    GString *text = startOutput(path, MODULE_TABLES);
    append(text, "\n# Regular expressions for the headers by which a file shows its dialect.\n");
    for (Backend dialect = 0; dialect < DIALECT_COUNT; dialect++) {
        const GPtrArray *signs = listSigns(all, backends[dialect].name);
        append(text, "set_property(GLOBAL PROPERTY AMBI_HEADERS_OF_%s", backends[dialect].name);
        for (guint i = 0; i < signs->len; i++) append(text, "\n  \"%s\"", expressionOf(signs->pdata[i]));
        append(text, ")\n");
    }
    append(text, "\n# The modules' libraries, each of which a build may lack.\n");
    append(text, "set_property(GLOBAL PROPERTY AMBI_MODULE_LIBRARIES");
    EACH_MODULE (module, all)
        if (findRow(&module->table, module->table.rows, "SOURCES")) append(text, " ambi::%s", module->name);
    append(text, ")\n");
    emit(path, text);
}

void writeDialectSigns(const Modules *all) {
    writeForTools(all);
    writeForCMake(all);
}
