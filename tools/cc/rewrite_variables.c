/* __device__ and __constant__ variables, which on the CPU are ordinary ones. */
#include "edits.h"

/* Adds the names that a declaration declares, and perhaps some of its types'. */
static void addDeclared(GArray *names, const Unit *unit, DeviceDeclaration declaration) {
    bool inInitialiser = false;
    for (int i = declaration.qualifier + 1; i < declaration.end; i = acrossBrackets(unit, i) + 1) {
        inInitialiser = isAt(unit, i, "=") || (inInitialiser && !isAt(unit, i, ","));
        int name = i;
        if (isAt(unit, i, "(") && isAmong(unit, i + 1, "* &"))
            for (name++; name < declaration.end && isAmong(unit, name, "* & const volatile");) name++;
        if (!inInitialiser && isName(unit, name) && (name > i || isAmong(unit, i + 1, "[ = ; , { ( < __attribute__")))
            g_array_append_val(names, name);
    }
}

static bool says(const Unit *unit, DeviceDeclaration declaration, const char *words) {
    for (int i = declaration.first; i < declaration.end && !isAt(unit, i, "="); i = acrossBrackets(unit, i) + 1)
        if (isAmong(unit, i, words)) return true;
    return false;
}

static bool isPrototype(const Unit *unit, DeviceDeclaration declaration) {
    for (int i = declaration.qualifier; i < declaration.end && !isAt(unit, i, "="); i = acrossBrackets(unit, i) + 1) {
        const bool isSpecifier = isAmong(unit, i - 1, "__attribute__ alignas decltype");
        if (isAt(unit, i, "(") && !isSpecifier) return true;
    }
    return says(unit, declaration, "operator");
}

/* Without relocatable device code each file has its own copy of a variable, so a header may define one. */
static void makeHeadersVariablesStatic(Rewrite *rewrite) {
    const Unit *unit = &rewrite->unit;
    const GArray *declarations = rewrite->code.declarations;
    const Token mainFile = pieceAt(unit, (int)unit->pieces->len - 1)->file;
    g_autoptr(GHashTable) external = newNameSet();
    g_autoptr(GArray) names = g_array_new(FALSE, FALSE, sizeof(int));
    for (guint i = 0; i < declarations->len; i++) {
        const DeviceDeclaration declaration = g_array_index(declarations, DeviceDeclaration, i);
        if (isPrototype(unit, declaration)) continue;
        g_array_set_size(names, 0);
        addDeclared(names, unit, declaration);
        bool keepsLinkage = says(unit, declaration, "extern static inline template constexpr __shared__ typedef");
        for (guint j = 0; j < names->len; j++) {
            const int name = g_array_index(names, int, j);
            if (says(unit, declaration, "extern")) addName(external, unit, name);
            keepsLinkage |= hasName(external, unit, name) || isAt(unit, name - 1, "::");
        }
        const Token file = pieceAt(unit, declaration.end)->file;
        const bool isInHeader = file.start && mainFile.start && !isSameToken(file, mainFile);
        if (isInHeader && !keepsLinkage) replaceToken(rewrite, declaration.qualifier, "static __attribute__((unused))");
    }
}

/* So that the checker can tell their symbols from the host's. */
static void listForChecker(Rewrite *rewrite) {
    const Unit *unit = &rewrite->unit;
    const GArray *lists[] = {rewrite->code.declarations, rewrite->code.staticLocals};
    g_autoptr(GArray) names = g_array_new(FALSE, FALSE, sizeof(int));
    for (size_t list = 0; list < G_N_ELEMENTS(lists); list++)
        for (guint i = 0; i < lists[list]->len; i++)
            addDeclared(names, unit, g_array_index(lists[list], DeviceDeclaration, i));
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < names->len; i++) {
        const Token name = pieceAt(unit, g_array_index(names, int, i))->token;
        g_string_append_printf(text, "%s%.*s", i ? " " : "", name.length, name.start);
    }
    if (names->len == 0) return;
    insertBetween(
        rewrite, (int)unit->pieces->len - 1,
        " __attribute__((constructor(101))) static void ambiListVariables() { ambiCheckedVariables(\"%s\"); }",
        text->str);
}

void rewriteVariables(Rewrite *rewrite) {
    if (!rewrite->options.isRelocatable) makeHeadersVariablesStatic(rewrite);
    if (rewrite->options.forChecker) listForChecker(rewrite);
}
