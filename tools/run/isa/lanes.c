/* Instructions that move values between lanes, or between registers chosen at run time. */
#include "operands.h"

enum { ROW = 16, FETCHES_INACTIVE = 1, ZERO_FILLS = 2 }; /* the latter are a permlane's op_sel bits */

static const uint32_t *sourceRow(const Wave *wave, const Instruction *instruction, int index) {
    return wave->v[instruction->sources[index].first];
}

static uint32_t *resultRow(Wave *wave, const Instruction *instruction) {
    return wave->v[instruction->results[0].first];
}

static unsigned chosenLane(const Wave *wave, const Instruction *instruction) {
    return readScalar(wave, &instruction->sources[1]) & (wave->size - 1);
}

static void readFirstLane(Wave *wave, const Instruction *instruction) {
    const int lane = activeLanes(wave) ? __builtin_ctzll(activeLanes(wave)) : 0;
    writeScalar(wave, &instruction->results[0], sourceRow(wave, instruction, 0)[lane]);
}

static void readLane(Wave *wave, const Instruction *instruction) {
    writeScalar(wave, &instruction->results[0], sourceRow(wave, instruction, 0)[chosenLane(wave, instruction)]);
}

static void writeLane(Wave *wave, const Instruction *instruction) {
    resultRow(wave, instruction)[chosenLane(wave, instruction)] = (uint32_t)readScalar(wave, &instruction->sources[0]);
}

static void swapRegisters(Wave *wave, const Instruction *instruction) {
    const Operand *first = &instruction->results[0], *second = &instruction->sources[0];
    Lanes fromFirst, fromSecond;
    fetchConverted(wave, first, U32, &fromFirst);
    fetchConverted(wave, second, U32, &fromSecond);
    commit(wave, first, REST_KEPT, &fromSecond, activeLanes(wave));
    commit(wave, second, REST_KEPT, &fromFirst, activeLanes(wave));
}

/* Each lane of a row has four bits of a 64-bit selector. The variant is the distance to the row that it reads. */
static void permuteInRows(Wave *wave, const Instruction *instruction) {
    const uint64_t selectors =
        readU64(readScalar(wave, &instruction->sources[1]), (uint32_t)readScalar(wave, &instruction->sources[2]));
    const uint64_t readable = instruction->control & FETCHES_INACTIVE ? wave->allLanes : activeLanes(wave);
    uint64_t mask = activeLanes(wave);
    Row values = {0};
    EACH_LANE (lane, activeLanes(wave)) {
        const uint64_t from = ((lane & -ROW) ^ instruction->definition->variant) + (selectors >> lane % ROW * 4 & 0xf);
        if (readable >> from & 1) values[lane] = sourceRow(wave, instruction, 0)[from];
        else if (!(instruction->control & ZERO_FILLS)) mask &= ~(1ULL << lane);
    }
    writeLanes(wave, resultRow(wave, instruction), values, mask);
}

static void swapHalves(Wave *wave, const Instruction *instruction) {
    if (wave->size < MAX_LANES) return; /* which the ISA defines as doing nothing */
    Row values;
    for (int lane = 0; lane < MAX_LANES; lane++) values[lane] = sourceRow(wave, instruction, 0)[lane ^ HALF_WAVE];
    writeLanes(wave, resultRow(wave, instruction), values, activeLanes(wave));
}

/* The odd groups of the first register change places with the even groups of the second. The variant is their size. */
static void swapGroups(Wave *wave, const Instruction *instruction) {
    const unsigned group = instruction->definition->variant;
    if (activeLanes(wave) != wave->allLanes) stopWave(wave, "this swap is supported only with every lane active");
    uint32_t *first = resultRow(wave, instruction), *second = wave->v[instruction->sources[0].first];
    for (unsigned lane = 0; lane < MAX_LANES; lane++) {
        if (lane & group) continue;
        const uint32_t kept = second[lane];
        second[lane] = first[lane + group];
        first[lane + group] = kept;
    }
}

/* The next three go through the LDS crossbar, so they are waited for as LDS loads are. An inactive lane gives 0. */
static void deliver(Wave *wave, const Instruction *instruction, const uint32_t *values) {
    writeLanes(wave, resultRow(wave, instruction), values, activeLanes(wave));
    issue(wave, COUNTER_LDS, instruction, true);
}

/* The address is in bytes, and wraps. RDNA3 keeps to each half of a 64-lane wave. */
static unsigned addressedLane(const Wave *wave, const Instruction *instruction, unsigned lane) {
    const unsigned span = targetOf(wave)->generation == RDNA3 ? HALF_WAVE : wave->size;
    return (lane & -span) + (sourceRow(wave, instruction, 0)[lane] + instruction->offsets[0]) / 4 % span;
}

static void permuteBackward(Wave *wave, const Instruction *instruction) {
    const uint64_t active = activeLanes(wave);
    Row values = {0};
    EACH_LANE (lane, active) {
        const unsigned from = addressedLane(wave, instruction, lane);
        if (active >> from & 1) values[lane] = sourceRow(wave, instruction, 1)[from];
    }
    deliver(wave, instruction, values);
}

/* Of several lanes that send to one, the highest wins. */
static void permuteForward(Wave *wave, const Instruction *instruction) {
    Row values = {0};
    EACH_LANE (lane, activeLanes(wave))
        values[addressedLane(wave, instruction, lane)] = sourceRow(wave, instruction, 1)[lane];
    deliver(wave, instruction, values);
}

enum { SWIZZLE_QUAD = 0x8000, SWIZZLE_ROTATE = 0xc000, SWIZZLE_FFT = 0xe000, SWIZZLE_ROTATES_RIGHT = 1 << 10 };

/* Within 32 lanes. The pattern has fields of five bits. */
static unsigned swizzledLane(unsigned pattern, unsigned lane) {
    const unsigned first = pattern & 31, second = pattern >> 5 & 31, third = pattern >> 10 & 31;
    if (pattern >= SWIZZLE_ROTATE) {
        const unsigned rotated = pattern & SWIZZLE_ROTATES_RIGHT ? lane - second : lane + second;
        return (lane & first) | (rotated & ~first & 31);
    }
    if (pattern >= SWIZZLE_QUAD) return (lane & ~3u) + (pattern >> 2 * (lane & 3) & 3);
    return ((lane & first) | second) ^ third;
}

static void swizzle(Wave *wave, const Instruction *instruction) {
    const uint64_t active = activeLanes(wave);
    Row values = {0};
    EACH_LANE (lane, active) {
        const unsigned from = (lane & HALF_WAVE) + swizzledLane(instruction->offsets[0], lane % HALF_WAVE);
        if (active >> from & 1) values[lane] = sourceRow(wave, instruction, 0)[from];
    }
    deliver(wave, instruction, values);
}

enum { RELATIVE_SOURCE = 1, RELATIVE_RESULT = 2 };

/* M0 is added to a register's number. One past the end stands for the first, as on a card. */
static Operand relative(const Wave *wave, Operand operand, bool applies) {
    const uint64_t first = (uint64_t)operand.first + (applies ? wave->s[M0] : 0);
    operand.first = first + operand.count <= (operand.kind == SCALAR ? VCC : FIRST_AGPR) || !applies ? first : 0;
    return operand;
}

static void moveRelative(Wave *wave, const Instruction *instruction) {
    const Operand from = relative(wave, instruction->sources[0], instruction->definition->variant & RELATIVE_SOURCE);
    const Operand to = relative(wave, instruction->results[0], instruction->definition->variant & RELATIVE_RESULT);
    Lanes values;
    if (to.kind == VECTOR)
        writeLanes(wave, wave->v[to.first], fetchConverted(wave, &from, U32, &values), activeLanes(wave));
    else writeScalar(wave, &to, readScalar(wave, &from));
}

static bool prepareMove(Instruction *instruction, Decoding *decoding) {
    Syntax *syntax = &decoding->syntax;
    if (syntax->operandCount < 2 || syntax->operandCount > 1 + MAX_SOURCES) return false;
    instruction->results[0] = syntax->operands[0];
    const Type type = syntax->operands[0].count > 1 ? U64 : U32;
    for (int i = 1; i < syntax->operandCount; i++)
        instruction->sources[i - 1] = bindConstant(syntax->operands[i], type);
    instruction->run = instruction->definition->run;
    if (instruction->run == permuteInRows) instruction->control = takeBits(syntax, "op_sel", 0);
    if (instruction->class != CLASS_LDS) return true;
    takeModifier(syntax, "offset");
    instruction->offsets[0] = decoding->immediate;
    return instruction->run != swizzle || decoding->immediate < SWIZZLE_FFT;
}

#define MOVE(name, class, function, detail)                                                                            \
    { name, CLASS_##class, prepareMove, .variant = (detail), .run = (function) }

static const Definition definitions[] = {
    MOVE("v_readfirstlane_b32", VECTOR, readFirstLane, 0),
    MOVE("v_readlane_b32", VECTOR, readLane, 0),
    MOVE("v_writelane_b32", VECTOR, writeLane, 0),
    MOVE("v_swap_b32", VECTOR, swapRegisters, 0),
    MOVE("v_swap_b16", VECTOR, swapRegisters, 0),
    MOVE("v_permlane16_b32", VECTOR, permuteInRows, 0),
    MOVE("v_permlanex16_b32", VECTOR, permuteInRows, ROW),
    MOVE("v_permlane64_b32", VECTOR, swapHalves, 0),
    MOVE("v_permlane16_swap_b32", VECTOR, swapGroups, ROW),
    MOVE("v_permlane32_swap_b32", VECTOR, swapGroups, HALF_WAVE),
    MOVE("ds_bpermute_b32", LDS, permuteBackward, 0),
    MOVE("ds_permute_b32", LDS, permuteForward, 0),
    MOVE("ds_swizzle_b32", LDS, swizzle, 0),
    MOVE("v_movrels_b32", VECTOR, moveRelative, RELATIVE_SOURCE),
    MOVE("v_movreld_b32", VECTOR, moveRelative, RELATIVE_RESULT),
    MOVE("s_movrels_b32", SCALAR, moveRelative, RELATIVE_SOURCE),
    MOVE("s_movreld_b32", SCALAR, moveRelative, RELATIVE_RESULT),
};

FAMILY(laneFamily, definitions);
