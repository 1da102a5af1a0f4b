/* Comparisons, vector and scalar. Each type has one operation, which says how its sources relate; the mnemonic's
 * condition says which relations make the result true. */
#include "scalar.h"
#include "vector.h"

#define RELATION(a, b) ((a) < (b) ? LESS : (a) == (b) ? EQUAL : (a) > (b) ? GREATER : UNORDERED)

/* Bits of v_cmp_class's mask. The positive classes mirror the negative ones. */
enum { SIGNALING_NAN, QUIET_NAN, MINUS_INFINITY, MINUS_NORMAL, MINUS_SUBNORMAL, MINUS_ZERO, PLUS_INFINITY = 9 };

static inline unsigned isInClass(uint64_t bits, unsigned width, unsigned fractionBits, uint32_t classes) {
    const uint64_t magnitude = bits & lowBits(width - 1), infinity = lowBits(width - 1) & ~lowBits(fractionBits);
    unsigned class = magnitude == infinity       ? MINUS_INFINITY
                     : magnitude >> fractionBits ? MINUS_NORMAL
                     : magnitude                 ? MINUS_SUBNORMAL
                                                 : MINUS_ZERO;
    if (!(bits >> (width - 1) & 1)) class = MINUS_INFINITY + PLUS_INFINITY - class;
    if (magnitude > infinity) class = bits >> (fractionBits - 1) & 1 ? QUIET_NAN : SIGNALING_NAN;
    return classes >> class & 1 ? EQUAL : UNORDERED;
}

/* These read their source's bits, so that a signaling NaN stays one and a subnormal is never flushed. */
LANE_FUNCTION(v_cmp_class_f16, U32, (U16, U16), isInClass(a, 16, 10, b), false, 0)
LANE_FUNCTION(v_cmp_class_f32, U32, (U32, U32), isInClass(a, 32, 23, b), false, 0)
LANE_FUNCTION(v_cmp_class_f64, U32, (U64, U32), isInClass(a, 64, 52, b), false, 0)

// clang-format off
#define VECTOR_TYPES(ROW) \
    ROW(u16, U16) \
    ROW(i16, I16) \
    ROW(f16, F16) \
    ROW(u32, U32) \
    ROW(i32, I32) \
    ROW(f32, F32) \
    ROW(u64, U64) \
    ROW(i64, I64) \
    ROW(f64, F64)

/* s_cmpk has a 16-bit immediate. */
#define SCALAR_TYPES(ROW) \
    ROW(s_cmp_u32, U32, U32) \
    ROW(s_cmp_i32, I32, I32) \
    ROW(s_cmp_u64, U64, U64) \
    ROW(s_cmp_f32, F32, F32) \
    ROW(s_cmp_f16, F16, F16) \
    ROW(s_cmpk_u32, U32, U16) \
    ROW(s_cmpk_i32, I32, I16)
// clang-format on

#define VECTOR_FUNCTION(suffix, T) LANE_FUNCTION(v_cmp_##suffix, U32, (T, T), RELATION(a, b), false, 0)
#define SCALAR_RELATION(name, A, B) SCALAR_FUNCTION(name, U32, A, B, RELATION(a, b))
VECTOR_TYPES(VECTOR_FUNCTION)
SCALAR_TYPES(SCALAR_RELATION)

static void runScalarComparison(Wave *wave, const Instruction *instruction) {
    const uint64_t a = readScalar(wave, &instruction->sources[0]), b = readScalar(wave, &instruction->sources[1]);
    wave->s[SCC] = (instruction->definition->scalar(a, b, 0, NULL) & instruction->control) != 0;
}

static bool prepareScalarComparison(Instruction *instruction, Decoding *decoding) {
    if (decoding->syntax.operandCount != 2) return false;
    for (int i = 0; i < 2; i++)
        instruction->sources[i] = bindConstant(decoding->syntax.operands[i], instruction->definition->sources[i]);
    instruction->results[0] = (Operand){.kind = SCALAR, .first = SCC, .count = 1};
    instruction->control = decoding->condition;
    instruction->run = runScalarComparison;
    return true;
}

#define COMPARISON(name, A, B) {#name, CLASS_VECTOR, prepareComparison, U32, {A, B}, 0, .lanes = name},
#define VECTOR_ROW(suffix, T) COMPARISON(v_cmp_##suffix, T, T)
#define SCALAR_ROW(name, A, B) {#name, CLASS_SCALAR, prepareScalarComparison, NONE, {A, B}, 0, .scalar = name},

/* clang-format off */
static const Definition definitions[] = {
    VECTOR_TYPES(VECTOR_ROW)
    SCALAR_TYPES(SCALAR_ROW)
    COMPARISON(v_cmp_class_f16, U16, U16)
    COMPARISON(v_cmp_class_f32, U32, U32)
    COMPARISON(v_cmp_class_f64, U64, U32)
};
/* clang-format on */

FAMILY(comparisonFamily, definitions);
