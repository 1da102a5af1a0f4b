#include "places.h"

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <stdlib.h>

/* From the C++ runtime, whose header C cannot read. */
char *__cxa_demangle(const char *name, char *buffer, size_t *length, int *status);

char *demangle(const char *name) {
    int status = 0;
    char *plain = g_str_has_prefix(name, "_Z") ? __cxa_demangle(name, NULL, NULL, &status) : NULL;
    return plain ? plain : g_strdup(name);
}

char *describeOffset(const CodeObject *object, uint64_t offset) {
    const char *function = functionAt(object, offset);
    if (!function) return g_strdup_printf("%#zx", (size_t)offset);
    g_autofree char *name = demangle(function);
    return g_strdup_printf("%s+%#zx", name, (size_t)(offset - findSymbol(object, function)->offset));
}

static Dwarf_Word numberOf(Dwarf_Die *entry, unsigned name) {
    Dwarf_Attribute attribute;
    Dwarf_Word value = 0;
    dwarf_formudata(dwarf_attr(entry, name, &attribute), &value);
    return value;
}

/* Appends the inlined calls below `parent` that hold the offset, the innermost first. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static void appendCalls(GString *text, Dwarf_Die *parent, Dwarf_Files *files, uint64_t offset) {
    Dwarf_Die child;
    for (int more = dwarf_child(parent, &child); more == 0; more = dwarf_siblingof(&child, &child)) {
        if (dwarf_tag(&child) != DW_TAG_namespace && dwarf_haspc(&child, offset) <= 0) continue;
        appendCalls(text, &child, files, offset);
        if (dwarf_tag(&child) != DW_TAG_inlined_subroutine) continue;
        const char *file = dwarf_filesrc(files, numberOf(&child, DW_AT_call_file), NULL, NULL);
        if (file) g_string_append_printf(text, ", inlined at %s:%d", file, (int)numberOf(&child, DW_AT_call_line));
    }
}

static char *describeInUnit(Dwarf_Die *unit, uint64_t offset) {
    Dwarf_Line *line = dwarf_haspc(unit, offset) > 0 ? dwarf_getsrc_die(unit, offset) : NULL;
    const char *file = line ? dwarf_linesrc(line, NULL, NULL) : NULL;
    int number = 0;
    Dwarf_Files *files = NULL;
    if (!file || dwarf_lineno(line, &number) != 0 || dwarf_getsrcfiles(unit, &files, NULL) != 0) return NULL;
    GString *text = g_string_new("");
    g_string_printf(text, "%s:%d", file, number);
    appendCalls(text, unit, files, offset);
    return g_string_free(text, false);
}

char *describeSource(const CodeObject *object, uint64_t offset) {
    static GMutex lock; /* libelf reads sections lazily */
    g_mutex_lock(&lock);
    Dwarf *dwarf = dwarf_begin_elf(object->elf, DWARF_C_READ, NULL);
    char *text = NULL;
    Dwarf_Die unit;
    for (Dwarf_CU *at = NULL; !text && dwarf && dwarf_get_units(dwarf, at, &at, NULL, NULL, &unit, NULL) == 0;)
        text = describeInUnit(&unit, offset);
    dwarf_end(dwarf);
    g_mutex_unlock(&lock);
    return text;
}
