/* The benchmarks' own kernels: random data, the FP64 reference, and one that does nothing. */
#pragma once

#include <stdbool.h>

#include <ambi/gemm.h>
#include <ambi/launch.h>

typedef enum {
    UNIFORM, /* in [-1, 1] */
    NORMAL,
    POSITIVE,   /* uniform in [0, 1] */
    ROW_SCALED, /* uniform, with each row of A and column of B scaled by up to 2^20 either way */
} Distribution;

typedef struct {
    void *values;
    ambiDataType type;
    Distribution distribution;
    int64_t lines, k; /* A's rows or B's columns */
    bool contiguousK;
    uint64_t seed;
} FillArguments;

/* Any grid will do. */
AMBI_DECLARE_KERNEL(fillRandom, FillArguments);

/* Samples C's rows, spread evenly from the first to the last; the grid's y is the sample. */
typedef struct {
    ambiGemmDesc desc; /* row-major, alpha 1, beta 0 */
    const void *a, *b, *c;
    double *samples;
    bool multiplies; /* A B in FP64 with compensated sums, instead of C's own values */
} SampleArguments;

AMBI_DECLARE_KERNEL(sampleRows, SampleArguments);

AMBI_DECLARE_KERNEL(doNothing, int);
