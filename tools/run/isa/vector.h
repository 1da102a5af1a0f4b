/* What the vector ALU's instructions share: operands, modifiers, the execution mask and the floating-point mode.
 *
 * A family lists its operations in a .def file, and includes that through vector_table.h. A row is
 *     OP(name, result type, (source types), expression of a, b, c and d)
 *     FLAG_OP(name, result type, (source types), expression, the flag's expression)
 * Sources that the text leaves out are VCC for a MASK, and otherwise the destination, as in v_fmac_f32.
 * An integer operation with `clamp` is a row of its own, whose name ends in _clamp. */
#pragma once

#include "operands.h"

enum { WRITES_FLAG = 1 }; /* a variant: the second operand takes a bit from each lane */

bool prepareVector(Instruction *instruction, Decoding *decoding);
bool prepareComparison(Instruction *instruction, Decoding *decoding);
/* Makes a dual-issue instruction of its two prepared parts. */
void joinDual(Instruction *instruction);

/* Applies the instruction's operation to every lane, and returns those that it should write. */
uint64_t computeLanes(const Wave *wave, const Instruction *instruction, Lanes *result);

/* NULL if the instruction has no DPP modifier. */
Dpp *parseDpp(Decoding *decoding);
/* Gathers the first source into `lanes`, and returns the lanes that still take part. */
uint64_t gatherDpp(const Wave *wave, const Instruction *instruction, Lanes *lanes);

#define FIRST_TYPE(a, ...) a
#define SECOND_TYPE(a, b, ...) b
#define THIRD_TYPE(a, b, c, ...) c
#define FOURTH_TYPE(a, b, c, d, ...) d
#define PADDED(...) (__VA_ARGS__, NONE, NONE, NONE, NONE)
#define APPLY(macro, arguments) macro arguments
#define UNWRAP(...) __VA_ARGS__
#define READ_SOURCE(name, from, T) READ_SOURCE_AS(name, from, T)
#define READ_SOURCE_AS(name, from, T)                                                                                  \
    __attribute__((unused)) const Value##T name = read##T(from[lane], from[MAX_LANES + lane])

#define LANE_FUNCTION(name, D, types, expression, writesFlag, flag)                                                    \
    static void name(uint32_t *restrict result, const uint32_t *restrict first, const uint32_t *restrict second,       \
                     const uint32_t *restrict third, const uint32_t *restrict fourth) {                                \
        (void)first, (void)second, (void)third, (void)fourth;                                                          \
        for (int lane = 0; lane < HALF_WAVE; lane++) {                                                                 \
            READ_SOURCE(a, first, APPLY(FIRST_TYPE, PADDED types));                                                    \
            READ_SOURCE(b, second, APPLY(SECOND_TYPE, PADDED types));                                                  \
            READ_SOURCE(c, third, APPLY(THIRD_TYPE, PADDED types));                                                    \
            READ_SOURCE(d, fourth, APPLY(FOURTH_TYPE, PADDED types));                                                  \
            const uint64_t bits = bits##D(expression);                                                                 \
            result[lane] = (uint32_t)bits;                                                                             \
            if (isWide(D)) result[HIGH_ROW * MAX_LANES + lane] = (uint32_t)(bits >> 32);                               \
            if (writesFlag) result[FLAG_ROW * MAX_LANES + lane] = (flag);                                              \
        }                                                                                                              \
    }
