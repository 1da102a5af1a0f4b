/* Each of LLVM's saturating intrinsics, such as llvm.fptoui.sat.i8.f32, gives way to a function of the module. */
#include "clang_casts.h"

#include <stdbool.h>
#include <stdlib.h>

/* Its groups are s or u, the integer's bits, and the value's. A GPU has no wider types. */
static const char intrinsicPattern[] = "(?:^declare [^@\\n]*)?@llvm\\.fpto([su])i\\.sat\\.i(8|16|32|64)\\.f(32|64)\\("
                                       "(?:(?:float|double)\\)[^\\n]*)?";

static const char runtimeDeclaration[] =
    "declare i64 @ambiCpuCastOutOfRange(double, i32, i32, i32, i64) cold nounwind readonly willreturn\n";

static const char definition[] =
    "define internal $TO @$NAME($FROM %value) alwaysinline nounwind {\n"
    "  %cast = $CAST $FROM %value to $TO\n"
    "  %result = freeze $TO %cast\n"
    "  %notLow = fcmp ogt $FROM %value, $BELOW\n"
    "  %notHigh = fcmp olt $FROM %value, $ABOVE\n"
    "  %isInside = and i1 %notLow, %notHigh\n"
    "  br i1 %isInside, label %inside, label %outside\n"
    "inside:\n"
    "  ret $TO %result\n"
    "outside:\n"
    "  %double = $TO_DOUBLE $FROM %value to double\n"
    "  %host = $WIDEN $TO %result to i64\n"
    "  %wide = call i64 @ambiCpuCastOutOfRange(double %double, i32 $BITS, i32 $IS_SIGNED, i32 $BYTES, i64 %host)\n"
    "  %narrow = $NARROW i64 %wide to $TO\n"
    "  ret $TO %narrow\n"
    "}";

static void appendDefinition(GString *module, const char *name, bool isSigned, int bits, int valueBits) {
    const bool isDouble = valueBits == 64, isWide = bits == 64;
    const double above = (double)(1ULL << (bits - 1)) * (isSigned ? 1 : 2), below = isSigned ? -above : -1;
    const char *const fields[][2] = {{"$NAME", name},
                                     {"$TO_DOUBLE", isDouble ? "bitcast" : "fpext"},
                                     {"$TO", g_strdup_printf("i%d", bits)},
                                     {"$FROM", isDouble ? "double" : "float"},
                                     {"$CAST", isSigned ? "fptosi" : "fptoui"},
                                     {"$BELOW", g_strdup_printf("%.0f.0", below)},
                                     {"$ABOVE", g_strdup_printf("%.0f.0", above)},
                                     {"$WIDEN", isWide ? "bitcast" : "zext"},
                                     {"$NARROW", isWide ? "bitcast" : "trunc"},
                                     {"$BITS", g_strdup_printf("%d", bits)},
                                     {"$IS_SIGNED", isSigned ? "1" : "0"},
                                     {"$BYTES", isDouble ? "8" : "4"}};
    g_autoptr(GString) text = g_string_new(definition);
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) g_string_replace(text, fields[i][0], fields[i][1], 0);
    g_string_append(module, text->str);
}

static gboolean replaceIntrinsic(const GMatchInfo *match, GString *module, void *unused) {
    (void)unused;
    const bool isSigned = *g_match_info_fetch(match, 1) == 's';
    const int bits = atoi(g_match_info_fetch(match, 2)), valueBits = atoi(g_match_info_fetch(match, 3));
    const char *name = g_strdup_printf("ambi.cast.f%d.%c%d", valueBits, isSigned ? 's' : 'u', bits);
    if (*g_match_info_fetch(match, 0) == '@') g_string_append_printf(module, "@%s(", name);
    else appendDefinition(module, name, isSigned, bits, valueBits);
    return FALSE;
}

GString *withGpuCasts(const GString *module) {
    g_autoptr(GRegex) intrinsic =
        g_regex_new(intrinsicPattern, G_REGEX_MULTILINE | G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL);
    g_autofree char *text = g_regex_replace_eval(intrinsic, module->str, -1, 0, 0, replaceIntrinsic, NULL, NULL);
    return g_string_append(g_string_new(text), runtimeDeclaration);
}
