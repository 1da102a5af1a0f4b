/* The headers, names and instructions that some back end lacks, by the same tables as ambicc. */
#include "cc/ptx/lower.h"
#include "check.h"
#include "port/read/missing.h"

static const Feature nestedLaunch = {
    .name = "launches within a kernel", .remedy = "Launch from the host", .vendor = VENDOR_NVIDIA};

static const Feature vectorAttribute = {.name = "ext_vector_type in CUDA source", .remedy = "Use float4 or its kin"};

/* A feature that no one vendor owns is the dialect's own vendor's. */
static unsigned backendsWith(const Code *code, const Feature *feature) {
    if (feature->vendor != VENDOR_NONE) return feature->vendor == VENDOR_NVIDIA ? ON_CUDA : ON_HIP;
    return code->file->dialect == DIALECT_HIP ? ON_HIP : ON_CUDA;
}

static const char *listBackends(unsigned backends) {
    static const char *const lists[] = {"",
                                        "cuda back end does",
                                        "hip back end does",
                                        "cuda and hip back ends do",
                                        "cpu back end does",
                                        "cuda and cpu back ends do",
                                        "hip and cpu back ends do",
                                        "cuda, hip and cpu back ends do"};
    return lists[backends & ON_BACKENDS];
}

static Finding *reportLack(const Code *code, int at, const Scope *scope, RuleId rule, const Feature *feature,
                           unsigned having, const char *subject) {
    const unsigned lacking = ON_BACKENDS & ~having & wordAt(code, at)->possible;
    if (!lacking) return NULL;
    Finding *finding = report(code, at, rule, "the %s not have %s%s%s%s", listBackends(lacking), feature->name,
                              subject ? " (" : "", subject ? subject : "", subject ? ")" : "");
    finding->fix = keepText(code->tree, "%c%s", g_ascii_tolower(*feature->remedy), feature->remedy + 1);
    const Name *macro = scope && scope->isMacro ? wordAt(code, scope->name)->name : NULL;
    const bool isUnusedMacro = macro && macro->uses == 1;
    const bool isVague = g_str_has_prefix(feature->name, "this ");
    if (!isUnusedMacro) stopBuild(code, at, finding, lacking, isVague && subject ? subject : feature->name);
    return finding;
}

static void checkIncludes(const Code *code) {
    for (guint i = 0; i < code->file->includes->len; i++) {
        const Include *include = includeOf(code->file, i);
        const Feature *feature = include->file ? NULL : featureOfHeader(include->header, VENDOR_NONE);
        const bool isKnown = include->file || knownAs(include->header)->declaredBy || isSystemHeader(include->header) ||
                             matchesWhole(CCCL_HEADERS, include->header);
        if (!feature && !isKnown)
            addDoubt(code, include->piece, ON_BACKENDS,
                     keepText(code->tree, "%.60s, which is not in the tree", include->header), NULL);
        if (feature)
            reportLack(code, include->piece + 2, NULL, RULE_UNSUPPORTED_LIBRARY, feature, backendsWith(code, feature),
                       keepText(code->tree, "%.60s", include->header));
    }
}

/* ambicc lowers the PTX of CUDA source, by a table that this asks too. Returns whether the statement is such PTX. */
static bool checkPtx(const Code *code, int at, const Scope *scope, const Feature *feature) {
    if (code->file->dialect != DIALECT_CUDA) return false;
    g_autofree char *lack = NULL;
    const PtxVerdict verdict = judgePtx(&code->unit, at, &lack);
    if (verdict == PTX_UNREAD && (!feature || feature->vendor != VENDOR_NVIDIA)) return false;
    if (verdict == PTX_LACKED) {
        const Feature lacked = {.name = keepText(code->tree, "%s", lack),
                                .remedy = "Use an intrinsic, or AMBI_ASM with a fallback",
                                .vendor = VENDOR_NVIDIA};
        reportLack(code, at, scope, RULE_INLINE_ASSEMBLY, &lacked, ON_CUDA, NULL);
    } else if (wordAt(code, at)->possible & ~(unsigned)ON_CUDA & ON_BACKENDS) {
        if (verdict != PTX_LOWERED) addDoubt(code, at, ON_HIP | ON_CPU, "inline PTX that macros make up", NULL);
        report(code, at, RULE_INLINE_ASSEMBLY, "%s",
               verdict == PTX_LOWERED ? "off NVIDIA, this inline PTX builds only as CUDA source, with ambicc"
                                      : "macros make up this inline PTX, so only ambicc can tell whether it lowers it");
    }
    return true;
}

static void checkAssembly(const Code *code, int at, const Scope *scope) {
    enum { MAX_PIECES = 100 };
    int open = at + 1;
    while (open < at + 4 && wordAt(code, open)->name) open++;
    if (!is(code, open, "(") || across(code, open) <= open + 1) return;
    g_autofree char *statement = textOf(&code->unit, open, MIN(across(code, open) + 1, open + MAX_PIECES));
    statement[strnlen(statement, 2000)] = '\0';
    const Feature *feature = featureOfAssembly(statement, VENDOR_NONE);
    if (checkPtx(code, at, scope, feature)) return;
    if (feature) {
        reportLack(code, at, scope, RULE_INLINE_ASSEMBLY, feature, backendsWith(code, feature), NULL);
    } else if (scope && scope->isDevice && !matchesWhole("\\(\\s*\"\".*", statement)) {
        report(code, at, RULE_INLINE_ASSEMBLY, "inline assembly serves one instruction set");
        addDoubt(code, at, ON_BACKENDS, "assembly for an unknown instruction set", NULL);
    }
}

/* A name that no table has a row for. */
static void checkUnlistedName(const Code *code, int at, const Scope *scope) {
    const Word *word = wordAt(code, at);
    const bool isHip = code->file->dialect == DIALECT_HIP;
    if (among(code, at, "ext_vector_type __ext_vector_type__")) {
        if (!isHip) reportLack(code, at, scope, RULE_UNSUPPORTED_API, &vectorAttribute, ON_HIP | ON_CPU, NULL);
        return;
    }
    if (is(code, at, "complex") && is(code, at - 2, "std") && scope && scope->isDevice && !isHip)
        addDoubt(code, at, ON_CUDA, "std::complex in a kernel", NULL);
    const Name *name = word->name;
    if (word->meaning || word->isCondition || word->isDeclaration || name->known->mentionedBy || isMember(code, at) ||
        !strchr("cChHn_", *name->text))
        return;
    const unsigned own = isHip ? ON_HIP : ON_CUDA;
    if (matchesWhole("(cu|hip|nvtx)[A-Z]\\w+|(CU|CUDA|CUDART|HIP)_[A-Z]\\w+|__(nv|hip)_\\w+", name->text))
        addDoubt(code, at, ON_BACKENDS & ~own, keepText(code->tree, "%.60s, which no table lists", name->text), name);
}

static void checkName(const Code *code, int at, const Scope *scope) {
    const Name *name = wordAt(code, at)->name;
    const Feature *feature = featureAt(code, at, scope);
    if (!feature) {
        checkUnlistedName(code, at, scope);
        return;
    }
    const bool isReference = is(code, at, "texture") && !among(code, at - 1, "typedef =") && !(scope && scope->isMacro);
    if (isReference) return; /* which ambicc supplies where it sees the declaration */
    unsigned having = backendsWith(code, feature) | (name->known->declaredBy & code->file->dialect ? ON_CPU : 0);
    if (is(code, at, "texture")) having &= ON_HIP; /* CUDA 12 removed texture references */
    Finding *finding =
        reportLack(code, at, scope, feature == &missingIntrinsic ? RULE_MISSING_INTRINSIC : RULE_UNSUPPORTED_API,
                   feature, having, quote(code, (Range){at, at + 1}));
    if (finding && !isMemberFeature(feature)) finding->unlessDeclared = name;
}

void checkLacks(const Code *code) {
    checkIncludes(code);
    guint next = 0;
    for (int at = 0; at < code->count && code->file->dialect; at++) {
        const Scope *scope = scopeAround(code, at, &next);
        if (among(code, at, "asm __asm __asm__")) checkAssembly(code, at, scope);
        else if (code->words[at].name) checkName(code, at, scope);
        else if (scope && scope->isDevice && !scope->isMacro && opensLaunch(code, at))
            reportLack(code, at, scope, RULE_UNSUPPORTED_API, &nestedLaunch,
                       code->file->dialect == DIALECT_HIP ? 0 : ON_CUDA, NULL);
    }
}
