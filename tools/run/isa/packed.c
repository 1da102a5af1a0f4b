/* Packed instructions, which do an operation on two halves of a register or two registers of a pair, and the
 * mixed-precision ones that share their modifiers. */
#include "lookup.h"
#include "vector.h"

static void runPacked(Wave *wave, const Instruction *instruction) {
    Lanes low, high;
    const uint64_t mask = computeLanes(wave, instruction->parts[0], &low);
    computeLanes(wave, instruction->parts[1], &high);
    const unsigned first = instruction->results[0].first;
    if (instruction->results[0].count == 2) writeLanes(wave, wave->v[first + 1], high.rows[LOW_ROW], mask);
    else
        for (int lane = 0; lane < wave->size; lane++) low.rows[LOW_ROW][lane] |= high.rows[LOW_ROW][lane] << 16;
    writeLanes(wave, wave->v[first], low.rows[LOW_ROW], mask);
}

static Operand partOf(Operand operand, Type type, bool high, bool negated) {
    operand.negated = negated;
    if (operand.kind == CONSTANT) {
        const unsigned bits = isNarrow(type) ? 16 : 32;
        operand = bindConstant(operand, type);
        operand.bits = operand.bits >> (high ? bits : 0) & lowBits(bits);
    } else if (!isNarrow(type)) {
        operand.first += high;
        operand.count = 1;
    } else if (high) {
        operand.fieldBits = operand.fieldShift = 16;
    }
    return operand;
}

/* op_sel and neg_lo choose each source's part and sign for the low result, and op_sel_hi and neg_hi for the high. */
static bool bindParts(Instruction *instruction, Decoding *decoding) {
    Syntax *syntax = &decoding->syntax;
    const Definition *base = findVariant(instruction->definition->base, decoding);
    const unsigned highs[] = {takeBits(syntax, "op_sel", 0), takeBits(syntax, "op_sel_hi", ~0u)};
    const unsigned negations[] = {takeBits(syntax, "neg_lo", 0), takeBits(syntax, "neg_hi", 0)};
    const bool clamp = isReal(base->result) && takeModifier(syntax, "clamp");
    if (syntax->operandCount < 3) return false;
    for (int half = 0; half < 2; half++) {
        Instruction *part = instruction->parts[half] = g_new0(Instruction, 1);
        *part = (Instruction){.definition = base, .clamp = clamp, .outputScale = 1};
        for (int i = 0; i < MAX_SOURCES && base->sources[i] != NONE; i++) {
            const Operand whole = syntax->operands[i + 1 < syntax->operandCount ? i + 1 : 0];
            part->sources[i] = partOf(whole, base->sources[i], highs[half] >> i & 1, negations[half] >> i & 1);
        }
    }
    instruction->results[0] = syntax->operands[0];
    instruction->run = runPacked;
    return true;
}

static void finishParts(Instruction *instruction) {
    const Operand *whole = &instruction->results[0];
    for (int half = 0; half < 2; half++) noteConversions(instruction->parts[half]);
    if (whole->count != 2) return;
    for (int half = 0; half < 2; half++) instruction->parts[half]->results[0] = partOf(*whole, U32, half, false);
    separateParts(instruction);
}

static bool preparePacked(Instruction *instruction, Decoding *decoding) {
    if (!bindParts(instruction, decoding)) return false;
    finishParts(instruction);
    return true;
}

/* The low result comes from the first source and the high from the second, each chosen by op_sel. */
static bool preparePackedMove(Instruction *instruction, Decoding *decoding) {
    if (!bindParts(instruction, decoding)) return false;
    const bool high = takeBits(&decoding->syntax, "op_sel", 0) >> 1 & 1;
    instruction->parts[1]->sources[0] = partOf(decoding->syntax.operands[2], U32, high, false);
    finishParts(instruction);
    return true;
}

enum { MIX_SOURCES = 3, MIX_TO_FLOAT = 0, MIX_TO_LOW_HALF, MIX_TO_HIGH_HALF };

/* `control` has a bit for each source that is a half. */
static void runMixed(Wave *wave, const Instruction *instruction) {
    Lanes spares[MIX_SOURCES], result;
    float values[MIX_SOURCES][MAX_LANES];
    for (int i = 0; i < MIX_SOURCES; i++) {
        const bool isHalf = instruction->control >> i & 1;
        const uint32_t *bits = fetch(wave, &instruction->sources[i], isHalf ? F16 : F32, &spares[i]);
        if (!isHalf) memcpy(values[i], bits, sizeof(Row));
        for (int lane = 0; isHalf && lane < MAX_LANES; lane++) values[i][lane] = fromHalf(bits[lane]);
    }
    const bool narrows = instruction->definition->variant != MIX_TO_FLOAT, clamp = instruction->clamp;
    for (int lane = 0; lane < MAX_LANES; lane++) {
        float value = fmaf(values[0][lane], values[1][lane], values[2][lane]);
        if (clamp) value = value > 0 ? LEAST(value, 1) : 0;
        result.rows[LOW_ROW][lane] = narrows ? bitsF16(value) : bitsF32(value);
    }
    commit(wave, &instruction->results[0], REST_KEPT, &result, activeLanes(wave));
}

/* Here op_sel_hi says which sources are halves, and op_sel which half. */
static bool prepareMixed(Instruction *instruction, Decoding *decoding) {
    Syntax *syntax = &decoding->syntax;
    if (syntax->operandCount != 1 + MIX_SOURCES) return false;
    instruction->control = takeBits(syntax, "op_sel_hi", 0);
    const unsigned highs = takeBits(syntax, "op_sel", 0) & instruction->control;
    for (int i = 0; i < MIX_SOURCES; i++) {
        instruction->sources[i] = bindConstant(syntax->operands[i + 1], instruction->control >> i & 1 ? F16 : F32);
        if (highs >> i & 1) instruction->sources[i].fieldBits = instruction->sources[i].fieldShift = 16;
    }
    instruction->results[0] = syntax->operands[0];
    if (instruction->definition->variant != MIX_TO_FLOAT) instruction->results[0].fieldBits = 16;
    if (instruction->definition->variant == MIX_TO_HIGH_HALF) instruction->results[0].fieldShift = 16;
    instruction->clamp = takeModifier(syntax, "clamp") != NULL;
    instruction->run = runMixed;
    return true;
}

#define PACKED(operation)                                                                                              \
    { "v_pk_" #operation, CLASS_VECTOR, preparePacked, .base = "v_" #operation }

static const Definition definitions[] = {
    PACKED(add_u16),
    PACKED(add_i16),
    PACKED(sub_u16),
    PACKED(sub_i16),
    PACKED(mul_lo_u16),
    PACKED(mad_u16),
    PACKED(mad_i16),
    PACKED(min_u16),
    PACKED(min_i16),
    PACKED(max_u16),
    PACKED(max_i16),
    PACKED(lshlrev_b16),
    PACKED(lshrrev_b16),
    PACKED(ashrrev_i16),
    PACKED(add_f16),
    PACKED(mul_f16),
    PACKED(fma_f16),
    PACKED(min_f16),
    PACKED(max_f16),
    PACKED(minimum_f16),
    PACKED(maximum_f16),
    PACKED(minimum3_f16),
    PACKED(maximum3_f16),
    PACKED(add_f32),
    PACKED(mul_f32),
    PACKED(fma_f32),
    {"v_pk_mov_b32", CLASS_VECTOR, preparePackedMove, .base = "v_mov_b32"},
    {"v_fma_mix_f32", CLASS_VECTOR, prepareMixed, .variant = MIX_TO_FLOAT},
    {"v_fma_mixlo_f16", CLASS_VECTOR, prepareMixed, .variant = MIX_TO_LOW_HALF},
    {"v_fma_mixhi_f16", CLASS_VECTOR, prepareMixed, .variant = MIX_TO_HIGH_HALF},
};

FAMILY(packedFamily, definitions);
