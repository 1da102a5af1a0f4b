/* clang's ext_vector_type, which the dialects' headers rename for gcc, becomes gcc's vector_size:
 *
 *     typedef float quad __attribute__((__ambi_vector_of(4)));
 *     typedef float quad __attribute__((vector_size(::ambi::vectorBytes(sizeof(float), 4))));
 *
 * Such a vector has clang's size, operators and subscripts. Its swizzles, as in v.xy, are errors. */
#include "edits.h"

/* Bounds the search for a declaration's ends, so that the work stays linear in the file. */
enum { MAX_DECLARATION_TOKENS = 64 };

/* The declaration's tokens from `first`, less its attributes and, for a typedef, its name. The caller frees it. */
static char *elementType(const Unit *unit, int first, bool endsWithName) {
    g_autoptr(GString) type = g_string_new(NULL);
    size_t beforeLast = 0;
    for (int i = first; i < first + MAX_DECLARATION_TOKENS && !isAt(unit, i, ";"); i++) {
        if (isAt(unit, i, "__attribute__")) {
            i = MAX(i, acrossBrackets(unit, i + 1));
            continue;
        }
        const Token token = pieceAt(unit, i)->token;
        beforeLast = type->len;
        g_string_append_printf(type, "%.*s ", token.length, token.start);
    }
    return g_strndup(type->str, endsWithName ? beforeLast : type->len);
}

void rewriteVectorAttribute(Rewrite *rewrite, int attribute) {
    Unit *unit = &rewrite->unit;
    int start = attribute;
    while (start > 0 && attribute - start < MAX_DECLARATION_TOKENS && !isAmong(unit, start, "typedef = ; { }")) start--;
    const int closing = acrossBrackets(unit, attribute + 1);
    if (!isAmong(unit, start, "typedef =") || closing <= attribute + 1) {
        failAt(unit, attribute, "ambi: with gcc, ext_vector_type must stand in a typedef or an alias");
        return;
    }
    g_autofree char *element = elementType(unit, start + 1, isAt(unit, start, "typedef"));
    replaceToken(rewrite, attribute, "vector_size(::ambi::vectorBytes(sizeof(%s),", element);
    insertAfter(rewrite, closing, "))");
}
