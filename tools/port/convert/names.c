/* Renames what api.def and the dialects' headers map, and finds the names that have no native form. */
#include "converter.h"

#define NO_FORM "has no native form"

bool isOwnStruct(const Name *name) {
    const ApiRow *row = name->known->row;
    return row && row->isOwnOnGpu && strcmp(row->kind, "TYPE") == 0;
}

/* NULL if it has none. */
static const char *nativeName(const Known *known) {
    if (known->row) return known->row->ours;
    const Known *aliased = known->alias ? knownAs(known->alias) : NULL;
    if (!aliased) return NULL;
    if (matchesWhole("[a-zA-Z]+\\.[xyz]", known->alias)) return known->alias;
    if (aliased->row) return aliased->roles & ROLE_VECTOR ? NULL : aliased->row->ours;
    return aliased->declaredBy & DIALECT_AMBI && matchesWhole("(make_)?ambi[A-Z]\\w+", known->alias) ? known->alias
                                                                                                     : NULL;
}

/* Under a dialect's headers, the vendor's name and ambi's mean different things. */
static bool differsInDialect(const char *native) {
    const ApiRow *row = knownAs(native)->row;
    if (!row) return g_str_has_prefix(native, "ambiMemoryType");
    return (row->isOwnOnGpu && strcmp(row->kind, "TYPE") == 0) || g_str_has_prefix(row->kind, "HALF") ||
           strcmp(native, "ambiDeviceGetAttribute") == 0 ||
           matchesWhole(".*ambi(DeviceProp|PointerAttributes|FuncAttributes)\\b.*", row->detail);
}

static int countOf(const char *text, char wanted) {
    int count = 0;
    for (; *text; text++) count += *text == wanted;
    return count;
}

static bool treeUses(const Code *code, const char *text) { return g_hash_table_contains(code->tree->names, text); }

/* The call has a form that ambi's own function takes. */
static bool fitsCall(const Code *code, int at, const char *native) {
    const ApiRow *row = knownAs(native)->row;
    Range arguments[MAX_ARGUMENTS];
    if (!row || strcmp(row->kind, "FUNCTION") != 0 || !is(code, at + 1, "(")) return true;
    const int count = argumentsAt(code, at + 1, arguments);
    const int most = strcmp(row->detail, "(void)") == 0 ? 0 : countOf(row->detail, ',') + 1;
    if (is(code, at, "hipLaunchKernel") && treeUses(code, "hipLaunchParm")) return false;
    if (strcmp(native, "ambiMemPrefetchAsync") == 0 ||
        strcmp(native, "ambiMemAdvise") == 0) { /* a device, or a location */
        const Range place = arguments[strcmp(native, "ambiMemAdvise") == 0 ? 3 : 2];
        const Definition *variable = place.end - place.first == 1 ? wordAt(code, place.first)->meaning : NULL;
        if (!evaluate(code, place).isKnown && !g_str_has_suffix(textAt(code, place.first), "CpuDeviceId") &&
            !(variable && variable->isNarrow))
            return false;
    }
    int surplus = count - most; /* commas between template arguments are not the call's */
    for (int i = at + 2; surplus > 0 && i < across(code, at + 1); i = stepOver(code, i))
        if (is(code, i, "<") && acrossAngles(code, i) > i) {
            surplus -= splitRange(code, (Range){i + 1, acrossAngles(code, i)}, arguments) - 1;
            i = acrossAngles(code, i);
        }
    return surplus <= 0 && count >= most - countOf(row->detail, '=');
}

/* CUDA source is told of 32 lanes and of one compute capability, and both dialects of a clock. */
static bool isPosed(const Code *code, const char *name) {
    return matchesWhole(code->file->dialect == DIALECT_CUDA
                            ? "(ambiDevAttr)?([wW]arpSize|[cC]lockRate|ComputeCapability\\w+)|major|minor|arch"
                            : "(ambiDevAttr)?[cC]lockRate|arch",
                        name);
}

static void checkMember(Converter *converter, int at) {
    const Code *code = converter->code;
    const Word *word = wordAt(code, at);
    const Definition *object = wordAt(code, at - 2)->meaning;
    const bool isOwn = object && object->type && isOwnStruct(object->type);
    if (!isOwn && (word->meaning || !word->name->known->mentionedBy)) return;
    g_autofree char *inDialect = g_strconcat("ambiDialectDeviceProp.", word->name->text, NULL),
                    *inNative = g_strconcat("ambiDeviceProp.", word->name->text, NULL);
    const bool isProperty =
        knownAs(inDialect)->mentionedBy && (treeUses(code, "cudaDeviceProp") || treeUses(code, "hipDeviceProp_t"));
    if (isProperty ? !knownAs(inNative)->mentionedBy || isPosed(code, word->name->text)
                   : (isOwn && !(word->name->known->mentionedBy & DIALECT_AMBI)) ||
                         among(code, at, "memoryType isManaged allocationFlags"))
        obstruct(converter, at, "is not in ambi's struct, or has another value there");
}

/* HIP's vectors have operators, which <ambi/vector_ops.h> gives, and constructors and subscripts, which it does not. */
static void checkHipVector(Converter *converter, int at) {
    const Code *code = converter->code;
    const Definition *variable = wordAt(code, at)->meaning;
    if (variable && variable->kind == DEFINES_VARIABLE && variable->type &&
        variable->type->known->roles & ROLE_VECTOR && !variable->isPointer && !isMember(code, at) &&
        (among(code, at + 1, "( [ ++ --") || among(code, at - 1, "++ --")))
        obstruct(converter, at, "is used as only HIP's vectors can be");
    const int brace = at + 1 + is(code, at + 1, "=");
    Range elements[MAX_ARGUMENTS];
    if (variable && variable->type && variable->type->known->roles & ROLE_VECTOR && is(code, brace, "{") &&
        variable->kind == DEFINES_VARIABLE && argumentsAt(code, brace, elements) == 1 &&
        !matchesWhole("[0.]+[fFuUlL]*", quote(code, elements[0])))
        obstruct(converter, at, "is given one value, which fills every element before ROCm 7");
    const bool isMaker =
        g_str_has_prefix(textAt(code, at), "make_") && knownAs(textAt(code, at) + strlen("make_"))->roles & ROLE_VECTOR;
    if (!isMaker && !(rolesAt(code, at) & ROLE_VECTOR)) return;
    converter->needsVectorOperators = converter->needsKernelCompiler = true;
    const Definition *declared = wordAt(code, at + 1)->isDeclaration ? wordAt(code, at + 1)->meaning : NULL;

    const bool isPlain = among(code, at + 1, "* & const __restrict__") || is(code, at - 2, "sizeof") ||
                         (wordAt(code, at + 1)->name && !(declared && declared->kind == DEFINES_TYPE));
    if (converter->scope && is(code, converter->scope->name, "operator") && at < converter->scope->body)
        obstruct(converter, at, "has an operator here that would clash with ambi's");
    if (!isMaker && !isPlain) obstruct(converter, at, "may be constructed as only HIP's vectors can be");
}

static void checkUnmapped(Converter *converter, int at, const Word *word) {
    const Code *code = converter->code;
    const Known *known = word->name->known;
    const bool inDevice = converter->scope && converter->scope->isDevice;
    const bool isDialects = known->declaredBy & code->file->dialect && !(known->declaredBy & DIALECT_AMBI) &&
                            !word->meaning && !word->isDeclaration && (inDevice || !among(code, at, "clock sincos"));
    const bool isPasted = is(code, at + 1, "##") && matchesWhole("cuda\\w*|hip\\w*|cu|__\\w+|make_", word->name->text);
    const bool choosesStreams = g_str_has_suffix(word->name->text, "_API_PER_THREAD_DEFAULT_STREAM");
    if (isDialects || isPasted || choosesStreams ||
        (!word->name->isDeclared && featureAt(code, at, converter->scope)) ||
        (*word->name->text == '_' &&
         matchesWhole("__(CUDA|HIP|NVCC|AMDG|gfx|GFX|builtin_amdgcn|shfl|ballot).*", word->name->text)))
        obstruct(converter, at, NO_FORM);
}

/* The first bound means the same everywhere, and CUDA's second is ambi's. */
static void convertBounds(Converter *converter, int at) {
    Range bounds[MAX_ARGUMENTS];
    const int count = argumentsAt(converter->code, at + 1, bounds);
    if (count == 2 && converter->code->file->dialect == DIALECT_CUDA && !rangeHas(converter->code, bounds[0], "<"))
        replaceToken(&converter->rewrite, at, "AMBI_LAUNCH_BOUNDS");
    else if (count > 1) obstruct(converter, at, "has a bound that ambi has no form for");
}

static void convertKernelName(Converter *converter, int at) {
    const Code *code = converter->code;
    const bool isHip = code->file->dialect == DIALECT_HIP;
    if (isHip) checkHipVector(converter, at);
    if (isHip && is(code, at, "__device__")) converter->needsKernelCompiler = true;
    if (is(code, at, "__launch_bounds__")) convertBounds(converter, at);
    if (!isHip && among(code, at, "asm __asm __asm__") && converter->scope && converter->scope->isDevice)
        obstruct(converter, at, "may be PTX, which only CUDA source has on every back end");
    if (!isHip && is(code, at, "warpSize") && !wordAt(code, at)->meaning && !wordAt(code, at)->isDeclaration) {
        if (is(code, at - 1, "::") || among(code, at + 1, "= (")) obstruct(converter, at, "may be the program's own");
        replaceToken(&converter->rewrite, at, "32");
    }
    if (among(code, at, "min max") && wordAt(code, at)->isDeclaration && !converter->isKernelSource &&
        !converter->code->file->isHeader)
        obstruct(converter, at, "would clash with ambi's");
}

void convertName(Converter *converter, int at) {
    const Code *code = converter->code;
    const Word *word = wordAt(code, at);
    if (!word->name) return;
    const Known *known = word->name->known;
    if (isMember(code, at)) {
        if (converter->isNative) checkMember(converter, at);
        return;
    }
    if (converter->isNative) convertKernelName(converter, at);
    Range arguments[MAX_ARGUMENTS];
    const bool instantiates =
        among(code, at, "cudaGraphInstantiate") && is(code, at + 1, "(") && argumentsAt(code, at + 1, arguments) <= 3;
    const char *native = instantiates                       ? "ambiGraphInstantiateWithFlags"
                         : known->declaredBy & DIALECT_AMBI ? NULL
                                                            : nativeName(known);
    if (known->row && g_str_has_prefix(known->row->ours, "ambiDevAttr") && isPosed(code, known->row->ours))
        obstruct(converter, at, "has another value in native source");
    if (is(code, at, "HIP_SYMBOL") && is(code, at + 1, "(") && !word->name->isDeclared && converter->isNative) {
        removeToken(converter, at);
        removeToken(converter, at + 1);
        removeToken(converter, across(code, at + 1));
    } else if (!native || ((word->meaning || word->isDeclaration) && !known->row)) {
        if (converter->isNative) checkUnmapped(converter, at, word);
    } else if (word->name->isDeclared || word->isCondition || is(code, at - 1, "##") || is(code, at + 1, "##")) {
        obstruct(converter, at, "is defined, tested or pasted by the program itself");
    } else if (strcmp(native, "ambiGetErrorName") == 0) {
        obstruct(converter, at, "would give ambi's names for errors");
    } else if (!fitsCall(code, at, native)) {
        obstruct(converter, at, "is called in a form that ambi's does not have");
    } else if (converter->isNative || !differsInDialect(native)) {
        if (converter->firstRenamed == NOWHERE) converter->firstRenamed = at;
        if (among(code, at - 1, "enum struct")) { /* ambi's may be a typedef */
            removeToken(converter, at - 1);
            joinToNext(converter, at - 1);
        }
        replaceToken(&converter->rewrite, at, "%s", native);
    }
}
