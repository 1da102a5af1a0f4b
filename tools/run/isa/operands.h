/* Reading and writing the operands of vector instructions, with their modifiers. */
#pragma once

#include "machine/wave.h"

/* A value in each lane, laid out as registers are, and a flag such as a carry. */
enum { LOW_ROW, HIGH_ROW, FLAG_ROW, LANES_ROWS };
typedef struct {
    _Alignas(64) Row rows[LANES_ROWS];
} Lanes;

extern const uint32_t laneBits[HALF_WAVE];

/* Gives a constant the bits that this type reads, and leaves any other operand as it is. */
Operand bindConstant(Operand operand, Type type);
static inline bool isPlain(const Operand *operand) {
    return !operand->negated && !operand->absolute && operand->fieldShift == 0 &&
           (operand->fieldBits == 0 || operand->fieldBits == 32);
}

/* The result is the register itself where it can be, and otherwise `spare`. */
const uint32_t *fetchConverted(const Wave *wave, const Operand *operand, Type type, Lanes *spare);
static inline const uint32_t *fetch(const Wave *wave, const Operand *operand, Type type, Lanes *spare) {
    if (operand->kind == VECTOR && isPlain(operand)) return wave->v[operand->first];
    return fetchConverted(wave, operand, type, spare);
}

/* Applies the operand's field and sign modifiers to values that are already in `lanes`. */
void modifyLanes(const Wave *wave, const Operand *operand, Type type, Lanes *lanes);

void writeLanes(const Wave *wave, uint32_t *restrict to, const uint32_t *restrict from, uint64_t mask);
/* Writes the registers, or the field of one, that the operand names. It may change `lanes`. */
void commit(Wave *wave, const Operand *operand, Rest rest, Lanes *lanes, uint64_t mask);

/* The lanes whose word shares a bit with `bits`. */
uint64_t lanesWith(const Wave *wave, const uint32_t *row, uint32_t bits);
