#include "outputs.h"

/* ambi_add_module is in compat/modules.cmake. */
static void addModule(GString *text, const Module *module, const char *backend) {
    append(text, "  ambi_add_module(%s", module->name);
    if (!hasWord(backendsIn(module->about, MODULE_BACKENDS), backend)) append(text, " ABSENT");
    EACH_ROW (row, &module->table, "SOURCES")
        if (hasWord(backendsIn(row, SOURCES_BACKENDS), backend))
            append(text, "\n    SOURCES %s", row->fields[SOURCES_FILES]);
    EACH_ROW (row, &module->table, "NEEDS") {
        if (!isSame(row->fields[NEEDS_BACKEND], backend)) continue;
        append(text, "\n    NEEDS %s HEADER %s LIBRARIES %s", row->fields[NEEDS_VARIABLE], row->fields[NEEDS_HEADER],
               row->fields[NEEDS_LIBRARIES]);
        if (*row->fields[NEEDS_TOOLKIT]) append(text, " TOOLKIT %s", row->fields[NEEDS_TOOLKIT]);
        if (*row->fields[NEEDS_PACKAGE]) append(text, " PACKAGE %s", row->fields[NEEDS_PACKAGE]);
    }
    append(text, ")\n");
}

void writeModuleBuild(const Modules *all) {
    const char *path = "compat/generated/modules.cmake";
    GString *text = startOutput(path, MODULE_TABLES);
    for (Backend backend = 0; backend < BACKEND_COUNT; backend++) {
        append(text, "\nif(ambi_backend STREQUAL \"%s\")\n", backends[backend].name);
        EACH_MODULE (module, all)
            if (!module->isCore) addModule(text, module, backends[backend].name);
        append(text, "endif()\n");
    }
    emit(path, text);
}
