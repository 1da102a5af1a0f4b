/* Data-parallel primitives: modifiers that make a vector instruction read its first source from another lane. A row
 * is 16 lanes, and a bank is 4 lanes of each row. */
#include "vector.h"

enum { ROW = 16, BANK = 4, NO_LANE = -1 };

typedef enum {
    QUAD_PERM,
    DPP8,
    ROW_SHL,
    ROW_SHR,
    ROW_ROR,
    WAVE_SHL,
    WAVE_SHR,
    WAVE_ROL,
    WAVE_ROR,
    ROW_MIRROR,
    ROW_HALF_MIRROR,
    ROW_BCAST,
    ROW_SHARE,
    ROW_NEWBCAST,
    ROW_XMASK,
    PATTERNS
} Pattern;

static const char *const patternNames[PATTERNS] = {
    "quad_perm", "dpp8",       "row_shl",         "row_shr",   "row_ror",   "wave_shl",     "wave_shr", "wave_rol",
    "wave_ror",  "row_mirror", "row_half_mirror", "row_bcast", "row_share", "row_newbcast", "row_xmask"};

static int sourceLane(Pattern pattern, int amount, const int list[MAX_LIST], int lane) {
    const int row = lane & -ROW, place = lane % ROW;
    switch (pattern) {
    case QUAD_PERM: return (lane & -4) + list[lane % 4] % 4;
    case DPP8: return (lane & -8) + list[lane % 8] % 8;
    case ROW_SHL: return place + amount < ROW ? lane + amount : NO_LANE;
    case ROW_SHR: return place >= amount ? lane - amount : NO_LANE;
    case ROW_ROR: return row + (place + ROW - amount) % ROW;
    case WAVE_SHL: return lane + 1 < MAX_LANES ? lane + 1 : NO_LANE;
    case WAVE_SHR: return lane - 1;
    case WAVE_ROL: return (lane + 1) % MAX_LANES;
    case WAVE_ROR: return (lane + MAX_LANES - 1) % MAX_LANES;
    case ROW_MIRROR: return lane ^ (ROW - 1);
    case ROW_HALF_MIRROR: return lane ^ (ROW / 2 - 1);
    case ROW_BCAST: return (lane & -(amount + 1)) - 1; /* the last lane of the previous row, or of the previous half */
    case ROW_SHARE:
    case ROW_NEWBCAST: return row + amount % ROW;
    default: return lane ^ amount % ROW;
    }
}

Dpp *parseDpp(Decoding *decoding) {
    Syntax *syntax = &decoding->syntax;
    Pattern pattern = 0;
    while (pattern < PATTERNS && !takeModifier(syntax, patternNames[pattern])) pattern++;
    if (pattern == PATTERNS) return NULL;

    int list[MAX_LIST] = {0};
    takeList(syntax, patternNames[pattern], list);
    const int amount = takeNumber(syntax, patternNames[pattern], 0);
    const int rows = takeNumber(syntax, "row_mask", 0xf), banks = takeNumber(syntax, "bank_mask", 0xf);
    Dpp *dpp = g_new0(Dpp, 1);
    dpp->zeroFill = takeModifier(syntax, "bound_ctrl") || pattern == DPP8;
    dpp->readsInactive = takeNumber(syntax, "fi", 0);
    for (int lane = 0; lane < decoding->waveSize; lane++) {
        dpp->from[lane] = (int8_t)sourceLane(pattern, amount, list, lane);
        dpp->enabled |= (uint64_t)(rows >> lane / ROW & banks >> lane % ROW / BANK & 1) << lane;
    }
    return dpp;
}

uint64_t gatherDpp(const Wave *wave, const Instruction *instruction, Lanes *lanes) {
    const Dpp *dpp = instruction->dpp;
    const Operand *source = &instruction->sources[0];
    const Type type = instruction->definition->sources[0];
    const uint64_t readable = dpp->readsInactive ? wave->allLanes : activeLanes(wave);
    uint64_t mask = activeLanes(wave) & dpp->enabled;
    for (int lane = 0; lane < wave->size; lane++) {
        const int from = (int)dpp->from[lane];
        const bool valid = from != NO_LANE && (readable >> from & 1);
        for (int row = 0; row <= isWide(type); row++)
            lanes->rows[row][lane] = valid ? wave->v[source->first + row][from] : 0;
        if (!valid && !dpp->zeroFill) mask &= ~(1ULL << lane);
    }
    modifyLanes(wave, source, type, lanes);
    return mask;
}
