/* The benchmarks' own kernels: random data, the FP64 reference, and one that does nothing. */
#pragma once

#include <stdbool.h>

#include <ambi/gemm.h>
#include <ambi/launch.h>

typedef struct {
    void *values;
    ambiDataType type;
    int64_t count;
    uint64_t seed;
} FillArguments;

/* Uniform in [-1, 1]. Any grid will do. */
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
