/* The benchmarks' own kernels: random data, the FP64 reference, and one that does nothing. Any grid will do. */
#pragma once

#include <stdbool.h>

#include <ambi/gemm.h>
#include <ambi/launch.h>

/* A "vector" is a row of A or a column of B. N(0, s) is a normal value whose standard deviation is s. */
typedef enum {
    UNIFORM, /* in [-1, 1] */
    NORMAL,
    POSITIVE,       /* uniform in [0, 1] */
    ROW_SCALED,     /* uniform, with each vector scaled by up to 2^20 either way */
    RELU,           /* of N(0, 1) */
    ORTHOGONAL,     /* the cosine transform's basis, with random signs */
    SOFTMAX,        /* of N(0, 1), along each vector */
    PRODUCT,        /* of two normal values */
    GELU,           /* of N(0, 3) */
    PEAKED_SOFTMAX, /* of N(0, 4) */
    LOG_NORMAL,     /* exp of N(0, 2) */
    GAUSSIAN_KERNEL,
    OUTLIER,  /* normal, with one position along k 10^4 times as large */
    GRADIENT, /* of the cross-entropy: a peaked softmax less a one-hot label */
    WIDE,     /* uniform, with each value scaled by up to 2^50 either way */
    SOME_NAN, /* normal, with a NaN in one vector of eight */
    DISTRIBUTIONS
} Distribution;

typedef struct {
    void *values;
    ambiDataType type;
    Distribution distribution;
    int64_t vectors, k, batch; /* the matrices of a batch follow each other */
    bool contiguousK;
    uint64_t seed;
    double *softmaxSums; /* one for each vector of the batch; NULL if the distribution needs none */
} FillArguments;

AMBI_DECLARE_KERNEL(sumSoftmaxTerms, FillArguments); /* writes softmaxSums, which fillRandom reads */
AMBI_DECLARE_KERNEL(fillRandom, FillArguments);

typedef struct {
    int64_t matrix, row, column;
} Place;

/* A dot product's terms are summed in slices, so that a long k keeps many threads busy. */
enum { SLICE_LENGTH = 1024 };

enum { SCALE_BLOCK = 128 };

typedef struct {
    double sum, lost; /* the sum, and what its rounding has lost */
    double magnitude; /* the sum of |a| |b| */
} SliceSum;

typedef struct {
    ambiGemmDesc desc; /* row-major; its scales spell out their strides */
    const void *a, *b;
    const Place *places;
    int64_t placeCount, sliceCount;
    SliceSum *sums; /* sliceCount for each place */
} ReferenceArguments;

AMBI_DECLARE_KERNEL(sumSlices, ReferenceArguments);

typedef struct {
    const void *values;
    ambiDataType type;
    int64_t matrixStride, rowStride;
    const Place *places;
    int64_t placeCount;
    double *gathered;
} GatherArguments;

AMBI_DECLARE_KERNEL(gatherValues, GatherArguments);

AMBI_DECLARE_KERNEL(doNothing, int);
