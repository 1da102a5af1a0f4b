#include "declarations.h"
#include "outputs.h"

static void addMapping(GArray *mappings, const char *theirs, const char *ours) {
    g_array_append_vals(mappings, &(Mapping){theirs, ours}, 1);
}

/* Macros are left out: those with the prefix are the header's own tools. */
static void addPrefixed(GArray *mappings, const Modules *all, const Row *row, Backend dialect, const char *compiler) {
    const char *ours = row->fields[PREFIX_OURS], *theirs = row->fields[PREFIX_THEIRS + dialect];
    if (!*theirs) return;
    GPtrArray *header = g_ptr_array_new();
    g_ptr_array_add(header, (char *)row->fields[PREFIX_HEADER]);
    const GArray *declarations = listDeclarations(compiler, all, dialect, header);
    const guint before = mappings->len;
    for (guint i = 0; i < declarations->len; i++) {
        const Declaration *entry = &g_array_index(declarations, Declaration, i);
        if (entry->presence == DECLARED && g_str_has_prefix(entry->name, ours))
            addMapping(mappings, format("%s%s", theirs, entry->name + strlen(ours)), entry->name);
    }
    if (mappings->len == before)
        fail("%s: <%s> declares nothing that starts with %s", row->place, row->fields[PREFIX_HEADER], ours);
}

GArray *listMappings(const Modules *all, const Module *module, Backend dialect, const char *compiler) {
    GArray *mappings = g_array_new(FALSE, FALSE, sizeof(Mapping));
    EACH_ROW (row, &module->table, "PREFIX") addPrefixed(mappings, all, row, dialect, compiler);
    EACH_ROW (row, &module->table, "NAME")
        for (char **theirs = wordsOf(row->fields[NAME_THEIRS + dialect]); *theirs; theirs++)
            addMapping(mappings, *theirs, row->fields[NAME_OURS]);
    return mappings;
}

static void writeMappings(const Modules *all, const Module *module, Backend dialect, const char *compiler) {
    const GArray *mappings = listMappings(all, module, dialect, compiler);
    const char *path =
        format("%s/common/ambi/dialect/generated/%s_%s.h", module->folder, module->name, backends[dialect].name);
    if (mappings->len == 0 && !g_file_test(path, G_FILE_TEST_EXISTS)) return;
    GString *text = startOutput(path, module->table.path);
    for (guint i = 0; i < mappings->len; i++) {
        const Mapping *mapping = &g_array_index(mappings, Mapping, i);
        append(text, "#define %s %s\n", mapping->theirs, mapping->ours);
    }
    emit(path, text);
}

static void writeForwards(const Module *module) {
    EACH_ROW (row, &module->table, "FORWARD") {
        for (char **name = wordsOf(row->fields[FORWARD_NAMES]); *name; name++) {
            const char *path = format("%s/%s/%s", module->folder, row->fields[FORWARD_DIALECT], *name);
            GString *text = startOutput(path, module->table.path);
            append(text, "#include <%s>\n", row->fields[FORWARD_TARGET]);
            emit(path, text);
        }
    }
}

/* What the modules add to a dialect's runtime header. A build may have left any of them out. */
static void writeJoined(const Modules *all, const char *dialect, const char *side) {
    const char *path = format("compat/core/common/ambi/dialect/generated/joined_%s_%s.h", dialect, side);
    GString *text = startOutput(path, MODULE_TABLES);
    EACH_MODULE (module, all)
        EACH_ROW (row, &module->table, "JOINS") {
            const char *header = row->fields[JOINS_HEADER];
            if (isSame(row->fields[JOINS_DIALECT], dialect) && isSame(row->fields[JOINS_SIDE], side))
                append(text, "#if __has_include(<%s>)\n#include <%s>\n#endif\n", header, header);
        }
    emit(path, text);
}

void writeModuleHeaders(const Modules *all, const char *compiler) {
    for (Backend dialect = 0; dialect < DIALECT_COUNT; dialect++) {
        writeJoined(all, backends[dialect].name, "host");
        writeJoined(all, backends[dialect].name, "device");
    }
    EACH_MODULE (module, all) writeForwards(module);
    EACH_MODULE (module, all)
        for (Backend dialect = 0; dialect < DIALECT_COUNT; dialect++) writeMappings(all, module, dialect, compiler);
}
