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

/* Fills in `converted`, once the sources are bound. */
void noteConversions(Instruction *instruction);
/* For an instruction whose two parts each write whole registers: runs them as two, if some order of them allows it. */
void separateParts(Instruction *instruction);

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

/* A result may be a source, but no lane touches another's words. */
#ifdef __clang__
#define INDEPENDENT_LANES /* clang checks as it runs, and warns of a hint that it cannot use */
#else
#define INDEPENDENT_LANES _Pragma("GCC ivdep")
#endif

/* The inner loop has a length that the compiler knows, so it becomes a few vector instructions. */
#define LANE_FUNCTION(name, D, types, expression, writesFlag, flag)                                                    \
    static void name(uint32_t *result, const uint32_t *first, const uint32_t *second, const uint32_t *third,           \
                     const uint32_t *fourth, int lanes) {                                                              \
        (void)first, (void)second, (void)third, (void)fourth;                                                          \
        for (size_t base = 0; base < (size_t)lanes; base += HALF_WAVE) {                                               \
            INDEPENDENT_LANES for (size_t i = 0; i < HALF_WAVE; i++) {                                                 \
                const size_t lane = base + i;                                                                          \
                READ_SOURCE(a, first, APPLY(FIRST_TYPE, PADDED types));                                                \
                READ_SOURCE(b, second, APPLY(SECOND_TYPE, PADDED types));                                              \
                READ_SOURCE(c, third, APPLY(THIRD_TYPE, PADDED types));                                                \
                READ_SOURCE(d, fourth, APPLY(FOURTH_TYPE, PADDED types));                                              \
                const uint64_t bits = bits##D(expression);                                                             \
                result[lane] = (uint32_t)bits;                                                                         \
                if (isWide(D)) result[(size_t)HIGH_ROW * MAX_LANES + lane] = (uint32_t)(bits >> 32);                   \
                if (writesFlag) result[(size_t)FLAG_ROW * MAX_LANES + lane] = (flag);                                  \
            }                                                                                                          \
        }                                                                                                              \
    }
