/* The declarations of __device__ and __constant__ variables. Each stays an ordinary variable, which is device 0's. */
#include "edits.h"

/* Without relocatable device code each file has its own variables, so a header may define one, and two files may use
 * one name. A module's are looked up by their symbols. */
static void makeVariablesStatic(Rewrite *rewrite) {
    const Unit *unit = &rewrite->unit;
    const GArray *declarations = rewrite->code.declarations;
    const Token mainFile = pieceAt(unit, (int)unit->pieces->len - 1)->file;
    g_autoptr(GHashTable) external = newNameSet();
    for (guint i = 0; i < declarations->len; i++) {
        const DeviceDeclaration declaration = g_array_index(declarations, DeviceDeclaration, i);
        g_autoptr(GArray) declarators = readDeclarators(unit, declaration);
        bool keepsLinkage =
            declarators->len == 0 ||
            declarationSays(unit, declaration, "extern static inline template constexpr __shared__ typedef");
        for (guint j = 0; j < declarators->len; j++) {
            const Declarator declared = g_array_index(declarators, Declarator, j);
            if (declarationSays(unit, declaration, "extern")) addName(external, unit, declared.name);
            keepsLinkage |=
                declared.isFunction || hasName(external, unit, declared.name) || isAt(unit, declared.name - 1, "::");
        }
        const Token file = pieceAt(unit, declaration.end)->file;
        const bool isInHeader = file.start && mainFile.start && !isSameToken(file, mainFile);
        if (!keepsLinkage && (isInHeader || !rewrite->options.isModule))
            replaceToken(rewrite, declaration.qualifier, "static __attribute__((unused))");
    }
}

/* So that the checker can tell their symbols from the host's. */
static void listForChecker(Rewrite *rewrite) {
    const Unit *unit = &rewrite->unit;
    const GArray *lists[] = {rewrite->code.declarations, rewrite->code.staticLocals};
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t list = 0; list < G_N_ELEMENTS(lists); list++) {
        for (guint i = 0; i < lists[list]->len; i++) {
            g_autoptr(GArray) declarators = readDeclarators(unit, g_array_index(lists[list], DeviceDeclaration, i));
            for (guint j = 0; j < declarators->len; j++) {
                const Token name = pieceAt(unit, g_array_index(declarators, Declarator, j).name)->token;
                g_string_append_printf(text, "%s%.*s", text->len ? " " : "", name.length, name.start);
            }
        }
    }
    if (text->len == 0) return;
    insertBetween(rewrite, (int)unit->pieces->len - 1,
                  " __attribute__((constructor(%d))) static void ambiListVariables() { ambiCheckedVariables(\"%s\"); }",
                  MODULE_PRIORITY, text->str);
}

/* Where rewriteVariableUses is left out, or cannot read the declaration. It gives a managed template no record. */
static bool mayGoUnrecorded(const Rewrite *rewrite, DeviceDeclaration declaration) {
    const Unit *unit = &rewrite->unit;
    if (!isUsers(unit, declaration.qualifier) || declarationSays(unit, declaration, "__shared__ operator"))
        return false;
    g_autoptr(GArray) declarators = readDeclarators(unit, declaration);
    if (declarators->len == 0) return true;
    if (g_array_index(declarators, Declarator, 0).isFunction) return false;
    return rewrite->options.sharesVariables ||
           (declarationSays(unit, declaration, "template") && declarationSays(unit, declaration, "__managed__"));
}

/* Without this, the runtime refuses as the host's any writable static that it has no record of. */
static void allowUnrecorded(Rewrite *rewrite) {
    const GArray *declarations = rewrite->code.declarations;
    for (guint i = 0; i < declarations->len; i++) {
        if (!mayGoUnrecorded(rewrite, g_array_index(declarations, DeviceDeclaration, i))) continue;
        insertBetween(rewrite, (int)rewrite->unit.pieces->len - 1,
                      " __attribute__((constructor(%d))) static void ambiNoteUnrecordedVariables() {"
                      " ambiCpuAllowUnrecordedVariables(); }",
                      MODULE_PRIORITY);
        return;
    }
}

void rewriteVariables(Rewrite *rewrite) {
    allowUnrecorded(rewrite);
    if (!rewrite->options.isRelocatable) makeVariablesStatic(rewrite);
    if (rewrite->options.forChecker) listForChecker(rewrite);
}
