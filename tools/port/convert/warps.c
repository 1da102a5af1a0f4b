/* The warp functions. HIP's act on the wave, as ambi's do. CUDA's act on 32 lanes, so each is given that width, and
 * its mask is moved to and from the caller's half of a wave of 64. Both vendors' votes take and give an int, where
 * ambi's have a bool. */
#include "converter.h"

#define HALF "(ambiLaneId() & 32)"

static const struct {
    const char *vendors, *ours;
    const char *before, *after; /* around the call, in CUDA source */
} calls[] = {
    {"__shfl", "ambiShfl", "", ""},
    {"__shfl_up", "ambiShflUp", "", ""},
    {"__shfl_down", "ambiShflDown", "", ""},
    {"__shfl_xor", "ambiShflXor", "", ""},
    {"__shfl_sync", "ambiShflSync", "", ""},
    {"__shfl_up_sync", "ambiShflUpSync", "", ""},
    {"__shfl_down_sync", "ambiShflDownSync", "", ""},
    {"__shfl_xor_sync", "ambiShflXorSync", "", ""},
    {"__any_sync", "ambiAnySync", "", ""},
    {"__all_sync", "ambiAllSync", "", ""},
    {"__syncwarp", "ambiSyncWave", "", ""},
    {"__ballot", "ambiBallot", "uint32_t(", " >> " HALF ")"},
    {"__ballot_sync", "ambiBallotSync", "uint32_t(", " >> " HALF ")"},
    {"__activemask", "ambiActiveMask", "uint32_t(", " >> " HALF ")"},
    {"__any", "ambiAny", NULL, NULL},
    {"__all", "ambiAll", NULL, NULL},
    {"__lane_id", "(unsigned)ambiLaneId", NULL, NULL},
    {"__lanemask_lt", "ambiLaneMaskLt", NULL, NULL},
};

static void surround(Converter *converter, Range range, const char *before, const char *after) {
    if (range.end <= range.first) return;
    insertBefore(&converter->rewrite, range.first, "%s", before);
    insertAfter(&converter->rewrite, range.end - 1, "%s", after);
}

/* CUDA reads five bits of a shuffle's distance, where a wave of 64 reads six. An index is cut by the width. */
static void wrapDistance(Converter *converter, int name, Range distance) {
    const Code *code = converter->code;
    const bool isOnePiece = distance.end == distance.first + 1;
    const Value value = evaluate(code, distance);
    const bool isSmallNumber = isOnePiece && !wordAt(code, distance.first)->name && value.isKnown && value.number < 32;
    if (among(code, name, "__shfl __shfl_sync") || isSmallNumber) return;
    surround(converter, distance, "int(", ") & 31");
}

/* Its loosest operator gives a bool, so it means the same as an int. */
static bool isComparison(const Code *code, Range range) {
    int comparisons = 0, angles = 0;
    for (int at = range.first; at < range.end; at = stepOver(code, at)) {
        if (among(code, at, "? = , | ^ & += -= *= /= %= &= |= ^= <<= >>= >>")) return false;
        comparisons += among(code, at, "== != <= >= && || true false");
        angles += among(code, at, "< >");
    }
    return angles == 1 || (comparisons > 0 && angles == 0); /* two angles may hold template arguments */
}

/* As an int, 0.5f and 1ULL << 32 are false. */
static void keepVoteTypes(Converter *converter, int name) {
    const Code *code = converter->code;
    if (!among(code, name, "__ballot __ballot_sync __any __any_sync __all __all_sync")) return;
    const int close = across(code, name + 1);
    const int first = rolesAt(code, name) & ROLE_TAKES_MASK ? findNext(code, name + 2, ",") + 1 : name + 2;
    if (first > close) obstruct(converter, name, "has arguments that cannot be told apart");
    if (!isComparison(code, (Range){first, close})) surround(converter, (Range){first, close}, "int(", ")");

    const bool isOnlyTested =
        is(code, name - 1, "!") || (among(code, name - 2, "if while") && is(code, close + 1, ")"));
    if (!(rolesAt(code, name) & ROLE_GIVES_MASK) && !isOnlyTested)
        surround(converter, (Range){name, close + 1}, "int(", ")");
}

static void narrowToWarp(Converter *converter, int name, int row) {
    const Code *code = converter->code;
    Rewrite *rewrite = &converter->rewrite;
    Range arguments[MAX_ARGUMENTS];
    const int close = across(code, name + 1), count = argumentsAt(code, name + 1, arguments);
    const Range mask = arguments[0];
    /* Commas in template arguments, or a macro's, would upset the count. */
    for (int at = name + 2; at < close; at = stepOver(code, at))
        if (is(code, at, "__VA_ARGS__") ||
            (rolesAt(code, name) & ROLE_SHUFFLE && is(code, at, "<") && acrossAngles(code, at) > at &&
             findNext(code, at, ",") < acrossAngles(code, at)))
            obstruct(converter, name, "has arguments that cannot be told apart");
    insertBefore(rewrite, name, "%s", calls[row].before);
    insertAfter(rewrite, close, "%s", calls[row].after);
    if (rolesAt(code, name) & ROLE_SHUFFLE && count == shuffleOperand(code, name) + 1)
        replaceToken(rewrite, close, ", 32)");
    if (rolesAt(code, name) & ROLE_SHUFFLE) wrapDistance(converter, name, arguments[shuffleOperand(code, name)]);
    if (!(rolesAt(code, name) & ROLE_TAKES_MASK)) return;
    if (count == 0) {
        insertAfter(rewrite, name + 1, "0xffffffffULL << " HALF);
    } else if (mask.end - mask.first == 1 && tokenAt(code, mask.first).kind == TOKEN_NUMBER &&
               evaluate(code, mask).number == UINT32_MAX) {
        replaceToken(rewrite, mask.first, "0xffffffffULL << " HALF);
    } else {
        surround(converter, mask, "ambiLaneMask(uint32_t(", ")) << " HALF);
    }
}

bool convertWarpCall(Converter *converter, int at) {
    const Code *code = converter->code;
    const Word *word = wordAt(code, at);
    for (int row = 0; row < (int)G_N_ELEMENTS(calls) && rolesAt(code, at); row++) {
        if (!is(code, at, calls[row].vendors)) continue;
        const bool isCuda = code->file->dialect == DIALECT_CUDA;
        if (callAt(code, at) != at + 1 || word->meaning || word->isDeclaration || is(code, at - 1, "::") ||
            (isCuda && !calls[row].before)) {
            obstruct(converter, at, "has no native form here");
            return true;
        }
        replaceToken(&converter->rewrite, at, "%s", calls[row].ours);
        keepVoteTypes(converter, at);
        if (isCuda) narrowToWarp(converter, at, row);
        return true;
    }
    return false;
}
