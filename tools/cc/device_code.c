#include "device_code.h"

enum { MAX_HEAD_TOKENS = 4096 };

bool isSpecifier(const Unit *unit, int index) {
    return isAmong(unit, index,
                   "__attribute__ __launch_bounds__ noexcept throw alignas decltype sizeof __typeof__ asm __asm__");
}

bool saysAmong(const Unit *unit, int first, int end, const char *words) {
    for (int i = first; i < end; i = MAX(i, acrossBrackets(unit, i)) + 1)
        if (isAmong(unit, i, words)) return true;
    return false;
}

bool holds(const Unit *unit, int first, int last, const char *words) {
    for (int i = first; i <= last; i++)
        if (isAmong(unit, i, words)) return true;
    return false;
}

bool isInSystemHeader(const Unit *unit, int index) {
    const Piece *piece = pieceAt(unit, index);
    return piece->inSystem && !g_strstr_len(piece->file.start, piece->file.length, "/ambi/");
}

static bool isInLibraryOfKernels(const Piece *piece) {
    g_autofree char *path = g_strndup(piece->file.start, piece->file.length);
    return !g_regex_match_simple("/(ambi|cub|thrust|nv)/|/cuda/(std/|__|[a-z_]+\"$)", path, G_REGEX_RAW, 0);
}

void adoptLibrariesOfKernels(Unit *unit) {
    g_autoptr(GHashTable) judged = newNameSet(), adopted = newNameSet();
    for (int i = 0; i < (int)unit->pieces->len; i++) {
        Piece *piece = &g_array_index(unit->pieces, Piece, i);
        if (!piece->inSystem || !isAmong(unit, i, "__device__ __global__")) continue;
        if (g_hash_table_add(judged, &piece->file) && isInLibraryOfKernels(piece))
            g_hash_table_add(adopted, &piece->file);
    }
    for (guint i = 0; i < unit->pieces->len && g_hash_table_size(adopted) > 0; i++) {
        Piece *piece = &g_array_index(unit->pieces, Piece, i);
        if (piece->inSystem && g_hash_table_contains(adopted, &piece->file)) piece->inSystem = false;
    }
}

bool isAmbis(const Unit *unit, int index) {
    static const char *const folders[] = {"/include/ambi/", "/ambi/backend/", "/ambi/dialect", "/ambi/on/",
                                          "/ambi/portable/"};
    const Token file = pieceAt(unit, index)->file;
    for (size_t i = 0; i < G_N_ELEMENTS(folders) && file.start; i++)
        if (g_strstr_len(file.start, file.length, folders[i])) return true;
    return false;
}

static int startOfDeclaration(const Unit *unit, int qualifier) {
    int i = qualifier - 1;
    while (i >= 0 && qualifier - i < MAX_HEAD_TOKENS && !isAmong(unit, i, "; { } ( [")) i = acrossBrackets(unit, i) - 1;
    return i + 1;
}

static int endOfStatement(const Unit *unit, int i) {
    const int first = i;
    while (pieceAt(unit, i)->token.kind != TOKEN_END && !isAmong(unit, i, "; ) ] }") &&
           (i == first || !isAt(unit, i, "__global__")))
        i = acrossBrackets(unit, i) + 1;
    return i;
}

/* In a constructor's initialisers, a brace after a name is not the body. */
static int findBody(const Unit *unit, int parameters) {
    bool inInitialisers = false;
    for (int i = acrossBrackets(unit, parameters) + 1; i - parameters < MAX_HEAD_TOKENS;
         i = acrossBrackets(unit, i) + 1) {
        if (pieceAt(unit, i)->token.kind == TOKEN_END || isAmong(unit, i, "; ) ] }")) break;
        inInitialisers |= isAt(unit, i, ":");
        const bool isInitialiser = inInitialisers && (isName(unit, i - 1) || isAt(unit, i - 1, ">"));
        if (isAt(unit, i, "{") && !isInitialiser) return pieceAt(unit, i)->partner == UNPAIRED ? UNPAIRED : i;
    }
    return UNPAIRED;
}

DeviceFunction readFunction(const Unit *unit, int qualifier) {
    DeviceFunction function = {UNPAIRED, UNPAIRED, UNPAIRED, .isKernel = isAt(unit, qualifier, "__global__")};
    for (int i = qualifier + 1; i - qualifier < MAX_HEAD_TOKENS; i = acrossBrackets(unit, i) + 1) {
        const int angle = isAt(unit, i, "<") && !function.isFunctor ? closingAngle(unit, i) : UNPAIRED;
        if (angle != UNPAIRED) i = angle;
        if (pieceAt(unit, i)->token.kind == TOKEN_END || isAmong(unit, i, "; { } ) ]")) break;
        if (isAt(unit, i, "=") && !function.isFunctor) break;
        function.isFunctor |= isAt(unit, i, "operator");
        if (!isAt(unit, i, "(") || isSpecifier(unit, i - 1) || isAt(unit, i - 1, "operator")) continue;
        if (!function.isFunctor) function.name = (isAt(unit, i - 1, ">") ? openingAngle(unit, i - 1) : i) - 1;
        function.parameters = i;
        function.body = findBody(unit, i);
        break;
    }
    return function;
}

static DeviceFunction readLambda(const Unit *unit, int introducer, int body) {
    int parameters = acrossBrackets(unit, introducer) + 1;
    while (parameters < body && !isAt(unit, parameters, "(")) parameters++;
    return (DeviceFunction){.name = isAt(unit, introducer - 1, "=") ? introducer - 2 : UNPAIRED,
                            .parameters = parameters < body ? parameters : UNPAIRED,
                            .body = body,
                            .isFunctor = true};
}

/* The [ of the lambda that the qualifier belongs to, or UNPAIRED. */
static int lambdaOf(const Unit *unit, int qualifier) {
    int before = qualifier - 1 - isAt(unit, qualifier - 1, "__host__");
    if (isAt(unit, before, ")")) before = acrossBrackets(unit, before) - 1;
    const int introducer = isAt(unit, before, "]") ? acrossBrackets(unit, before) : UNPAIRED;
    return bodyOfLambda(unit, introducer) == UNPAIRED ? UNPAIRED : introducer;
}

DeviceCode findDeviceCode(const Unit *unit) {
    const DeviceCode code = {g_array_new(FALSE, FALSE, sizeof(DeviceFunction)),
                             g_array_new(FALSE, FALSE, sizeof(DeviceDeclaration)),
                             g_array_new(FALSE, FALSE, sizeof(DeviceDeclaration))};
    int outermostEnd = UNPAIRED, lastBody = UNPAIRED, declarationEnd = UNPAIRED;
    for (int i = 0; i < (int)unit->pieces->len; i++) {
        const bool isNested = i < outermostEnd, isMarked = isDeviceQualifier(unit, i) || isAt(unit, i, "__global__");
        if (isNested && i > declarationEnd && isAt(unit, i, "static")) {
            const DeviceDeclaration local = {i, declarationEnd = endOfStatement(unit, i), i};
            g_array_append_val(code.staticLocals, local);
        }
        const int introducer = isMarked ? lambdaOf(unit, i) : isNested ? i : UNPAIRED;
        const int lambdaBody = bodyOfLambda(unit, introducer);
        if (i < lastBody || (!isMarked && lambdaBody == UNPAIRED)) continue;
        DeviceFunction function =
            lambdaBody != UNPAIRED ? readLambda(unit, introducer, lambdaBody) : readFunction(unit, i);
        const int first = lambdaBody != UNPAIRED ? introducer : startOfDeclaration(unit, i);
        if (function.body == UNPAIRED) {
            if (i < declarationEnd || function.isKernel) continue;
            const DeviceDeclaration declaration = {first, declarationEnd = endOfStatement(unit, i), i};
            g_array_append_val(code.declarations, declaration);
            continue;
        }
        lastBody = function.body;
        function.isNested = isNested;
        function.isConstexpr = saysAmong(unit, first, function.body, "constexpr consteval");
        function.first = first;
        if (!isNested) outermostEnd = acrossBrackets(unit, function.body);
        if (!isInSystemHeader(unit, function.body)) g_array_append_val(code.functions, function);
    }
    return code;
}

void clearDeviceCode(DeviceCode *code) {
    g_array_unref(code->functions);
    g_array_unref(code->declarations);
    g_array_unref(code->staticLocals);
}
