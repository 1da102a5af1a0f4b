#include "outputs.h"

static const char introduction[] =
    "# Names\n\n"
    "Each name that ambi maps, beside CUDA's and HIP's. [The host API](runtime.md) and [Writing kernels](kernels.md) "
    "explain\nthem, and [Hazards](hazards.md) says where the vendors' own differ. [The modules](#modules) follow at "
    "the "
    "end.\n\n"
    "The last columns say who supplies the name on each back end: the vendor, or ambi where the vendor's is missing "
    "or\n"
    "means something else. A kernel's name is spelled alike in all three, even where only ambi supplies it.\n";

static void addTableHead(GString *text, const char *heading) {
    append(text, "\n## %s\n\n| ambi |", heading);
    for (Backend dialect = 0; dialect < DIALECT_COUNT; dialect++) append(text, " %s |", backends[dialect].title);
    for (Backend backend = 0; backend < BACKEND_COUNT; backend++) append(text, " On %s |", backends[backend].title);
    append(text, "\n|");
    for (int column = 0; column < 1 + DIALECT_COUNT + BACKEND_COUNT; column++) append(text, " --- |");
    append(text, "\n");
}

static void addApi(GString *text, const Api *api) {
    EACH_NAME (name, api) {
        if (name == api->names || !isSame(name->heading, name[-1].heading)) addTableHead(text, name->heading);
        append(text, "| `%s` |", name->ours);
        for (Backend dialect = 0; dialect < DIALECT_COUNT; dialect++) append(text, " `%s` |", nameIn(name, dialect));
        for (Backend backend = 0; backend < BACKEND_COUNT; backend++)
            append(text, " %s |", g_ascii_strdown(name->support[backend], -1));
        append(text, "\n");
    }
}

static void addList(GString *text, const char *label, const GPtrArray *names) {
    if (names->len == 0) return;
    append(text, "- %s:", label);
    for (guint i = 0; i < names->len; i++) append(text, "%s `%s`", i ? "," : "", (char *)names->pdata[i]);
    append(text, "\n");
}

static void addModule(GString *text, const Modules *all, const Module *module, const char *compiler) {
    const Row *about = module->about;
    append(text, "\n### %s\n\n%s\n\n", about->fields[MODULE_TITLE], about->fields[MODULE_SUMMARY]);
    append(text, "- Back ends: %s\n", g_strjoinv(", ", wordsOf(backendsIn(about, MODULE_BACKENDS))));
    EACH_ROW (row, &module->table, "NEEDS")
        append(text, "- Needs on %s: `%s`\n", row->fields[NEEDS_BACKEND], row->fields[NEEDS_HEADER]);
    for (Backend dialect = 0; dialect < DIALECT_COUNT; dialect++) {
        const GArray *mappings = listMappings(all, module, dialect, compiler);
        GPtrArray *names = g_ptr_array_new();
        for (guint i = 0; i < mappings->len; i++)
            g_ptr_array_add(names, (char *)g_array_index(mappings, Mapping, i).theirs);
        sortUnique(names);
        addList(text, format("%s headers", backends[dialect].title), headersOf(module, dialect));
        addList(text, format("%s names that map onto ambi's", backends[dialect].title), names);
    }
}

void writeReference(const Api *api, const Modules *all, const char *compiler) {
    const char *path = "docs/names.md";
    GString *text = startOutput(path, "api.def and " MODULE_TABLES);
    append(text, "%s", introduction);
    addApi(text, api);
    append(text, "\n## Modules\n\nWhat [CUDA and HIP source](dialects.md) gets on the other vendor and on the CPU.\n");
    EACH_MODULE (module, all) addModule(text, all, module, compiler);
    emit(path, text);
}
