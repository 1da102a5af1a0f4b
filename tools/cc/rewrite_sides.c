/* Tells whether a file needs a pass for the host beside the device's, and gives each pass its side of the source.
 *
 * Each side loses the other's overloads. The host's loses the bodies of kernels too. On both sides, what belongs to the
 * device alone gets the attribute `retain`, which cpu/join_sides.c reads from the flags of its section. */
#include "edits.h"

static const char variableMark[] = " __attribute__((used, retain)) ";
static const char functionMark[] = " __attribute__((retain)) ";
static const char kernelMark[] = " __attribute__((used, retain)) ";
/* The device's kernel will take the place of the host's, so callers must assume nothing of the latter. */
static const char stubMark[] = " __attribute__((used, retain, noinline, noipa, optnone)) ";

static const Function *functionAt(const Functions *functions, guint index) {
    return &g_array_index(functions->list, Function, index);
}

static bool headSays(const Unit *unit, const Function *function, const char *words) {
    return saysAmong(unit, function->first, function->parameters, words);
}

static bool isDeviceOnly(const Function *function) { return !function->isForHost && !function->isKernel; }

/* The host may need its value or its type. */
static bool isNeededToCompile(const Unit *unit, const Function *function) {
    return headSays(unit, function, "constexpr consteval auto");
}

/* What has been seen of a signature. A second declaration with another qualifier is no overload: nvcc joins the two. */
enum { ON_DEVICE = 1, ON_HOST = 2, BY_LIBRARY = 4 };

static unsigned evidenceOf(const Unit *unit, const Function *function) {
    const bool isDistinct = function->body != UNPAIRED || (function->isInClass && !headSays(unit, function, "friend"));
    if (isDeviceOnly(function)) return isDistinct && !isAmbis(unit, function->parameters) ? ON_DEVICE : 0;
    if (function->isForDevice || isAmbis(unit, function->parameters)) return 0;
    if (isDistinct && (function->isInClass || !isAt(unit, function->name - 1, "::"))) return ON_HOST;
    return isInSystemHeader(unit, function->parameters) && !*function->scope ? BY_LIBRARY : 0;
}

/* The functions that have a twin of the same signature on the other side. The caller frees the array. */
static GPtrArray *findOverloads(const Unit *unit, const Functions *functions) {
    g_autoptr(GHashTable) names = newNameSet();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) candidates = g_ptr_array_new(), signatures = g_ptr_array_new_with_free_func(g_free);
    bool hasOperators = false;
    for (guint i = 0; i < functions->list->len; i++) {
        const Function *function = functionAt(functions, i);
        if (!isDeviceOnly(function) || !evidenceOf(unit, function)) continue;
        addName(names, unit, function->name);
        hasOperators |= function->name == UNPAIRED;
    }
    for (guint i = 0; i < functions->list->len; i++) {
        const Function *function = functionAt(functions, i);
        if (function->name == UNPAIRED ? !hasOperators : !hasName(names, unit, function->name)) continue;
        char *signature = signatureOf(unit, function);
        g_ptr_array_add(candidates, (void *)function);
        g_ptr_array_add(signatures, signature);
        const unsigned evidence = GPOINTER_TO_UINT(g_hash_table_lookup(seen, signature)) | evidenceOf(unit, function);
        g_hash_table_insert(seen, signature, GUINT_TO_POINTER(evidence)); /* NOLINT(performance-no-int-to-ptr) */
    }
    GPtrArray *overloads = g_ptr_array_new();
    for (guint i = 0; i < candidates->len; i++) {
        const Function *function = candidates->pdata[i];
        const unsigned evidence = GPOINTER_TO_UINT(g_hash_table_lookup(seen, signatures->pdata[i]));
        const bool hasTwin =
            evidence & ON_DEVICE && evidence & (isDeviceOnly(function) ? ON_HOST | BY_LIBRARY : ON_HOST);
        if (hasTwin && (isDeviceOnly(function) || !function->isForDevice)) g_ptr_array_add(overloads, (void *)function);
    }
    return overloads;
}

static bool declaresWritable(const Unit *unit, DeviceDeclaration declaration) {
    g_autoptr(GArray) declarators = readDeclarators(unit, declaration);
    const Declarator *first = declarators->len > 0 ? &g_array_index(declarators, Declarator, 0) : NULL;
    return first && !first->isFunction && !first->isReadOnly && !declarationSays(unit, declaration, "__shared__");
}

/* The function that holds the token, or NULL. `next` is where to go on from, for a later token. */
static const Function *holderOf(const Functions *functions, int index, guint *next) {
    while (*next < functions->list->len && functionAt(functions, *next)->last < index) ++*next;
    const Function *function = *next < functions->list->len ? functionAt(functions, *next) : NULL;
    return function && function->body != UNPAIRED && function->body < index ? function : NULL;
}

/* Each side has its own static variables in a function that both run. */
static bool sharesStatics(const Rewrite *rewrite) {
    const GArray *statics = rewrite->code.staticLocals;
    for (guint i = 0, next = 0; i < statics->len; i++) {
        const DeviceDeclaration local = g_array_index(statics, DeviceDeclaration, i);
        const Function *holder = holderOf(&rewrite->functions, local.first, &next);
        if (holder && holder->isForHost && declaresWritable(&rewrite->unit, local)) return true;
    }
    return false;
}

/* Another file may define the function, and once for each side. */
static bool callsAcrossFiles(const Rewrite *rewrite) {
    const Unit *unit = &rewrite->unit;
    for (guint i = 0; i < rewrite->functions.list->len; i++) {
        const Function *function = functionAt(&rewrite->functions, i);
        if (function->body == UNPAIRED && function->isForHost && headSays(unit, function, "__host__") &&
            !isAmong(unit, function->last - 1, "default delete") && !isAmbis(unit, function->parameters))
            return true;
    }
    return false;
}

bool hasTwoSides(const Rewrite *rewrite) {
    g_autoptr(GPtrArray) overloads = findOverloads(&rewrite->unit, &rewrite->functions);
    return overloads->len > 0 || sharesStatics(rewrite) ||
           (rewrite->options.isRelocatable && callsAcrossFiles(rewrite));
}

/* The tokens that the host may use. The caller frees the array. */
static GArray *tokensForHost(const GString *text) {
    Rewrite read = startRewrite(text->str, text->len, (RewriteOptions){0});
    const Unit *unit = &read.unit;
    bool *opensDeviceBody = g_new0(bool, unit->pieces->len + 1);
    for (guint i = 0; i < read.functions.list->len; i++) {
        const Function *function = functionAt(&read.functions, i);
        if (function->body != UNPAIRED)
            opensDeviceBody[function->body] = !function->isForHost && !isNeededToCompile(unit, function);
    }
    for (guint i = 0; i < read.code.functions->len; i++) {
        const DeviceFunction lambda = g_array_index(read.code.functions, DeviceFunction, i);
        if (isAt(unit, lambda.first, "[") && !lambda.isNested && lambda.isFunctor)
            opensDeviceBody[lambda.body] |= !saysAmong(unit, lambda.first, lambda.body, "__host__ constexpr");
    }
    GArray *tokens = g_array_new(FALSE, FALSE, sizeof(Token));
    for (int i = 0; i < (int)unit->pieces->len; i = (opensDeviceBody[i] ? acrossBrackets(unit, i) : i) + 1)
        g_array_append_val(tokens, pieceAt(unit, i)->token);
    g_free(opensDeviceBody);
    clearRewrite(&read);
    return tokens;
}

bool differsForHost(const GString *deviceText, const GString *hostText) {
    if (g_string_equal(deviceText, hostText)) return false;
    g_autoptr(GArray) device = tokensForHost(deviceText), host = tokensForHost(hostText);
    bool differs = device->len != host->len;
    for (guint i = 0; i < device->len && !differs; i++)
        differs = !isSameToken(g_array_index(device, Token, i), g_array_index(host, Token, i));
    return differs;
}

char *listDevicePrototypes(const GString *text) {
    Unit unit = readUnit(text->str, text->len);
    Functions functions = findFunctions(&unit);
    GString *names = g_string_new(NULL);
    for (guint i = 0; i < functions.list->len; i++) {
        const Function *function = functionAt(&functions, i);
        const Token name = pieceAt(&unit, function->name)->token;
        if (function->isForDevice && function->body == UNPAIRED)
            g_string_append_printf(names, "%.*s ", name.length, name.start);
    }
    clearFunctions(&functions);
    clearUnit(&unit);
    return g_string_free(names, FALSE);
}

/* Overwrites the tokens and the pragmas among them with spaces. Line markers stay. */
static void erase(const Unit *unit, int first, int last) {
    if (first > last) return;
    char *at = (char *)pieceAt(unit, first)->token.start;
    const char *end = pieceAt(unit, last)->token.start + pieceAt(unit, last)->token.length;
    for (bool isMarker = false; at < end; at++) {
        if (*at == '\n') isMarker = end - at > 3 && at[1] == '#' && at[2] == ' ' && g_ascii_isdigit(at[3]);
        else if (!isMarker) *at = ' ';
    }
}

static bool isInlineOrLocal(const Unit *unit, const Function *function) {
    return function->isInClass || isNeededToCompile(unit, function) ||
           headSays(unit, function, "static inline __inline __inline__ __forceinline__") ||
           (headSays(unit, function, "template") && !isAt(unit, function->first + 2, ">"));
}

/* After the qualifier and any standard attributes, which must come first. */
static void markFunction(Rewrite *rewrite, const Function *function, const char *mark) {
    const Unit *unit = &rewrite->unit;
    int i = function->first;
    while (i < function->parameters && !isAmong(unit, i, "__global__ __device__")) i++;
    while (isAmong(unit, i + 1, "__global__ __device__ [")) i = MAX(i + 1, acrossBrackets(unit, i + 1));
    insertAfter(rewrite, i, "%s", mark);
}

static void markVariables(Rewrite *rewrite, DeviceDeclaration declaration) {
    const Unit *unit = &rewrite->unit;
    if (declarationSays(unit, declaration, "__shared__ typedef using thread_local __thread")) return;
    const bool isExtern = declarationSays(unit, declaration, "extern");
    g_autoptr(GArray) declarators = readDeclarators(unit, declaration);
    for (guint i = 0; i < declarators->len; i++) {
        const Declarator declared = g_array_index(declarators, Declarator, i);
        if (!declared.isFunction && (!isExtern || declared.hasInitialiser))
            insertBefore(rewrite, declared.end, "%s", variableMark);
    }
}

/* The host's side of a kernel is only a name for the device's. */
static void makeStub(Rewrite *rewrite, const Function *kernel) {
    const Unit *unit = &rewrite->unit;
    markFunction(rewrite, kernel, stubMark);
    for (int i = kernel->first; i < kernel->parameters; i++)
        if (isAmong(unit, i, "__global__ __forceinline__"))
            replaceToken(rewrite, i, "%s",
                         isAt(unit, i, "__global__") || headSays(unit, kernel, "inline") ? "" : "inline");
    insertAfter(rewrite, kernel->body, " ::ambi::missKernel(); ");
}

typedef struct {
    int first, last;
} Range;

static void markSide(Rewrite *rewrite, GHashTable *lost, GArray *erased) {
    const Unit *unit = &rewrite->unit;
    const bool isHost = rewrite->options.side == HOST_SIDE;
    for (guint i = 0; i < rewrite->functions.list->len; i++) {
        const Function *function = functionAt(&rewrite->functions, i);
        if (g_hash_table_contains(lost, function)) {
            g_array_append_vals(erased, &(Range){function->first, function->last}, 1);
            continue;
        }
        if (function->isForHost || function->body == UNPAIRED) continue;
        const bool isExternal = !function->isKernel && !isInlineOrLocal(unit, function);
        if (function->isKernel && isHost) makeStub(rewrite, function);
        else if (function->isKernel) markFunction(rewrite, function, kernelMark);
        else if (isExternal || isHost) markFunction(rewrite, function, functionMark);
        if (!isHost || !(function->isKernel || isExternal)) continue;
        if (isExternal) insertAfter(rewrite, function->body, " __builtin_trap(); ");
        g_array_append_vals(erased, &(Range){function->body + 1, function->last - 1}, 1);
    }
}

static void markAllVariables(Rewrite *rewrite) {
    const GArray *declarations = rewrite->code.declarations, *statics = rewrite->code.staticLocals;
    const bool isHost = rewrite->options.side == HOST_SIDE;
    for (guint i = 0, next = 0; i < declarations->len; i++) {
        const DeviceDeclaration declaration = g_array_index(declarations, DeviceDeclaration, i);
        if (!isHost || !holderOf(&rewrite->functions, declaration.end, &next)) markVariables(rewrite, declaration);
    }
    /* They keep their names, and so are one with those of files that have one pass. */
    for (guint i = 0, next = 0; i < statics->len && !isHost; i++) {
        const DeviceDeclaration local = g_array_index(statics, DeviceDeclaration, i);
        const Function *holder = holderOf(&rewrite->functions, local.first, &next);
        if (holder && !holder->isForHost && declaresWritable(&rewrite->unit, local)) markVariables(rewrite, local);
    }
}

/* The host's initialiser serves both sides, so neither may optimise away a variable that device code names. */
static void keepHostVariables(Rewrite *rewrite) {
    const Unit *unit = &rewrite->unit;
    const GArray *functions = rewrite->code.functions, *globals = rewrite->functions.globals;
    g_autoptr(GHashTable) named = newNameSet();
    for (guint i = 0; i < functions->len; i++) {
        const DeviceFunction function = g_array_index(functions, DeviceFunction, i);
        for (int j = function.first; j < acrossBrackets(unit, function.body) && !function.isNested; j++)
            if (isName(unit, j)) addName(named, unit, j);
    }
    for (guint i = 0; i < globals->len; i++) {
        const DeviceDeclaration global = g_array_index(globals, DeviceDeclaration, i);
        if (isInSystemHeader(unit, global.end) ||
            declarationSays(unit, global,
                            "__device__ __constant__ __managed__ __shared__ constexpr extern template using typedef "
                            "namespace enum static_assert"))
            continue;
        g_autoptr(GArray) declarators = readDeclarators(unit, global);
        for (guint j = 0; j < declarators->len; j++) {
            const Declarator declared = g_array_index(declarators, Declarator, j);
            const bool isType = isAmong(unit, declared.name - 1, "struct class union");
            if (!declared.isFunction && !isType && hasName(named, unit, declared.name))
                insertBefore(rewrite, declared.end, " __attribute__((used)) ");
        }
    }
}

static bool saysVirtual(const Unit *unit, const Function *function) {
    const int end = function->body != UNPAIRED ? function->body : function->last;
    return saysAmong(unit, function->first, end, "virtual override final");
}

/* Such as "Shape::area". Overloads have the same. The caller frees it. */
static char *memberNameOf(const Unit *unit, const Function *function) {
    char *signature = signatureOf(unit, function);
    signature[strcspn(signature, "(")] = '\0';
    return signature;
}

/* Line markers put the name in a system header, where an inline function that is never defined draws no warning. */
static void callInline(Rewrite *rewrite, const Function *function) {
    const Unit *unit = &rewrite->unit;
    const int name = startOfName(unit, function);
    const Piece *place = pieceAt(unit, name);
    int first = function->first;
    while (isAt(unit, first, "[")) first = acrossBrackets(unit, first) + 1; /* attributes come first */
    insertBefore(rewrite, first, "inline ");
    if (!place->file.start) return;
    insertBefore(rewrite, name, "\n# %d %.*s 3\n", place->token.line, place->file.length, place->file.start);
    insertBefore(rewrite, function->parameters, "\n# %d %.*s\n", pieceAt(unit, function->parameters)->token.line,
                 place->file.length, place->file.start);
}

/* The compiler leaves a class's table of virtual functions to the file that defines the first which is not inline. That
 * file may have no device's side. So here each that another file defines is called inline, and the device gets a table
 * of its own, as under nvcc. */
static void keepVirtualTables(Rewrite *rewrite) {
    const Unit *unit = &rewrite->unit;
    const Functions *functions = &rewrite->functions;
    g_autoptr(GHashTable) virtuals = newNameSet();
    g_autoptr(GHashTable) deviceClasses = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) defined = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    bool hasVirtuals = false;
    for (guint i = 0; i < functions->list->len; i++) {
        const Function *function = functionAt(functions, i);
        if (!isUsers(unit, function->parameters)) continue;
        if (function->isInClass && function->isForDevice) g_hash_table_add(deviceClasses, (void *)function->scope);
        if (!function->isInClass && function->body != UNPAIRED) g_hash_table_add(defined, memberNameOf(unit, function));
        if (!function->isInClass || !saysVirtual(unit, function)) continue;
        hasVirtuals = true;
        addName(virtuals, unit, function->name);
    }
    for (guint i = 0; i < functions->list->len && hasVirtuals; i++) {
        const Function *function = functionAt(functions, i);
        if (function->body != UNPAIRED || !g_hash_table_contains(deviceClasses, function->scope)) continue;
        const bool mayOverride = isAt(unit, function->name - 1, "~") || hasName(virtuals, unit, function->name);
        const bool isInline = headSays(unit, function, "inline __forceinline__ constexpr template friend static");
        if (isInline || isAt(unit, function->last - 2, "=") || !(mayOverride || saysVirtual(unit, function))) continue;
        g_autofree char *name = memberNameOf(unit, function);
        if (!g_hash_table_contains(defined, name)) callInline(rewrite, function);
    }
}

GString *selectSide(const char *text, size_t bytes, Side side) {
    g_autoptr(GString) copy = g_string_new_len(text, (gssize)bytes);
    Rewrite rewrite = startRewrite(copy->str, copy->len, (RewriteOptions){.side = side});
    g_autoptr(GPtrArray) overloads = findOverloads(&rewrite.unit, &rewrite.functions);
    g_autoptr(GHashTable) lost = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) erased = g_array_new(FALSE, FALSE, sizeof(Range));
    for (guint i = 0; i < overloads->len; i++)
        if (isDeviceOnly(overloads->pdata[i]) == (side == HOST_SIDE)) g_hash_table_add(lost, overloads->pdata[i]);
    markSide(&rewrite, lost, erased);
    markAllVariables(&rewrite);
    keepHostVariables(&rewrite);
    if (side == DEVICE_SIDE) keepVirtualTables(&rewrite);
    for (guint i = 0; i < erased->len; i++)
        erase(&rewrite.unit, g_array_index(erased, Range, i).first, g_array_index(erased, Range, i).last);
    GString *selected = applyEdits(&rewrite);
    clearRewrite(&rewrite);
    return selected;
}
