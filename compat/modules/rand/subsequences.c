#include "subsequences.h"

#include <stdlib.h>

enum { LARGEST_GROUP = 4 };

static size_t countOf(ambiEngine engine, ambiRandOrdering_t ordering) {
    if (engine == AMBI_PHILOX) return 65536;
    return engine == AMBI_MRG && ordering != AMBI_RAND_ORDERING_PSEUDO_LEGACY ? 81920 : 4096;
}

static ambiEngineState seeded(ambiEngine engine, uint64_t seed) {
    switch (engine) {
    case AMBI_XORWOW: return (ambiEngineState){.xorwow = ambiXorwowSeeded(seed)};
    case AMBI_MRG: return (ambiEngineState){.mrg = ambiMrgSeeded(seed)};
    default: return (ambiEngineState){.philox = ambiPhiloxSeeded(seed)};
    }
}

static void skipGroups(ambiEngine engine, ambiEngineState *state, uint64_t groups) {
    switch (engine) {
    case AMBI_XORWOW: ambiXorwowSkip(&state->xorwow, groups); break;
    case AMBI_MRG: ambiMrgSkip(&state->mrg, groups); break;
    default: ambiPhiloxAdvance(&state->philox, 0, groups);
    }
}

static void skipSubsequence(ambiEngine engine, ambiEngineState *state) {
    switch (engine) {
    case AMBI_XORWOW: ambiXorwowSkipSubsequences(&state->xorwow, 1); break;
    case AMBI_MRG: ambiMrgSkipSubsequences(&state->mrg, 1); break;
    default: ambiPhiloxSkipSubsequences(&state->philox, 1);
    }
}

/* Here the offset counts words. */
bool ambiStartSubsequences(ambiSubsequences *subsequences, uint64_t seed, ambiRandOrdering_t ordering) {
    const ambiEngine engine = subsequences->engine;
    const size_t count = countOf(engine, ordering), groupWords = engine == AMBI_PHILOX ? LARGEST_GROUP : 1;
    ambiEngineState *states = aligned_alloc(_Alignof(ambiEngineState), count * sizeof *states);
    if (!states) return false;
    const uint64_t groups = subsequences->offset / groupWords;
    subsequences->states = states;
    subsequences->count = count;
    subsequences->next = groups % count;
    if (subsequences->offset > 0) subsequences->given = subsequences->offset % groupWords; /* as cuRAND does */
    ambiEngineState state = seeded(engine, seed);
    skipGroups(engine, &state, groups / count);
    for (size_t i = 0; i < count; i++) {
        states[i] = state;
        if (i < subsequences->next) skipGroups(engine, &states[i], 1);
        skipSubsequence(engine, &state);
    }
    return true;
}

static bool isNormal(const ambiDistribution *distribution) {
    return distribution->shape == AMBI_NORMAL || distribution->shape == AMBI_LOG_NORMAL;
}

size_t ambiValuesTogether(ambiEngine engine, const ambiDistribution *distribution) {
    return engine != AMBI_PHILOX && isNormal(distribution) ? 2 : 1;
}

/* A double holds a word or a float exactly, so the groups below are all doubles. */
static double2 widened(float2 pair) { return (double2){pair.x, pair.y}; }

static double2 drawFromXorwow(ambiXorwow *state, const ambiDistribution *distribution) {
    if (isNormal(distribution))
        return distribution->isDouble ? ambiXorwowNormalsDouble(state) : widened(ambiXorwowNormals(state));
    if (distribution->isDouble) return (double2){ambiXorwowUniformDouble(state), 0};
    const unsigned word = ambiXorwowNext(state);
    return (double2){distribution->shape == AMBI_BITS ? (double)word : ambiUniformOfWord(word), 0};
}

static double2 drawFromMrg(ambiMrg *state, const ambiDistribution *distribution) {
    if (isNormal(distribution))
        return distribution->isDouble ? ambiMrgNormalsDouble(state) : widened(ambiMrgNormals(state));
    return (double2){distribution->shape == AMBI_BITS ? ambiMrgNext(state) : ambiMrgUniform(state), 0};
}

/* Half of its group. */
static double2 drawFromPhilox(ambiPhilox *state, const ambiDistribution *distribution) {
    if (isNormal(distribution))
        return distribution->isDouble ? ambiPhiloxNormalsDouble(state) : widened(ambiPhiloxNormals(state));
    if (distribution->isDouble) return ambiPhiloxUniformsDouble(state);
    const unsigned first = ambiPhiloxNext(state), second = ambiPhiloxNext(state);
    if (distribution->shape == AMBI_BITS) return (double2){first, second};
    return (double2){ambiUniformOfWord(first), ambiUniformOfWord(second)};
}

/* Returns the group's size. */
static size_t drawGroup(ambiEngine engine, ambiEngineState *state, const ambiDistribution *distribution,
                        double values[LARGEST_GROUP]) {
    const size_t size = engine == AMBI_PHILOX ? LARGEST_GROUP : ambiValuesTogether(engine, distribution);
    for (size_t i = 0; i < size; i += 2) {
        const double2 pair = engine == AMBI_XORWOW ? drawFromXorwow(&state->xorwow, distribution)
                             : engine == AMBI_MRG  ? drawFromMrg(&state->mrg, distribution)
                                                   : drawFromPhilox(&state->philox, distribution);
        values[i] = pair.x;
        values[i + 1] = pair.y;
    }
    return size;
}

static void store(const ambiDistribution *distribution, double value, void *output, size_t index) {
    if (isNormal(distribution)) value = distribution->mean + distribution->deviation * value;
    if (distribution->shape == AMBI_LOG_NORMAL) value = exp(value);
    if (distribution->shape == AMBI_BITS) ((unsigned *)output)[index] = (unsigned)value;
    else if (distribution->isDouble) ((double *)output)[index] = value;
    else ((float *)output)[index] = (float)value;
}

/* A group that a call leaves unfinished is drawn again by the next, which takes the rest of it. */
void ambiDrawValues(ambiSubsequences *subsequences, const ambiDistribution *distribution, void *output, size_t count) {
    for (size_t done = 0; done < count;) {
        ambiEngineState state = subsequences->states[subsequences->next];
        double values[LARGEST_GROUP];
        const size_t size = drawGroup(subsequences->engine, &state, distribution, values);
        while (subsequences->given < size && done < count)
            store(distribution, values[subsequences->given++], output, done++);
        if (subsequences->given < size) return;
        subsequences->given = 0;
        subsequences->offset++;
        subsequences->states[subsequences->next] = state;
        if (++subsequences->next == subsequences->count) subsequences->next = 0;
    }
}
