/* Finds the kernels whose threads can run as the lanes of a vectorised loop. Such a thread cannot wait, spin or ask the
 * scheduler which one it is. So its body has no loop, and names nothing but its own variables, the index variables and
 * mathematics. rewritten.h checks that the parameters are numbers and pointers to them, which hide no calls. */
#include "edits.h"

/* Longer bodies gain little, and are compiled twice. */
enum { MAX_BODY_TOKENS = 400 };

static const char numberTypes[] = "auto bool char short int long signed unsigned float double size_t uint int8_t "
                                  "int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t";
static const char otherKeywords[] = "if else return const true false sizeof static_cast __restrict__";
static const char mathematics[] = "min max abs fabs fabsf fmin fminf fmax fmaxf sqrt sqrtf rsqrtf";

static bool isOwnMathematics(const Rewrite *rewrite, int name) {
    const Unit *unit = &rewrite->unit;
    const GArray *functions = rewrite->functions.list;
    for (guint i = 0; i < functions->len; i++) {
        const Function *function = &g_array_index(functions, Function, i);
        if (isSameToken(pieceAt(unit, function->name)->token, pieceAt(unit, name)->token) && function->isForDevice &&
            !isAmbis(unit, function->name))
            return true;
    }
    return false;
}

static bool hasOnlyPlainNames(const Rewrite *rewrite, int body, GHashTable *variables, GHashTable *types) {
    const Unit *unit = &rewrite->unit;
    const int end = acrossBrackets(unit, body);
    for (int i = body, declarationEnd = 0; i < end; i++) {
        if (isAmong(unit, i, ":: . ->") || bodyOfLambda(unit, i) != UNPAIRED) return false;
        if (isAmong(unit, i, "threadIdx blockIdx blockDim gridDim") && isAt(unit, i + 1, ".")) {
            i += 2;
            continue;
        }
        if (!isName(unit, i) || isAmong(unit, i, otherKeywords)) continue;
        if (isAmong(unit, i, numberTypes) || hasName(types, unit, i)) {
            if (isAmong(unit, i - 1, "; { } const"))
                for (declarationEnd = i; declarationEnd < end && !isAmong(unit, declarationEnd, "; ) ] }");)
                    declarationEnd = acrossBrackets(unit, declarationEnd) + 1;
        } else if (isAt(unit, i + 1, "(")) {
            if (!isAmong(unit, i, mathematics) || isOwnMathematics(rewrite, i)) return false;
        } else if (i < declarationEnd && isAmong(unit, i + 1, "= , ;") &&
                   (isName(unit, i - 1) || (isAmong(unit, i - 1, ", * &") && isAt(unit, i + 1, "=")))) {
            addName(variables, unit, i);
        } else if (!hasName(variables, unit, i)) {
            return false;
        }
    }
    return true;
}

static bool mayMeet(const Rewrite *rewrite, int body) {
    for (int i = body; i < acrossBrackets(&rewrite->unit, body); i++)
        if (rewrite->meets[i]) return true;
    return false;
}

/* Tells ambi::enterKernel, by a last argument. */
static void markIfPlain(Rewrite *rewrite, Kernel kernel) {
    const Unit *unit = &rewrite->unit;
    const int last = acrossBrackets(unit, kernel.body);
    if (last - kernel.body > MAX_BODY_TOKENS || mayMeet(rewrite, kernel.body)) return;
    g_autoptr(GHashTable) variables = newNameSet();
    g_autoptr(GHashTable) types = newNameSet();
    g_autoptr(GString) condition = g_string_new("true");
    for (int i = kernel.parameters + 1; i < acrossBrackets(unit, kernel.parameters); i++) {
        if (isAmong(unit, i, "* , const __restrict__ __restrict")) continue;
        if (!isName(unit, i) || isAmong(unit, i, "volatile struct class union enum")) return;
        const bool followsType = !isAmong(unit, i - 1 - isAt(unit, i - 1, "const"), "( ,");
        if (!isAmong(unit, i + 1, ", )") || isAmong(unit, i, numberTypes)) {
            addName(types, unit, i);
            continue;
        }
        if (!followsType) return; /* it has no name to ask its type by */
        g_autofree char *name = textOf(unit, i, i + 1);
        g_string_append_printf(condition, " && ::ambi::isPlainParameter<decltype(%s)>", name);
        addName(variables, unit, i);
    }
    if (hasOnlyPlainNames(rewrite, kernel.body, variables, types))
        insertAfter(rewrite, last, ", ::ambi::CannotWait<%s>()", condition->str);
}

void rewriteRows(Rewrite *rewrite) {
    for (guint i = 0; i < rewrite->kernels->len; i++) markIfPlain(rewrite, g_array_index(rewrite->kernels, Kernel, i));
}
