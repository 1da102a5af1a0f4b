/* AMD's dot products have builtins only for clang's vector types, so HIP source often spells them in assembly. A
 * statement that is one such instruction becomes a call of the function in ambi/dialect/amdgcn.h:
 *
 *     asm("v_dot2_f32_f16 %0, %1, %2, %0" : "+v"(sum) : "v"(a), "v"(b));
 *     [](auto &&ambi0, auto &&ambi1, auto &&ambi2) { ambi0 = ::ambi::v_dot2_f32_f16(ambi1, ambi2, ambi0); }(
 *         (sum), (a), (b));
 *
 * Any other is left for the compiler to refuse. */
#include "edits.h"

#define INSTRUCTION                                                                                                    \
    "^\"\\s*(v_dot2_f32_f16|v_dot4_i32_i8|v_dot4_u32_u8)\\s+%(\\d),\\s*%(\\d),\\s*%(\\d),\\s*%(\\d)\\s*(?:\\\\n)?\"$"

/* The operands from the colon at `first`, each a constraint and an expression in parentheses; 0 if there is more. */
static int countOperands(const Unit *unit, int first, int end) {
    int count = 0, i = first;
    for (; isAmong(unit, i, ": ,") && isAt(unit, i + 2, "("); i = acrossBrackets(unit, i + 2) + 1) count++;
    return i == end ? count : 0;
}

void rewriteAmdAssembly(Rewrite *rewrite, int keyword) {
    const Unit *unit = &rewrite->unit;
    const int opener = keyword + 1 + isAmong(unit, keyword + 1, "volatile __volatile__"), colon = opener + 2;
    if (!isAt(unit, opener, "(") || !isAt(unit, colon, ":")) return;
    g_autofree char *text = textOf(unit, opener + 1, colon);
    if (!strstr(text, "v_dot")) return;
    g_autoptr(GRegex) instruction = g_regex_new(INSTRUCTION, G_REGEX_RAW, 0, NULL);
    const int end = acrossBrackets(unit, opener), operands = countOperands(unit, colon, end);
    if (operands == 0 || !g_regex_match(instruction, text, 0, NULL)) return;

    g_autofree char *call =
        g_regex_replace(instruction, text, -1, 0, "ambi\\2 = ::ambi::\\1(ambi\\3, ambi\\4, ambi\\5)", 0, NULL);
    g_autoptr(GString) parameters = g_string_new(NULL);
    for (int i = 0; i < operands; i++) g_string_append_printf(parameters, "%sauto &&ambi%d", i > 0 ? ", " : "", i);
    replaceToken(rewrite, keyword, "[](%s) { %s; }", parameters->str, call);
    for (int i = keyword + 1; i < colon; i++)
        if (i != opener) replaceToken(rewrite, i, "%s", "");
    for (int i = colon; i < end; i = acrossBrackets(unit, i + 2) + 1) {
        replaceToken(rewrite, i, "%s", i == colon ? "" : ",");
        replaceToken(rewrite, i + 1, "%s", "");
    }
}
