/* The order of the host API's values. A generator has many subsequences, which take turns to give a group of values:
 * four from Philox, and from the others one, or a pair of normal ones. Each keeps its place from call to call. */
#pragma once

#include <stdbool.h>

#include <ambi/dialect/random.h>
#include <ambi/dialect/random/distributions.h>

typedef enum { AMBI_XORWOW, AMBI_MRG, AMBI_PHILOX } ambiEngine;

typedef union {
    ambiXorwow xorwow;
    ambiMrg mrg;
    ambiPhilox philox;
} ambiEngineState;

typedef struct {
    ambiEngine engine;
    ambiEngineState *states; /* NULL until they are needed */
    size_t count, next;
    uint64_t offset; /* where to start. As in cuRAND, each group that is drawn adds one, however many words it took */
    unsigned given;  /* of Philox's present group, by earlier calls */
} ambiSubsequences;

typedef struct {
    enum { AMBI_BITS, AMBI_UNIFORM, AMBI_NORMAL, AMBI_LOG_NORMAL } shape;
    bool isDouble;
    double mean, deviation;
} ambiDistribution;

/* False if there is no memory. The caller frees the states. */
bool ambiStartSubsequences(ambiSubsequences *subsequences, uint64_t seed, ambiRandOrdering_t ordering);

/* What the count of values must be a multiple of. */
size_t ambiValuesTogether(ambiEngine engine, const ambiDistribution *distribution);
void ambiDrawValues(ambiSubsequences *subsequences, const ambiDistribution *distribution, void *output, size_t count);
