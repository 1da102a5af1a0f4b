#include "outputs.h"

static const char *literalOf(const char *text) { return *text ? format("\"%s\"", g_strescape(text, NULL)) : "NULL"; }

/* The initialiser of a Feature; see tools/source/unsupported.h. */
static void addFeature(GString *text, const char *name, const char *advice, const char *vendor, const char *headers,
                       const char *names) {
    append(text, "    {.name = %s,\n", literalOf(name));
    append(text, "     .remedy = %s,\n", literalOf(advice));
    append(text, "     .vendor = VENDOR_%s,\n", vendor);
    append(text, "     .headers = %s,\n", literalOf(headers));
    append(text, "     .names = %s},\n", literalOf(names));
}

static const char *matchHeadersOf(const Module *module) {
    GString *expression = g_string_new(NULL);
    for (Backend dialect = 0; dialect < DIALECT_COUNT; dialect++) {
        const GPtrArray *headers = headersOf(module, dialect);
        for (guint i = 0; i < headers->len; i++)
            append(expression, "%s%s", expression->len ? "|" : "", g_regex_escape_string(headers->pdata[i], -1));
    }
    return expression->str;
}

void writeLacks(const Modules *all) {
    const char *path = "tools/source/generated/lacks.h";
    GString *text = startOutput(path, MODULE_TABLES);
    append(text, "static const Feature features[] = {\n");
    EACH_MODULE (module, all)
        EACH_ROW (row, &module->table, "LACKS")
            addFeature(text, row->fields[LACKS_FEATURE], resolveAdvice(all, row, row->fields[LACKS_ADVICE]),
                       row->fields[LACKS_VENDOR], row->fields[LACKS_HEADERS], row->fields[LACKS_NAMES]);
    append(text, "};\n\nstatic const Feature assemblies[] = {\n");
    EACH_MODULE (module, all)
        EACH_ROW (row, &module->table, "ASSEMBLY")
            addFeature(text, row->fields[ASSEMBLY_FEATURE], resolveAdvice(all, row, row->fields[ASSEMBLY_ADVICE]),
                       row->fields[ASSEMBLY_VENDOR], "", row->fields[ASSEMBLY_PATTERN]);
    append(text, "};\n\nstatic const Feature optionalModules[] = {\n");
    EACH_MODULE (module, all)
        EACH_ROW (row, &module->table, "MISSING")
            addFeature(text, module->about->fields[MODULE_TITLE], resolveAdvice(all, row, row->fields[MISSING_ADVICE]),
                       "NONE", matchHeadersOf(module), "");
    append(text, "};\n");
    emit(path, text);
}
