/* MRG32k3a, from L'Ecuyer's "Good parameters and implementations for combined multiple recursive random number
 * generators" (1999): the difference of two recurrences of order 3. A subsequence is 2^76 values long and a sequence
 * 2^127, and a jump is a power of each recurrence's matrix. */
#pragma once

#include "basics.h"

#define AMBI_MRG_FIRST_MODULUS 4294967087u
#define AMBI_MRG_SECOND_MODULUS 4294944443u

typedef struct ambiMrg {
    unsigned s1[3], s2[3]; /* each recurrence's last values, the oldest first */
    AMBI_RANDOM_SPARES;
} ambiMrg;

/* From 1 to the first modulus. */
AMBI_RANDOM_INLINE unsigned ambiMrgStep(ambiMrg *state) {
    const uint64_t m1 = AMBI_MRG_FIRST_MODULUS, m2 = AMBI_MRG_SECOND_MODULUS;
    const unsigned first = (unsigned)((1403580 * (uint64_t)state->s1[1] + 810728 * (m1 - state->s1[0])) % m1);
    const unsigned second = (unsigned)((527612 * (uint64_t)state->s2[2] + 1370589 * (m2 - state->s2[0])) % m2);
    for (int i = 0; i < 2; i++) {
        state->s1[i] = state->s1[i + 1];
        state->s2[i] = state->s2[i + 1];
    }
    state->s1[2] = first;
    state->s2[2] = second;
    return first - second + (first <= second ? AMBI_MRG_FIRST_MODULUS : 0);
}

/* In (0, 1]. */
AMBI_RANDOM_INLINE double ambiMrgUniform(ambiMrg *state) { return ambiMrgStep(state) * 2.3283065498378288e-10; }

/* Stretched over all 32 bits, by cuRAND's factor. That takes the largest value just past them. */
AMBI_RANDOM_INLINE unsigned ambiMrgNext(ambiMrg *state) {
    const unsigned value = ambiMrgStep(state);
    return value == AMBI_MRG_FIRST_MODULUS ? UINT32_MAX : (unsigned)(value * 1.000000048662);
}

typedef struct {
    unsigned columns[3][3];
} ambiMrgMatrix;

/* Each modulus is a constant here, so that no division is left. */
AMBI_RANDOM_INLINE unsigned ambiMrgReduce(uint64_t value, int isSecond) {
    return (unsigned)(isSecond ? value % AMBI_MRG_SECOND_MODULUS : value % AMBI_MRG_FIRST_MODULUS);
}

AMBI_RANDOM_INLINE void ambiMrgMultiply(const ambiMrgMatrix *matrix, unsigned vector[3], int isSecond) {
    unsigned sums[3] = {0};
    for (int column = 0; column < 3; column++)
        for (int row = 0; row < 3; row++)
            sums[row] = ambiMrgReduce((uint64_t)matrix->columns[column][row] * vector[column] + sums[row], isSecond);
    for (int row = 0; row < 3; row++) vector[row] = sums[row];
}

AMBI_RANDOM_INLINE void ambiMrgApplyPower(ambiMrgMatrix matrix, uint64_t power, unsigned vector[3], int isSecond) {
    for (; power; power >>= 1) {
        if (power & 1) ambiMrgMultiply(&matrix, vector, isSecond);
        const ambiMrgMatrix factor = matrix;
        for (int column = 0; power > 1 && column < 3; column++)
            ambiMrgMultiply(&factor, matrix.columns[column], isSecond);
    }
}

AMBI_RANDOM_INLINE void ambiMrgJump(ambiMrg *state, uint64_t count, ambiMrgMatrix first, ambiMrgMatrix second) {
    ambiMrgApplyPower(first, count, state->s1, 0);
    ambiMrgApplyPower(second, count, state->s2, 1);
}

AMBI_RANDOM_INLINE void ambiMrgSkip(ambiMrg *state, uint64_t count) {
    const ambiMrgMatrix first = {{{0, 0, AMBI_MRG_FIRST_MODULUS - 810728}, {1, 0, 1403580}, {0, 1, 0}}};
    const ambiMrgMatrix second = {{{0, 0, AMBI_MRG_SECOND_MODULUS - 1370589}, {1, 0, 0}, {0, 1, 527612}}};
    ambiMrgJump(state, count, first, second);
}

/* The last two matrices, squared 76 times. cuRAND's manual cuts the count so that it stays within a sequence. */
AMBI_RANDOM_INLINE void ambiMrgSkipSubsequences(ambiMrg *state, uint64_t count) {
    count %= (uint64_t)1 << (127 - 76);
    const ambiMrgMatrix first = {
        {{82758667, 3672831523, 3672091415}, {1871391091, 69195019, 3528743235}, {4127413238, 1871391091, 69195019}}};
    const ambiMrgMatrix second = {{{1511326704, 4292754251, 3859662829},
                                   {3759209742, 1511326704, 4292754251},
                                   {1610795712, 3889917532, 3708466080}}};
    ambiMrgJump(state, count, first, second);
}

/* And 127 times. */
AMBI_RANDOM_INLINE void ambiMrgSkipSequences(ambiMrg *state, uint64_t count) {
    const ambiMrgMatrix first = {{{2427906178, 226153695, 1988835001},
                                  {3580155704, 1230515664, 986791581},
                                  {949770784, 3580155704, 1230515664}}};
    const ambiMrgMatrix second = {
        {{1464411153, 32183930, 2824425944}, {277697599, 1464411153, 32183930}, {1610723613, 1022607788, 2093834863}}};
    ambiMrgJump(state, count, first, second);
}

/* A seed of 0 gives L'Ecuyer's starting state. As in cuRAND, the halves of any other multiply its words in turn. */
AMBI_RANDOM_INLINE ambiMrg ambiMrgSeeded(uint64_t seed) {
    const uint64_t start = 12345, factors = seed ? seed ^ 0xaaaaaaaa55555555 : 0x100000001;
    const uint64_t low = start * (unsigned)factors, high = start * (factors >> 32);
    const ambiMrg state = {{ambiMrgReduce(low, 0), ambiMrgReduce(high, 0), ambiMrgReduce(low, 0)},
                           {ambiMrgReduce(high, 1), ambiMrgReduce(low, 1), ambiMrgReduce(high, 1)},
                           0,
                           0,
                           0,
                           0};
    return state;
}
