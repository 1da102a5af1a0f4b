#include "declarations.h"
#include "outputs.h"

/* A header's own name counts as declared. */
static void addDialect(GString *text, const char *label, const GPtrArray *headers, const GArray *declarations) {
    for (guint i = 0; i < headers->len; i++)
        append(text, "DECLARED(%s, \"%s\", NULL)\n", label, (char *)headers->pdata[i]);
    for (guint i = 0; i < declarations->len; i++) {
        const Declaration *entry = &g_array_index(declarations, Declaration, i);
        const char *alias = entry->alias ? format("\"%s\"", entry->alias) : "NULL";
        if (entry->presence == MENTIONED) append(text, "MENTIONED(%s, \"%s\")\n", label, entry->name);
        else append(text, "DECLARED(%s, \"%s\", %s)\n", label, entry->name, alias);
    }
}

static GPtrArray *listNativeHeaders(void) {
    GPtrArray *files = filesUnder("include"), *headers = g_ptr_array_new();
    for (guint i = 0; i < files->len; i++)
        if (g_str_has_suffix(files->pdata[i], ".h")) g_ptr_array_add(headers, files->pdata[i]);
    return headers;
}

void writeHeaderNames(const Modules *all, const char *compiler, const char *path) {
    GString *text = g_string_new("/* What ambi's headers offer to each dialect, as ambi-generate found them. */\n");
    const GPtrArray *native = listNativeHeaders();
    addDialect(text, "AMBI", native, listDeclarations(compiler, all, CPU, native));
    for (Backend dialect = 0; dialect < DIALECT_COUNT; dialect++) {
        GPtrArray *headers = g_ptr_array_new();
        EACH_MODULE (module, all)
            if (hasWord(backendsIn(module->about, MODULE_BACKENDS), backends[CPU].name))
                g_ptr_array_extend(headers, headersOf(module, dialect), NULL, NULL);
        sortUnique(headers);
        addDialect(text, g_ascii_strup(backends[dialect].name, -1), headers,
                   listDeclarations(compiler, all, dialect, headers));
    }
    emit(path, text);
}
