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
    append(text, "};\n");
    emit(path, text);
}
