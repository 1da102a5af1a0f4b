#include "data.h"

enum { BLOCK_THREADS = 128, MOST_BLOCKS = 2048 };

const char *const distributionNames[DISTRIBUTIONS] = {
    [UNIFORM] = "uniform",
    [NORMAL] = "normal",
    [POSITIVE] = "positive",
    [ROW_SCALED] = "row-scaled",
    [RELU] = "relu",
    [ORTHOGONAL] = "orthogonal",
    [SOFTMAX] = "softmax",
    [PRODUCT] = "product",
    [GELU] = "gelu",
    [PEAKED_SOFTMAX] = "peaked-softmax",
    [LOG_NORMAL] = "log-normal",
    [GAUSSIAN_KERNEL] = "gaussian-kernel",
    [OUTLIER] = "outlier",
    [GRADIENT] = "gradient",
    [WIDE] = "wide",
    [SOME_NAN] = "nan",
};

void *allocateOnDevice(double count, size_t elementBytes) {
    const double bytes = count * (double)elementBytes;
    void *values = NULL;
    AMBI_CHECK(ambiMalloc(&values, bytes < (double)SIZE_MAX ? (size_t)bytes : SIZE_MAX));
    return values;
}

dim3 gridFor(int64_t count) {
    const int64_t blocks = (count + BLOCK_THREADS - 1) / BLOCK_THREADS;
    return ambiDim3(blocks < MOST_BLOCKS ? (unsigned)blocks : MOST_BLOCKS, 1, 1);
}

dim3 blockForAny(void) { return ambiDim3(BLOCK_THREADS, 1, 1); }

void fillMatrices(FillArguments fill, ambiStream_t stream) {
    const int64_t vectors = fill.batch * fill.vectors;
    if (fill.distribution == SOFTMAX || fill.distribution == PEAKED_SOFTMAX || fill.distribution == GRADIENT) {
        fill.softmaxSums = allocateOnDevice((double)vectors, sizeof(double));
        AMBI_CHECK(sumSoftmaxTerms_launch(gridFor(vectors), blockForAny(), 0, stream, fill));
    }
    AMBI_CHECK(fillRandom_launch(gridFor(vectors * fill.k), blockForAny(), 0, stream, fill));
    AMBI_CHECK(ambiStreamSynchronize(stream));
    AMBI_CHECK(ambiFree(fill.softmaxSums));
}
