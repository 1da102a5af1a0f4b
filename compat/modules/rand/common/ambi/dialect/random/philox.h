/* Philox-4x32-10, from Salmon and others' "Parallel random numbers: as easy as 1, 2, 3" (2011): each value of a 128-bit
 * counter gives four words. The counter's high half is the subsequence, and the key is the seed. */
#pragma once

#include "basics.h"

typedef struct ambiPhilox {
    uint4 ctr, output; /* the counter, and its four words */
    uint2 key;
    unsigned STATE; /* which of them is next */
    AMBI_RANDOM_SPARES;
} ambiPhilox;

AMBI_RANDOM_INLINE uint4 ambiPhiloxWords(uint4 counter, uint2 key) {
    const uint64_t firstMultiplier = 0xd2511f53, secondMultiplier = 0xcd9e8d57;
    const unsigned goldenRatio = 0x9e3779b9, rootOfThree = 0xbb67ae85; /* their fractions */
    for (unsigned round = 0; round < 10; round++) {
        const uint64_t first = firstMultiplier * counter.x, second = secondMultiplier * counter.z;
        counter.x = (unsigned)(second >> 32) ^ counter.y ^ (key.x + round * goldenRatio);
        counter.y = (unsigned)second;
        counter.z = (unsigned)(first >> 32) ^ counter.w ^ (key.y + round * rootOfThree);
        counter.w = (unsigned)first;
    }
    return counter;
}

/* Adds high * 2^64 + low to the counter. */
AMBI_RANDOM_INLINE void ambiPhiloxAdvance(ambiPhilox *state, uint64_t high, uint64_t low) {
    const uint64_t lowSum = ((uint64_t)state->ctr.y << 32 | state->ctr.x) + low;
    const uint64_t highSum = ((uint64_t)state->ctr.w << 32 | state->ctr.z) + high + (lowSum < low);
    state->ctr.x = (unsigned)lowSum;
    state->ctr.y = (unsigned)(lowSum >> 32);
    state->ctr.z = (unsigned)highSum;
    state->ctr.w = (unsigned)(highSum >> 32);
    state->output = ambiPhiloxWords(state->ctr, state->key);
}

AMBI_RANDOM_INLINE unsigned ambiPhiloxNext(ambiPhilox *state) {
    const unsigned place = state->STATE;
    const uint4 words = state->output;
    state->STATE = (place + 1) % 4;
    if (place == 3) ambiPhiloxAdvance(state, 0, 1);
    return place == 0 ? words.x : place == 1 ? words.y : place == 2 ? words.z : words.w;
}

/* The same as four of the last, with one place at which the counter advances. */
AMBI_RANDOM_INLINE uint4 ambiPhiloxNextFour(ambiPhilox *state) {
    uint4 four = state->output;
    ambiPhiloxAdvance(state, 0, 1);
    for (unsigned i = 0; i < state->STATE; i++) {
        four.x = four.y;
        four.y = four.z;
        four.z = four.w;
        four.w = i == 0 ? state->output.x : i == 1 ? state->output.y : state->output.z;
    }
    return four;
}

AMBI_RANDOM_INLINE void ambiPhiloxSkip(ambiPhilox *state, uint64_t count) {
    const unsigned place = state->STATE + (unsigned)(count % 4);
    state->STATE = place % 4;
    ambiPhiloxAdvance(state, 0, count / 4 + place / 4);
}

AMBI_RANDOM_INLINE void ambiPhiloxSkipSubsequences(ambiPhilox *state, uint64_t count) {
    ambiPhiloxAdvance(state, count, 0);
}

AMBI_RANDOM_INLINE ambiPhilox ambiPhiloxSeeded(uint64_t seed) {
    ambiPhilox state = {{0, 0, 0, 0}, {0, 0, 0, 0}, {(unsigned)seed, (unsigned)(seed >> 32)}, 0, 0, 0, 0, 0};
    ambiPhiloxAdvance(&state, 0, 0);
    return state;
}
