/* Hazards that show in the shape of a declaration, a call or a condition. */
#include "check.h"

static void checkBounds(const Code *code, int at) {
    Range bounds[MAX_ARGUMENTS];
    const int count = is(code, at + 1, "(") ? argumentsAt(code, at + 1, bounds) : 0;
    if (count > 1 && !rangeHas(code, bounds[0], "<"))
        report(code, at, RULE_LAUNCH_BOUNDS, "the second launch bound counts blocks in CUDA and waves in HIP%s",
               count > 2 ? ", and HIP refuses a third" : "");
}

/* A test of an AMD architecture is sound if other cards have a branch too. */
static void checkGuards(const Code *code) {
    int amdGuards[MAX_NESTING + 1] = {0}, depth = 0;
    for (int at = 0; at < code->count; at++) {
        if (tokenAt(code, at - 1).startsDirective) {
            if (among(code, at, "if ifdef ifndef") && depth < MAX_NESTING) amdGuards[++depth] = 0;
            if (is(code, at, "else")) amdGuards[depth] = 0;
            if (is(code, at, "endif") && depth > 0 && amdGuards[depth--])
                addFinding(code->file, offsetAt(code, amdGuards[depth + 1]), RULE_ARCH_GUARD,
                           "other architectures compile nothing in place of this branch");
        }
        const char *text = textAt(code, at);
        const Word *word = wordAt(code, at);
        if (*text != '_' || word->isDeclaration) continue;
        if (word->isCondition && !amdGuards[depth] && matchesWhole("__(gfx|GFX)\\w+", text)) amdGuards[depth] = at;
        const bool isRepeated = is(code, at - 1, "&&") && is(code, at - 3, "__CUDA_ARCH__");
        const bool servesBoth = rangeHas(code, (Range){at - 6, at + 8}, "__HIP_DEVICE_COMPILE__");
        if (g_str_has_prefix(text, "__CUDA_ARCH") && !isRepeated && !servesBoth)
            addFinding(code->file, offsetAt(code, at), RULE_ARCH_GUARD,
                       keepText(code->tree, "HIP does not define %.40s, so what it guards vanishes in silence", text));
    }
}

/* float4 v{s}, float4 v = {s} and float4(s). */
static void checkVector(const Code *code, int type) {
    const int name = wordAt(code, type + 1)->isDeclaration ? type + 1 : type;
    const int open = name + 1 + is(code, name + 1, "=");
    const Definition *declared = name > type ? wordAt(code, name)->meaning : NULL;
    Range elements[MAX_ARGUMENTS];
    if (!(is(code, open, "{") || (is(code, open, "(") && open == name + 1)) ||
        g_str_has_suffix(textAt(code, type), "1"))
        return;
    if ((declared && declared->kind != DEFINES_VARIABLE) || among(code, type - 1, "-> struct operator :")) return;
    if (argumentsAt(code, open, elements) != 1) return;
    const Range only = elements[0];
    const Definition *variable = only.end - only.first == 1 ? wordAt(code, only.first)->meaning : NULL;
    const bool isScalar = variable
                              ? variable->type && variable->type->known->roles & (ROLE_NARROW_TYPE | ROLE_OTHER_TYPE) &&
                                    strcmp(variable->type->text, "auto") != 0
                              : only.end - only.first <= 2 && tokenAt(code, only.end - 1).kind == TOKEN_NUMBER;
    if (isScalar && !matchesWhole("[0.]+[fFuUlL]*", quote(code, only)))
        report(code, type, RULE_VECTOR_INIT,
               "one value fills every element of a %s in HIP before ROCm 7, and only the first elsewhere",
               textAt(code, type));
}

static int64_t bytesOfType(const char *type) {
    static const char *const sizes[] = {[1] = "u?char|bool|u?int8_t",
                                        [2] = "u?short|u?int16_t|(__)?half|\\w*[bB]float16",
                                        [4] = "u?int|unsigned|float|u?int32_t|(__)?half2",
                                        [8] = "double|u?long|u?int64_t|size_t|(u?int|float)2",
                                        [16] = "(u?int|float)4|double2"};
    for (size_t bytes = 1; bytes < G_N_ELEMENTS(sizes); bytes++)
        if (matchesWhole(sizes[bytes], type)) return (int64_t)bytes;
    return 0;
}

/* 0 if it is not known. */
static int64_t bytesOfArray(const Code *code, const Definition *array) {
    int64_t bytes = array->type && !is(code, array->piece - 1, "*") ? bytesOfType(array->type->text) : 0;
    for (int open = array->piece + 1; is(code, open, "[") && bytes < INT32_MAX; open = stepOver(code, open)) {
        const Value length = evaluate(code, (Range){open + 1, across(code, open)});
        bytes *= length.isKnown ? CLAMP(length.number, 0, INT32_MAX) : 0;
    }
    return MIN(bytes, INT32_MAX);
}

static void checkSharedSize(const Code *code, const Scope *scope) {
    enum { NVIDIA_BYTES = 48 << 10, AMD_BYTES = 64 << 10 };
    int64_t total = 0;
    int first = NOWHERE;
    for (int at = scope->body; at < scope->end; at++) {
        const Word *word = wordAt(code, at);
        if (!word->isDeclaration || !word->meaning || !word->meaning->isShared || !word->live) continue;
        total += bytesOfArray(code, word->meaning);
        if (total > NVIDIA_BYTES && first == NOWHERE) first = at;
    }
    if (first != NOWHERE)
        stopBuild(code, first,
                  report(code, first, RULE_SHARED_SIZE,
                         "static shared arrays take %" G_GINT64_FORMAT " bytes, and NVIDIA allows %d", total,
                         NVIDIA_BYTES),
                  ON_CUDA | (total > AMD_BYTES ? ON_HIP : 0), "large static shared arrays");
}

/* `seen` has each signature, with the side that it is for. */
static void checkOverload(const Code *code, const Scope *scope, GHashTable *seen) {
    const Range head = {scope->first, scope->name};
    const int open = scope->name + 1;
    if (scope->isMacro || scope->isKernel || !is(code, open, "(") || pieceAt(&code->unit, open)->braceDepth > 0) return;
    const bool isDevice = rangeHas(code, head, "__device__");
    if ((isDevice && rangeHas(code, head, "__host__")) || wordAt(code, open)->live != ON_ALL) return;
    GString *signature = g_string_new(textAt(code, scope->name));
    for (int at = open; at < across(code, open); at++)
        if (!wordAt(code, at)->isDeclaration)
            g_string_append_len(signature, tokenAt(code, at).start, tokenAt(code, at).length);
    const Scope *other = g_hash_table_lookup(seen, signature->str);
    if (other && other->isDevice != isDevice &&
        rangeHas(code, isDevice ? (Range){other->first, other->name} : head, "__host__"))
        stopBuild(code, open,
                  report(code, scope->name, RULE_HOST_DEVICE_OVERLOAD,
                         "`%s` has a host and a device overload, which nvcc does not take",
                         quote(code, (Range){scope->name, open})),
                  ON_CUDA, "host and device overloads");
    g_hash_table_insert(seen, g_string_free(signature, FALSE), (void *)scope);
}

static void checkOwnOverload(const Code *code, const Scope *scope) {
    const Range parameters = {scope->name + 1, MIN(scope->body, scope->name + 12)};
    if (scope->isMacro || code->file->dialect != DIALECT_CUDA) return;
    if (among(code, scope->name, "atomicMin atomicMax") && rangeHas(code, parameters, "float double"))
        report(code, scope->name, RULE_ATOMIC_OVERLOADS, "HIP has this %s built in, so it is a redefinition there",
               textAt(code, scope->name));
    bool takesVector = false;
    for (int at = parameters.first; at < parameters.end; at++) takesVector |= rolesAt(code, at) & ROLE_VECTOR;
    if (is(code, scope->name, "operator") && takesVector && !is(code, scope->name + 1, "("))
        report(code, scope->name, RULE_VECTOR_OPERATORS, "HIP's vector types have their own operators")->isCommonplace =
            true;
}

static void checkWarpSize(const Code *code, int at) {
    const Word *word = wordAt(code, at);
    const Definition *sized =
        wordAt(code, word->parent - 1)->isDeclaration ? wordAt(code, word->parent - 1)->meaning : NULL;
    const int assigned = assignedName(code, at);
    const bool isConstant = (sized && is(code, word->parent, "[")) ||
                            (among(code, at - 1, "<") && among(code, at + 1, "> ,")) ||
                            (assigned != NOWHERE && rangeHas(code, (Range){assigned - 3, assigned}, "constexpr"));
    if (isConstant && !word->meaning && !isMember(code, at))
        report(code, at, RULE_CONSTANT_WARP_SIZE, "warpSize is not a constant in CUDA, nor since ROCm 7")
            ->isCommonplace = true;
}

static void checkSourceLane(const Code *code, int at) {
    Range arguments[MAX_ARGUMENTS];
    const int operand = shuffleOperand(code, at);
    if (!is(code, at + 1, "(") || argumentsAt(code, at + 1, arguments) != operand + 2) return;
    const Value lane = evaluate(code, arguments[operand]), width = evaluate(code, arguments[operand + 1]);
    if (lane.isKnown && width.isKnown && lane.number >= width.number)
        report(code, at, RULE_SHUFFLE_SOURCE, "a lane past the width does not wrap before ROCm 5.7");
}

static void checkHostMinMax(const Code *code, const Scope *scope) {
    for (int at = scope->body; at < scope->end && !scope->isDevice && !scope->isMacro; at++) {
        Range arguments[MAX_ARGUMENTS];
        if (!among(code, at, "min max") || !is(code, at + 1, "(") || among(code, at - 1, ":: . ->") ||
            wordAt(code, at)->meaning)
            continue;
        const Definition *first = argumentsAt(code, at + 1, arguments) == 2 ? wordAt(code, at + 2)->meaning : NULL;
        if (first && first->type && matchesWhole("float|double|long|size_t|u?int64_t", first->type->text))
            report(code, at, RULE_MIN_MAX, "on the host, HIP's own %s takes only int", textAt(code, at))
                ->isCommonplace = true;
    }
}

static void checkWord(const Code *code, int at) {
    const Definition *meaning = wordAt(code, at)->meaning;
    if (is(code, at, "__launch_bounds__") && !wordAt(code, at)->isDeclaration) checkBounds(code, at);
    else if (rolesAt(code, at) & ROLE_VECTOR) checkVector(code, at);
    else if (is(code, at, "warpSize")) checkWarpSize(code, at);
    else if (among(code, at, "__shfl __shfl_sync")) checkSourceLane(code, at);
    else if (is(code, at, "extern") && is(code, at + 1, "__shared__"))
        report(code, at, RULE_DYNAMIC_SHARED, "a plain CPU compiler cannot link extern __shared__")->isCommonplace =
            true;
    else if (among(code, at, "threadIdx blockIdx") && is(code, at - 1, "=") && is(code, at + 1, ";"))
        report(code, at, RULE_INDEX_VARIABLES, "%s does not convert to uint3 in HIP 5.2 and 6.2", textAt(code, at));
    else if (meaning && meaning->type && is(code, at + 1, ".") && among(code, at + 2, "x y") &&
             g_str_has_suffix(meaning->type->text, "half2"))
        report(code, at + 2, RULE_HALF2_MEMBERS, "a __half2's members are raw integers before ROCm 6")->isCommonplace =
            true;
}

void checkShapes(const Code *code) {
    g_autoptr(GHashTable) signatures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    checkGuards(code);
    for (int at = 0; at < code->count; at++)
        if (code->words[at].name) checkWord(code, at);
    for (guint i = 0; i < code->scopes->len; i++) {
        checkSharedSize(code, scopeOf(code, i));
        checkOverload(code, scopeOf(code, i), signatures);
        checkOwnOverload(code, scopeOf(code, i));
        checkHostMinMax(code, scopeOf(code, i));
    }
}
