/* Launches and dynamic shared memory. Where the native form might not compile, or might act otherwise, the vendors'
 * syntax stays, which ambicc takes in native source too. */
#include "converter.h"

enum { MAX_SHARED_ARRAYS = 64 }; /* converted in one file; each costs a search of its function */

/* The number of parameters in the template head before this name, 0 with none, or NOWHERE if it cannot be told. */
static int templateParameters(const Code *code, int name) {
    int first = name;
    while (first > name - MAX_STEPS && !isEdge(code, first - 1) && !among(code, first - 1, "; { }")) first--;
    if (!is(code, first, "template")) return isEdge(code, first - 1) && among(code, first - 2, "> >>") ? NOWHERE : 0;
    Range parameters[MAX_ARGUMENTS];
    const Range list = {first + 2, acrossAngles(code, first + 1)};
    return list.end <= list.first || rangeHas(code, list, "< ...") ? NOWHERE : splitRange(code, list, parameters);
}

void surveyClasses(Code *code, void *unused) {
    (void)unused;
    for (int at = 0; at < code->count; at++) {
        const Name *name = code->words[at].name;
        if (!name || !is(code, at + 1, "(")) continue;
        const bool destroys = is(code, at - 1, "~") && (is(code, at + 2, ")") || is(code, at + 2, "void"));
        const bool copies = wordAt(code, at + 2 + is(code, at + 2, "const"))->name == name;
        code->tree->hasCopyCode |= destroys || copies;
    }
}

/* A launch copies a parameter's bytes to the threads, where ambiLaunch on the CPU runs its class's code in each. */
static bool mayRunCopyCode(const Code *code, Range parameters) {
    for (int first = parameters.first, end; code->tree->hasCopyCode && first < parameters.end; first = end + 1) {
        end = findNext(code, first, ",");
        const Word *type = wordAt(code, first + is(code, first, "const"));
        const bool isBuiltIn = type->name && type->name->known->roles &
                                                 (ROLE_NARROW_TYPE | ROLE_WIDE_TYPE | ROLE_OTHER_TYPE | ROLE_VECTOR);
        const bool isPointer = rangeHas(code, (Range){first, end}, "*") && !rangeHas(code, (Range){first, end}, "<");
        if (!isBuiltIn && !isPointer) return true;
    }
    return false;
}

void surveyKernels(Code *code) {
    for (int at = 0; at < code->count; at++) {
        Definition *kernel = code->words[at].isDeclaration ? code->words[at].meaning : NULL;
        if (!kernel || !kernel->isKernel || !is(code, at + 1, "(")) continue;
        g_autoptr(GString) types = g_string_new(NULL);
        bool isPlain = (kernel->templateParameters = templateParameters(code, at)) != NOWHERE &&
                       pieceAt(&code->unit, at)->braceDepth <= 1 &&
                       !mayRunCopyCode(code, (Range){at + 2, across(code, at + 1)});
        for (int i = at + 2; i < across(code, at + 1); i++) {
            isPlain &= !among(code, i, "= & ...");
            if (!wordAt(code, i)->isDeclaration)
                g_string_append_len(types, tokenAt(code, i).start, tokenAt(code, i).length);
        }
        if (isPlain && (!kernel->rival || g_strcmp0(kernel->rival->signature, types->str) == 0))
            kernel->signature = keepText(code->tree, "%s", types->str);
    }
}

/* It names one function, with no template argument left to deduce. */
static bool isOneKernel(Converter *converter, Range kernel) {
    Code *code = converter->code;
    if (!converter->isKernelSource && !code->file->isHeader) return false; /* the chevrons are what tells ambicc */
    const Definition *used = wordAt(code, kernel.first)->meaning;
    const Definition *last = used && !used->isLocal ? visibleDefinition(code, used->name) : NULL;
    if (!last || !last->signature || !used->signature || among(code, kernel.first - 1, ":: . -> ## template"))
        return false;
    if (last->templateParameters == 0) return kernel.end == kernel.first + 1;
    Range arguments[MAX_ARGUMENTS];
    const Range list = {kernel.first + 2, kernel.end - 1};
    return is(code, kernel.first + 1, "<") && !rangeHas(code, list, "< __VA_ARGS__") &&
           splitRange(code, list, arguments) == last->templateParameters;
}

/* ambiLaunch<kernel> deduces its arguments' types, which loses a null pointer or a braced list. */
static bool needsParameterTypes(const Code *code, Range arguments) {
    for (int first = arguments.first, end; first < arguments.end; first = end + 1) {
        end = findNext(code, first, ",");
        if (among(code, first, "{ NULL __VA_ARGS__") || hasValue(evaluate(code, (Range){first, end}), 0, 0))
            return true;
    }
    return false;
}

/* It assigns, or calls something that might. */
static bool mayHaveEffects(const Code *code, Range range) {
    for (int at = range.first; at < range.end; at++) {
        if (among(code, at, "++ -- = += -= *= /= %= &= |= ^= <<= >>= new")) return true;
        const bool isCall = wordAt(code, at)->name && callAt(code, at) != NOWHERE;
        const bool isCast = rolesAt(code, at) || g_str_has_suffix(textAt(code, at), "_cast");
        if (isCall && !isCast && !among(code, at, "dim3 min max ceil ceilf size data get")) return true;
    }
    return false;
}

static bool mayReadState(const Code *code, Range range) {
    for (int at = range.first; at < range.end; at++)
        if (wordAt(code, at)->name && !rolesAt(code, at) && !is(code, at, "dim3") &&
            !(wordAt(code, at)->meaning && wordAt(code, at)->meaning->isConstant &&
              wordAt(code, at)->meaning->value.isKnown))
            return true;
    return false;
}

/* A launch evaluates its settings before its arguments. A call evaluates them in any order. */
static bool dependsOnOrder(const Code *code, Range settings, Range arguments) {
    return (mayHaveEffects(code, settings) && mayReadState(code, arguments)) ||
           (mayHaveEffects(code, arguments) && mayReadState(code, settings));
}

static void keepChevrons(Converter *converter, int at, Range sharedBytes) {
    converter->keepsChevrons = converter->needsKernelCompiler = true;
    if (converter->code->file->dialect == DIALECT_HIP && sharedBytes.end > sharedBytes.first &&
        !hasValue(evaluate(converter->code, sharedBytes), 0, 0))
        obstruct(converter, at, "may need more shared memory than NVIDIA gives unasked");
}

static void convertChevrons(Converter *converter, int open) {
    const Code *code = converter->code;
    Rewrite *rewrite = &converter->rewrite;
    const int first = open + 1 + is(code, open, "<<"), close = findNext(code, first, ">>> ;");
    const Range kernel = {among(code, open - 1, "> >>") ? acrossAngles(code, open - 1) - 1 : open - 1, open};
    Range settings[MAX_ARGUMENTS];
    const int count = splitRange(code, (Range){first, close}, settings);
    const Range arguments = {close + 2, across(code, close + 1)};
    if (converter->scope && converter->scope->isDevice) obstruct(converter, open, "launches from a kernel");
    if (!is(code, open, "<<<") || !is(code, close, ">>>") || !is(code, close + 1, "(") || count < 2 || count > 4 ||
        rangeHas(code, (Range){first, close}, "< __VA_ARGS__") || rangeHas(code, arguments, "__VA_ARGS__") ||
        among(code, kernel.first - 1, "return ? (") || !isOneKernel(converter, kernel) ||
        dependsOnOrder(code, (Range){first, close}, arguments)) {
        keepChevrons(converter, open, settings[2]);
        return;
    }
    const bool byAddress = needsParameterTypes(code, arguments);
    converter->needsKernelCompiler = true;
    insertBefore(rewrite, kernel.first, byAddress ? "ambiLaunch(" : "ambiLaunch<");
    replaceToken(rewrite, open, byAddress ? ", " : ">(");
    replaceToken(rewrite, close, "%s", count == 2 ? ", 0, 0" : count == 3 ? ", 0" : "");
    replaceToken(rewrite, close + 1, "%s", arguments.end > arguments.first ? ", " : "");
}

/* hipLaunchKernelGGL(kernel, grid, block, shared, stream, arguments...), or early HIP's, whose kernel takes one more.
 */
static void convertLaunchMacro(Converter *converter, int name, bool isEarly) {
    const Code *code = converter->code;
    Rewrite *rewrite = &converter->rewrite;
    Range parts[MAX_ARGUMENTS];
    const int count = argumentsAt(code, name + 1, parts), close = across(code, name + 1);
    if (count < 5 || rangeHas(code, (Range){name, close}, "## __VA_ARGS__")) {
        obstruct(converter, name, "has arguments that cannot be told apart");
        return;
    }
    Range kernel = parts[0];
    const bool isInCall =
        is(code, wordAt(code, name)->parent, "("); /* perhaps a macro's, which a bare comma would split */
    if (is(code, kernel.first, "HIP_KERNEL_NAME")) removeToken(converter, kernel.first++);
    if (is(code, kernel.first, "(") && across(code, kernel.first) == kernel.end - 1 &&
        !is(code, kernel.first + 1, "*")) {
        kernel = (Range){kernel.first + 1, kernel.end - 1};
        if (!isInCall && wordAt(code, kernel.first)->name) {
            removeToken(converter, kernel.first - 1);
            removeToken(converter, kernel.end);
        }
    }
    const Range settings = {parts[1].first, parts[4].end}, arguments = {parts[4].end + 1, close};
    if (isOneKernel(converter, kernel) && !dependsOnOrder(code, settings, arguments)) {
        const bool byAddress = needsParameterTypes(code, arguments);
        converter->needsKernelCompiler = true;
        replaceToken(rewrite, name, "ambiLaunch");
        if (!byAddress) replaceToken(rewrite, name + 1, "<");
        if (!byAddress) replaceToken(rewrite, parts[0].end, ">(");
        if (!byAddress) joinToNext(converter, parts[0].end);
        if (isEarly) insertAfter(rewrite, parts[4].end - 1, ", 0");
        return;
    }
    keepChevrons(converter, name, parts[3]);
    removeToken(converter, name);
    replaceToken(rewrite, name + 1, "%s", isInCall ? "(" : "");
    replaceToken(rewrite, parts[0].end, "<<<");
    replaceToken(rewrite, parts[4].end, ">>>(%s%s", !isEarly ? "" : count > 5 ? "0," : "0", count > 5 ? "" : ")");
    joinToNext(converter, parts[0].end);
    if (count > 5 && !isEarly) joinToNext(converter, parts[4].end);
    if (isInCall) insertAfter(rewrite, close, ")");
}

bool convertLaunch(Converter *converter, int at) {
    const Code *code = converter->code;
    Range parts[MAX_ARGUMENTS];
    if (opensLaunch(code, at)) {
        convertChevrons(converter, at);
        return true;
    }
    if (*textAt(code, at) != 'h' && *textAt(code, at) != 'H') return false;
    if (wordAt(code, at)->name->isDeclared || code->file->dialect != DIALECT_HIP) return false;
    const bool isEarly = is(code, at, "hipLaunchKernel") && argumentsAt(code, at + 1, parts) != 6;
    if (is(code, at, "hipLaunchParm")) replaceToken(&converter->rewrite, at, "int");
    else if ((isEarly || is(code, at, "hipLaunchKernelGGL")) && callAt(code, at) == at + 1)
        convertLaunchMacro(converter, at, isEarly);
    else return is(code, at, "HIP_KERNEL_NAME") && among(code, at - 2, "hipLaunchKernel hipLaunchKernelGGL");
    return true;
}

/* A lambda with no default capture. */
static bool startsListedCaptures(const Code *code, int at) {
    const bool subscripts = among(code, at - 1, ") ]") || (wordAt(code, at - 1)->name && !is(code, at - 1, "return"));
    const bool hasDefault = among(code, at + 1, "= &") && among(code, at + 2, ", ]");
    return is(code, at, "[") && !subscripts && !hasDefault && among(code, across(code, at) + 1, "( {");
}

/* Only an array's address is the same as the array, and only a variable must be captured. */
static bool actsAsPointer(const Code *code, const Scope *scope, int name) {
    enum { MAX_SEARCHED = 20000 };
    for (int at = name + 1; at < scope->end; at++)
        if (at > name + MAX_SEARCHED || among(code, at, "case goto") || startsListedCaptures(code, at) ||
            (wordAt(code, at)->name == wordAt(code, name)->name &&
             (is(code, at - 2, "__shared__") || (is(code, at - 1, "&") && !is(code, at + 1, "[")))))
            return false;
    return true;
}

bool convertDynamicShared(Converter *converter, int at) {
    const Code *code = converter->code;
    Rewrite *rewrite = &converter->rewrite;
    const Name *first = wordAt(code, at)->name;
    const bool isMacro =
        first && !first->isDeclared && is(code, at, "HIP_DYNAMIC_SHARED") && callAt(code, at) == at + 1;
    if (!isMacro && !(is(code, at, "extern") && is(code, at + 1, "__shared__"))) return false;
    const int end = isMacro ? across(code, at + 1) : findNext(code, at, "[ ;"), name = end - 1;
    const Range type = {at + 2, isMacro ? name - 1 : name};
    bool isPlain = type.end > type.first && converter->scope && !converter->scope->isMacro &&
                   converter->sharedArrays++ < MAX_SHARED_ARRAYS &&
                   (isMacro || (is(code, end, "[") && is(code, end + 1, "]") && is(code, end + 2, ";")));
    for (int i = type.first; i < type.end && isPlain; i++)
        isPlain = wordAt(code, i)->name && !(rolesAt(code, i) & ROLE_ATTRIBUTE) && !wordAt(code, i)->name->known->alias;
    isPlain = isPlain && actsAsPointer(code, converter->scope, name);
    if (!isPlain && !isMacro) return false;
    const char *ending = isMacro && !is(code, end + 1, ";") ? ";" : "";
    if (isMacro) replaceToken(rewrite, name - 1, " ");
    if (isMacro) joinToNext(converter, name - 1);
    if (!isPlain) {
        replaceToken(rewrite, at, "extern __shared__");
        replaceToken(rewrite, at + 1, " ");
        replaceToken(rewrite, end, "[]%s", ending);
        return true;
    }
    g_autofree char *spelt = textOf(&code->unit, type.first, type.end);
    for (int i = at; i < type.first; i++) {
        removeToken(converter, i);
        joinToNext(converter, i);
    }
    insertBefore(rewrite, name, "*const ");
    replaceToken(rewrite, end, " = ambiDynamicShared<%s>()%s", spelt, ending);
    if (!isMacro) removeToken(converter, end + 1);
    return true;
}
