/* From the generators' words to uniform values in (0, 1] and to normal ones. Each function takes the words that
 * cuRAND's does, in the same way. The uniform values are then the same bits; the normal ones depend on the maths
 * library too. */
#pragma once

#include "mrg32k3a.h"
#include "philox.h"
#include "xorwow.h"

#define AMBI_RANDOM_TURN 6.283185307179586 /* in radians */
#define AMBI_RANDOM_WORD_STEP (1 / 4294967296.0)
#define AMBI_RANDOM_DOUBLE_STEP (1 / 9007199254740992.0)

/* The middle of one of 2^32 equal intervals, or with two words, of 2^53. */
AMBI_RANDOM_INLINE float ambiUniformOfWord(unsigned word) {
    return (float)word * (float)AMBI_RANDOM_WORD_STEP + (float)(AMBI_RANDOM_WORD_STEP / 2);
}

AMBI_RANDOM_INLINE double ambiUniformOfWords(unsigned first, unsigned second) {
    return (double)((uint64_t)second << (53 - 32) ^ first) * AMBI_RANDOM_DOUBLE_STEP + AMBI_RANDOM_DOUBLE_STEP / 2;
}

/* The Box-Muller transform, of a uniform value and an angle. */
AMBI_RANDOM_INLINE float2 ambiBoxMuller(float uniform, float angle) {
    const float radius = sqrtf(-2 * logf(uniform));
    const float2 pair = {radius * sinf(angle), radius * cosf(angle)};
    return pair;
}

AMBI_RANDOM_INLINE double2 ambiBoxMullerDouble(double uniform, double turns) {
    const double radius = sqrt(-2 * log(uniform));
    const double2 pair = {radius * sin(turns * AMBI_RANDOM_TURN), radius * cos(turns * AMBI_RANDOM_TURN)};
    return pair;
}

AMBI_RANDOM_INLINE float2 ambiNormalsOfWords(unsigned first, unsigned second) {
    const float step = (float)(AMBI_RANDOM_TURN * AMBI_RANDOM_WORD_STEP);
    return ambiBoxMuller(ambiUniformOfWord(first), fmaf((float)second, step, step / 2));
}

AMBI_RANDOM_INLINE double ambiXorwowUniformDouble(ambiXorwow *state) {
    const unsigned first = ambiXorwowNext(state);
    return ambiUniformOfWords(first, ambiXorwowNext(state));
}

AMBI_RANDOM_INLINE float2 ambiXorwowNormals(ambiXorwow *state) {
    const unsigned first = ambiXorwowNext(state);
    return ambiNormalsOfWords(first, ambiXorwowNext(state));
}

AMBI_RANDOM_INLINE double2 ambiXorwowNormalsDouble(ambiXorwow *state) {
    const double uniform = ambiXorwowUniformDouble(state);
    return ambiBoxMullerDouble(uniform, ambiXorwowUniformDouble(state));
}

AMBI_RANDOM_INLINE double2 ambiPhiloxUniformsDouble(ambiPhilox *state) {
    const uint4 words = ambiPhiloxNextFour(state);
    const double2 pair = {ambiUniformOfWords(words.x, words.y), ambiUniformOfWords(words.z, words.w)};
    return pair;
}

AMBI_RANDOM_INLINE float2 ambiPhiloxNormals(ambiPhilox *state) {
    const unsigned first = ambiPhiloxNext(state);
    return ambiNormalsOfWords(first, ambiPhiloxNext(state));
}

AMBI_RANDOM_INLINE double2 ambiPhiloxNormalsDouble(ambiPhilox *state) {
    const double2 uniforms = ambiPhiloxUniformsDouble(state);
    return ambiBoxMullerDouble(uniforms.x, uniforms.y);
}

AMBI_RANDOM_INLINE float2 ambiMrgNormals(ambiMrg *state) {
    const float uniform = (float)ambiMrgUniform(state);
    return ambiBoxMuller(uniform, (float)ambiMrgUniform(state) * (float)AMBI_RANDOM_TURN);
}

AMBI_RANDOM_INLINE double2 ambiMrgNormalsDouble(ambiMrg *state) {
    const double uniform = ambiMrgUniform(state);
    return ambiBoxMullerDouble(uniform, ambiMrgUniform(state));
}
