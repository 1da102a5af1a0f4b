/* Who compiles each branch of an #if. Each condition is tried for each back end twice: with no build flags, and
 * with any macro that a flag could define left unknown. */
#include "code.h"
#include "source/unsupported.h"

typedef struct {
    unsigned open[2], taken[2]; /* who compiles this branch, and who surely took an earlier one; by `withFlags` */
    bool isGuarded, isPerPlatform;
} Level;

struct Conditions {
    int depth;
    Level levels[MAX_NESTING + 1];
};

typedef struct {
    Code *code;
    unsigned target;
    bool withFlags;
} Trial;

typedef struct Predefined {
    const char *pattern;
    unsigned inCuda, inHip, inAmbi; /* who defines it, for source in each dialect */
    unsigned unsure;                /* who may or may not */
    bool tellsVendor, tellsWave;
} Predefined;

#define ON_AMD (ON_HIP | ON_HIPCC)
static const Predefined predefined[] = {
    {.pattern = "__CUDACC__|__NVCC__|__CUDA_ARCH__|__CUDACC_VER_\\w+",
     .inCuda = ON_BACKENDS,
     .inHip = ON_CUDA,
     .inAmbi = ON_CUDA},
    {.pattern = "__HIPCC__|__HIP_DEVICE_COMPILE__",
     .inCuda = ON_HIPCC,
     .inHip = ON_ALL,
     .inAmbi = ON_AMD,
     .tellsVendor = true},
    {.pattern = "__HIP__", .inCuda = ON_AMD, .inHip = ON_AMD, .inAmbi = ON_AMD, .tellsVendor = true},
    {.pattern = "__HIP_PLATFORM_(AMD|HCC)__",
     .inCuda = ON_HIPCC,
     .inHip = ON_AMD | ON_CPU,
     .inAmbi = ON_AMD,
     .tellsVendor = true},
    {.pattern = "__HIP_PLATFORM_(NVIDIA|NVCC)__", .inHip = ON_CUDA, .tellsVendor = true},
    {.pattern = "__AMDGCN_WAVEFRONT_SIZE(__)?", .unsure = ON_AMD | ON_CPU, .tellsWave = true},
    {.pattern = "__(gfx|GFX)\\w+", .unsure = ON_AMD, .tellsWave = true},
    {.pattern = "__AMDG(CN|PU)__", .unsure = ON_AMD, .tellsVendor = true},
    {.pattern = "AMBI_BACKEND_CUDA", .inCuda = ON_CUDA, .inHip = ON_CUDA, .inAmbi = ON_CUDA, .tellsVendor = true},
    {.pattern = "AMBI_BACKEND_HIP", .inCuda = ON_AMD, .inHip = ON_AMD, .inAmbi = ON_AMD, .tellsVendor = true},
    {.pattern = "AMBI_BACKEND_CPU", .inCuda = ON_CPU, .inHip = ON_CPU, .inAmbi = ON_CPU, .tellsVendor = true},
    {.pattern = "_?WIN(32|64)|_MSC_VER|__APPLE__|__QNX__|__CUDACC_RTC__|__HIPCC_RTC__"}, /* nobody defines these */
    {.pattern = "__linux__|__unix__|__GNUC__|__cplusplus", .inCuda = ON_ALL, .inHip = ON_ALL, .inAmbi = ON_ALL},
};

static const Predefined *findPredefined(Name *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(predefined) && !name->hasPredefined; i++)
        if (matchesWhole(predefined[i].pattern, name->text)) name->predefined = &predefined[i];
    name->hasPredefined = true;
    return name->predefined;
}

/* A project's own switch for AMD, such as USE_ROCM. */
static bool isAmdSwitch(const Name *name) {
    return (strstr(name->text, "ROCM") || strstr(name->text, "HIP")) &&
           matchesWhole("(\\w+_)?(USE|WITH|ENABLE|HAVE)_(AMD_)?(ROCM|HIP)\\w*", name->text);
}

static Value truth(bool holds) { return (Value){.isKnown = true, .number = holds}; }

static Value isDefined(const Trial *trial, Name *name) {
    const File *file = trial->code->file;
    const Predefined *macro = findPredefined(name);
    if (macro) {
        const unsigned definers = file->dialect == DIALECT_CUDA  ? macro->inCuda
                                  : file->dialect == DIALECT_HIP ? macro->inHip
                                                                 : macro->inAmbi;
        /* Renaming leaves CUDA's macros in place, and what they guard is still meant to run. */
        const bool isLeftOver = trial->target == ON_HIPCC && file->dialect == DIALECT_CUDA && definers == ON_BACKENDS;
        return macro->unsure & trial->target || isLeftOver ? (Value){0} : truth(definers & trial->target);
    }
    if (isAmdSwitch(name) && trial->target == ON_HIPCC) return truth(true);
    const Definition *own = visibleDefinition(trial->code, name);
    if (own && own->kind == DEFINES_MACRO && own->live & trial->target)
        return trial->withFlags ? (Value){0} : truth(true);
    const bool mayComeFromIncluder = file->isHeader && name->macroFile && name->macroFile != file && !own;
    return trial->withFlags || mayComeFromIncluder || name->known->declaredBy & file->dialect ? (Value){0}
                                                                                              : truth(false);
}

static Value resolveMacro(const Code *code, int *index, const void *context) {
    const Trial *trial = context;
    const int at = (*index)++;
    Name *name = wordAt(code, at)->name;
    if (!name) return (Value){0};
    if (is(code, at, "defined")) {
        Name *tested = wordAt(code, at + 1 + is(code, at + 1, "("))->name;
        *index = stepOver(code, at + 1);
        return tested ? isDefined(trial, tested) : (Value){0};
    }
    if (is(code, at + 1, "(")) {
        *index = stepOver(code, at + 1);
        return (Value){0};
    }
    if (among(code, at, "true false")) return truth(is(code, at, "true"));
    const Value defined = isDefined(trial, name);
    if (hasValue(defined, 0, 0)) return defined;
    const bool isPosed = code->file->dialect == DIALECT_CUDA && trial->target & (ON_HIP | ON_CPU);
    const char *alias = name->known->alias;
    if (alias && knownAs(alias)->alias) alias = knownAs(alias)->alias;
    if (isPosed && alias && g_ascii_isdigit(*alias) && !(trial->withFlags && is(code, at, "__CUDA_ARCH__")))
        return (Value){.isKnown = true, .number = g_ascii_strtoll(alias, NULL, 10)};
    const Predefined *macro = findPredefined(name);
    if (defined.isKnown && ((macro && macro->tellsVendor) || isAmdSwitch(name))) return defined;
    const Definition *own = visibleDefinition(trial->code, name);
    return defined.isKnown && own && !own->isGuarded ? own->value : (Value){0};
}

Conditions *newConditions(void) {
    Conditions *conditions = g_new(Conditions, 1);
    conditions->depth = 0;
    conditions->levels[0] = (Level){.open = {ON_ALL, ON_ALL}};
    return conditions;
}

static void noteSubject(Code *code, Level *level, Range condition) {
    const bool compares = rangeHas(code, condition, "== != < > <= >=");
    for (int at = condition.first; at < condition.end; at++) {
        Name *name = code->words[at].name;
        code->words[at].isCondition = true;
        if (!name) continue;
        const Predefined *macro = findPredefined(name);
        level->isPerPlatform |= (macro && macro->tellsVendor) || isAmdSwitch(name);
        level->isGuarded |= (macro && macro->tellsWave) || (compares && namesWaveSize(name)) ||
                            matchesWhole("(?i)\\w*(wave(front)?_?(size)?_?(32|64)|[cr]dna)\\w*", name->text);
    }
}

static Value tryBranch(const Trial *trial, int keyword, Range condition) {
    const Code *code = trial->code;
    if (is(code, keyword, "else")) return truth(true);
    if (among(code, keyword, "if elif")) return evaluateWith(code, condition, resolveMacro, trial);
    Name *name = wordAt(code, condition.first)->name;
    Value value = name ? isDefined(trial, name) : (Value){0};
    if (among(code, keyword, "ifndef elifndef")) value.number = !value.number;
    return value;
}

void followDirective(Code *code, Conditions *conditions, int hash) {
    const int keyword = hash + 1;
    if (among(code, keyword, "if ifdef ifndef") && conditions->depth < MAX_NESTING) {
        const Level *outer = &conditions->levels[conditions->depth++];
        conditions->levels[conditions->depth] =
            (Level){.isGuarded = outer->isGuarded, .isPerPlatform = outer->isPerPlatform};
    } else if (conditions->depth == 0 || !among(code, keyword, "else elif elifdef elifndef")) {
        conditions->depth -= conditions->depth > 0 && is(code, keyword, "endif");
        return;
    }
    Level *level = &conditions->levels[conditions->depth];
    Range condition = {keyword + 1, keyword + 1};
    while (tokenAt(code, condition.end).kind != TOKEN_END) condition.end++;
    noteSubject(code, level, condition);
    for (int withFlags = 0; withFlags < 2; withFlags++) {
        level->open[withFlags] = 0;
        for (unsigned target = 1; target <= ON_HIPCC; target <<= 1) {
            if (!(level[-1].open[withFlags] & ~level->taken[withFlags] & target)) continue;
            const Value value = tryBranch(&(Trial){code, target, withFlags}, keyword, condition);
            if (!value.isKnown || value.number) level->open[withFlags] |= target;
            if (value.isKnown && value.number) level->taken[withFlags] |= target;
        }
    }
}

void applyConditions(const Conditions *conditions, Word *word) {
    const Level *level = &conditions->levels[conditions->depth];
    word->live = (uint8_t)level->open[false];
    word->possible = (uint8_t)(level->open[true] | level->open[false]);
    word->isGuarded = level->isGuarded;
    word->isPerPlatform = level->isPerPlatform;
}
