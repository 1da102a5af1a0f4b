/* The device API of cuRAND and hipRAND, as overloads for each generator's state. A dialect's states derive from these.
 * The functions serve the host too. */
#pragma once

#include <ambi/dialect/random/distributions.h>

/* clang-format off */
#define AMBI_RANDOM_STATES(prefix) \
    typedef struct prefix##StateXORWOW : ambiXorwow {} prefix##StateXORWOW_t, prefix##State_t, prefix##State; \
    typedef struct prefix##StatePhilox4_32_10 : ambiPhilox {} prefix##StatePhilox4_32_10_t; \
    typedef struct prefix##StateMRG32k3a : ambiMrg {} prefix##StateMRG32k3a_t;
/* clang-format on */

namespace ambi {

/* What a state's spare value is. */
enum RandomSpare { NoSpare, NormalSpare, LogNormalSpare };

/* Gives the spare value if it is of this kind, and otherwise draws a pair and keeps the second. */
template <class T, class Draw> AMBI_RANDOM_INLINE T oneOfPair(int &held, T &spare, RandomSpare kind, Draw draw) {
    if (held == kind) {
        held = NoSpare;
        return spare;
    }
    const auto pair = draw();
    held = kind;
    spare = pair.y;
    return pair.x;
}

template <class Four, class Pair> AMBI_RANDOM_INLINE Four joinPairs(Pair first, Pair second) {
    return Four{first.x, first.y, second.x, second.y};
}

AMBI_RANDOM_INLINE float2 logNormals(float2 normals, float mean, float deviation) {
    return float2{expf(mean + deviation * normals.x), expf(mean + deviation * normals.y)};
}

AMBI_RANDOM_INLINE double2 logNormals(double2 normals, double mean, double deviation) {
    return double2{exp(mean + deviation * normals.x), exp(mean + deviation * normals.y)};
}

} // namespace ambi

#define AMBI_RANDOM_NORMALS(State, T, Suffix, suffix)                                                                  \
    AMBI_RANDOM_INLINE T##2 ambiRandomNormal2##Suffix(State *state) { return State##Normals##Suffix(state); }          \
    AMBI_RANDOM_INLINE T##2 ambiRandomLogNormal2##Suffix(State *state, T mean, T deviation) {                          \
        return ambi::logNormals(State##Normals##Suffix(state), mean, deviation);                                       \
    }                                                                                                                  \
    AMBI_RANDOM_INLINE T ambiRandomNormal##Suffix(State *state) {                                                      \
        return ambi::oneOfPair(state->boxmuller_flag##suffix, state->boxmuller_extra##suffix, ambi::NormalSpare,       \
                               [=] { return ambiRandomNormal2##Suffix(state); });                                      \
    }                                                                                                                  \
    AMBI_RANDOM_INLINE T ambiRandomLogNormal##Suffix(State *state, T mean, T deviation) {                              \
        return ambi::oneOfPair(state->boxmuller_flag##suffix, state->boxmuller_extra##suffix, ambi::LogNormalSpare,    \
                               [=] { return ambiRandomLogNormal2##Suffix(state, mean, deviation); });                  \
    }

#define AMBI_RANDOM_GENERATOR(State)                                                                                   \
    AMBI_RANDOM_INLINE void ambiRandomInit(unsigned long long seed, unsigned long long subsequence,                    \
                                           unsigned long long offset, State *state) {                                  \
        State own = State##Seeded(seed);                                                                               \
        State##SkipSubsequences(&own, subsequence);                                                                    \
        State##Skip(&own, offset);                                                                                     \
        *state = own;                                                                                                  \
    }                                                                                                                  \
    AMBI_RANDOM_INLINE void skipahead(unsigned long long count, State *state) { State##Skip(state, count); }           \
    AMBI_RANDOM_INLINE unsigned ambiRandomBits(State *state) { return State##Next(state); }                            \
    AMBI_RANDOM_NORMALS(State, float, , )                                                                              \
    AMBI_RANDOM_NORMALS(State, double, Double, _double)

AMBI_RANDOM_GENERATOR(ambiXorwow)
AMBI_RANDOM_GENERATOR(ambiPhilox)
AMBI_RANDOM_GENERATOR(ambiMrg)

/* Only MRG32k3a has a sequence that is longer than its subsequence. */
#define AMBI_RANDOM_SKIP(name, State, Length)                                                                          \
    AMBI_RANDOM_INLINE void name(unsigned long long count, State *state) { State##Skip##Length(state, count); }
AMBI_RANDOM_SKIP(skipahead_sequence, ambiXorwow, Subsequences)
AMBI_RANDOM_SKIP(skipahead_sequence, ambiPhilox, Subsequences)
AMBI_RANDOM_SKIP(skipahead_sequence, ambiMrg, Sequences)
AMBI_RANDOM_SKIP(skipahead_subsequence, ambiXorwow, Subsequences)
AMBI_RANDOM_SKIP(skipahead_subsequence, ambiPhilox, Subsequences)
AMBI_RANDOM_SKIP(skipahead_subsequence, ambiMrg, Subsequences)

AMBI_RANDOM_INLINE float ambiRandomUniform(ambiXorwow *state) { return ambiUniformOfWord(ambiXorwowNext(state)); }
AMBI_RANDOM_INLINE float ambiRandomUniform(ambiPhilox *state) { return ambiUniformOfWord(ambiPhiloxNext(state)); }
AMBI_RANDOM_INLINE float ambiRandomUniform(ambiMrg *state) { return (float)ambiMrgUniform(state); }
AMBI_RANDOM_INLINE double ambiRandomUniformDouble(ambiXorwow *state) { return ambiXorwowUniformDouble(state); }
AMBI_RANDOM_INLINE double ambiRandomUniformDouble(ambiMrg *state) { return ambiMrgUniform(state); }

/* Of one word only, as in cuRAND. */
AMBI_RANDOM_INLINE double ambiRandomUniformDouble(ambiPhilox *state) {
    return (ambiPhiloxNext(state) + 1.0) * AMBI_RANDOM_WORD_STEP;
}

/* Philox's forms for several values. */
AMBI_RANDOM_INLINE uint4 ambiRandomBits4(ambiPhilox *state) { return ambiPhiloxNextFour(state); }
AMBI_RANDOM_INLINE double2 ambiRandomUniform2Double(ambiPhilox *state) { return ambiPhiloxUniformsDouble(state); }

AMBI_RANDOM_INLINE float4 ambiRandomUniform4(ambiPhilox *state) {
    const uint4 words = ambiPhiloxNextFour(state);
    return float4{ambiUniformOfWord(words.x), ambiUniformOfWord(words.y), ambiUniformOfWord(words.z),
                  ambiUniformOfWord(words.w)};
}

AMBI_RANDOM_INLINE double4 ambiRandomUniform4Double(ambiPhilox *state) {
    const double2 first = ambiPhiloxUniformsDouble(state);
    return ambi::joinPairs<double4>(first, ambiPhiloxUniformsDouble(state));
}

AMBI_RANDOM_INLINE float4 ambiRandomNormal4(ambiPhilox *state) {
    const uint4 words = ambiPhiloxNextFour(state);
    return ambi::joinPairs<float4>(ambiNormalsOfWords(words.x, words.y), ambiNormalsOfWords(words.z, words.w));
}

AMBI_RANDOM_INLINE double4 ambiRandomNormal4Double(ambiPhilox *state) {
    const double2 first = ambiPhiloxNormalsDouble(state);
    return ambi::joinPairs<double4>(first, ambiPhiloxNormalsDouble(state));
}

AMBI_RANDOM_INLINE float4 ambiRandomLogNormal4(ambiPhilox *state, float mean, float deviation) {
    const float4 normals = ambiRandomNormal4(state);
    return ambi::joinPairs<float4>(ambi::logNormals(float2{normals.x, normals.y}, mean, deviation),
                                   ambi::logNormals(float2{normals.z, normals.w}, mean, deviation));
}

AMBI_RANDOM_INLINE double4 ambiRandomLogNormal4Double(ambiPhilox *state, double mean, double deviation) {
    const double2 first = ambiRandomLogNormal2Double(state, mean, deviation);
    return ambi::joinPairs<double4>(first, ambiRandomLogNormal2Double(state, mean, deviation));
}
