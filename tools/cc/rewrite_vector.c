/* clang's ext_vector_type, which the dialects' headers rename for gcc, becomes gcc's vector_size:
 *
 *     typedef float quad __attribute__((__ambi_vector_of(4)));
 *     typedef float quad __attribute__((vector_size(::ambi::vectorBytes(sizeof(float), 4))));
 *
 * Such a vector has clang's size, operators and subscripts. Its swizzles, as in v.xy, are errors. For nvcc it is
 *
 *     typedef ::ambi::ExtendedVector<float, (4)> quad; */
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

/* The `typedef` or the `=` before the attribute, or UNPAIRED after an error. */
static int findStart(Unit *unit, int attribute) {
    int start = attribute;
    while (start > 0 && attribute - start < MAX_DECLARATION_TOKENS && !isAmong(unit, start, "typedef = ; { }")) start--;
    if (isAmong(unit, start, "typedef =") && acrossBrackets(unit, attribute + 1) > attribute + 1) return start;
    failAt(unit, attribute, "ambi: with gcc or nvcc, ext_vector_type must stand in a typedef or an alias");
    return UNPAIRED;
}

void rewriteVectorAttribute(Rewrite *rewrite, int attribute) {
    Unit *unit = &rewrite->unit;
    const int start = findStart(unit, attribute);
    if (start == UNPAIRED) return;
    g_autofree char *element = elementType(unit, start + 1, isAt(unit, start, "typedef"));
    replaceToken(rewrite, attribute, "vector_size(::ambi::vectorBytes(sizeof(%s),", element);
    insertAfter(rewrite, acrossBrackets(unit, attribute + 1), "))");
}

/* The other attributes go too. Of those, only a smaller alignment would matter, and the class cannot have one. */
void rewriteVectorAsClass(Rewrite *rewrite, int attribute) {
    Unit *unit = &rewrite->unit;
    const int start = findStart(unit, attribute);
    if (start == UNPAIRED) return;
    int end = start + 1, name = start;
    for (; end - start < MAX_DECLARATION_TOKENS && !isAt(unit, end, ";"); end++) {
        if (isAt(unit, end, "__attribute__")) end = MAX(end, acrossBrackets(unit, end + 1));
        else name = end;
    }
    const bool isTypedef = isAt(unit, start, "typedef");
    for (int i = start + 1; i < end; i++) {
        if (isAmong(unit, i, "aligned __aligned__ packed __packed__"))
            failAt(unit, i, "ambi: with nvcc, an ext_vector_type cannot be given another alignment");
        if (!isTypedef || i != name) replaceToken(rewrite, i, "%s", "");
    }
    g_autofree char *element = elementType(unit, start + 1, isTypedef),
                    *count = textOf(unit, attribute + 1, acrossBrackets(unit, attribute + 1) + 1);
    insertAfter(rewrite, start, " ::ambi::ExtendedVector<%s, %s> ", element, count);
}
