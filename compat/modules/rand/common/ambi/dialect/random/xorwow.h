/* XORWOW, from Marsaglia's "Xorshift RNGs" (2003): a linear recurrence on 160 bits, plus a counter. A subsequence is
 * 2^67 values long. */
#pragma once

#include "basics.h"

enum { ambiXorwowWords = 5, ambiXorwowIncrement = 362437, ambiXorwowSubsequenceLog2 = 67 };

typedef struct ambiXorwow {
    unsigned d, v[ambiXorwowWords];
    AMBI_RANDOM_SPARES;
} ambiXorwow;

AMBI_RANDOM_INLINE void ambiXorwowShift(unsigned v[ambiXorwowWords]) {
    const unsigned oldest = v[0] ^ v[0] >> 2, newest = v[4];
    for (int i = 0; i < ambiXorwowWords - 1; i++) v[i] = v[i + 1];
    v[4] = newest ^ newest << 4 ^ oldest ^ oldest << 1;
}

AMBI_RANDOM_INLINE unsigned ambiXorwowNext(ambiXorwow *state) {
    ambiXorwowShift(state->v);
    state->d += ambiXorwowIncrement;
    return state->v[4] + state->d;
}

enum { ambiXorwowShortestJumpLog2 = 8 }; /* a jump costs 160 steps, so it is quicker to walk a shorter way */

/* Takes 2^log2 steps of the recurrence. They are a polynomial in one step (Haramoto and others, "Efficient jump ahead
 * for F2-linear random number generators", 2008). */
AMBI_RANDOM_INLINE void ambiXorwowJump(unsigned v[ambiXorwowWords], int log2) {
    static const unsigned polynomials[][ambiXorwowWords] = {
#include "xorwow_jumps.def"
    };
    unsigned walker[ambiXorwowWords], sum[ambiXorwowWords] = {0};
    for (int i = 0; i < ambiXorwowWords; i++) walker[i] = v[i];
    for (int word = 0; word < ambiXorwowWords; word++) {
        const unsigned terms = polynomials[log2 - ambiXorwowShortestJumpLog2][word];
        for (int bit = 0; bit < 32; bit++) {
            for (int i = 0; i < ambiXorwowWords; i++) sum[i] ^= walker[i] & (0u - (terms >> bit & 1));
            ambiXorwowShift(walker);
        }
    }
    for (int i = 0; i < ambiXorwowWords; i++) v[i] = sum[i];
}

/* Takes count * 2^log2 steps. */
AMBI_RANDOM_INLINE void ambiXorwowJumpMany(unsigned v[ambiXorwowWords], uint64_t count, int log2) {
    for (; count; count >>= 1, log2++)
        if (count & 1) ambiXorwowJump(v, log2);
}

AMBI_RANDOM_INLINE void ambiXorwowSkip(ambiXorwow *state, uint64_t count) {
    for (unsigned i = count % (1u << ambiXorwowShortestJumpLog2); i > 0; i--) ambiXorwowShift(state->v);
    ambiXorwowJumpMany(state->v, count >> ambiXorwowShortestJumpLog2, ambiXorwowShortestJumpLog2);
    state->d += (unsigned)count * ambiXorwowIncrement;
}

/* The counter goes round a whole number of times. */
AMBI_RANDOM_INLINE void ambiXorwowSkipSubsequences(ambiXorwow *state, uint64_t count) {
    ambiXorwowJumpMany(state->v, count, ambiXorwowSubsequenceLog2);
}

/* The paper's starting state, with each half of the seed scrambled into it by cuRAND's constants. */
AMBI_RANDOM_INLINE ambiXorwow ambiXorwowSeeded(uint64_t seed) {
    const unsigned low = ((unsigned)seed ^ 0xaad26b49u) * 1099087573u;
    const unsigned high = ((unsigned)(seed >> 32) ^ 0xf7dcefddu) * 2591861531u;
    const ambiXorwow state = {6615241u + low + high,
                              {123456789u + low, 362436069u ^ low, 521288629u + high, 88675123u ^ high, 5783321u + low},
                              0,
                              0,
                              0,
                              0};
    return state;
}
