/* Device memory for the benchmarks, and the kinds of random data that fill it. Failures end the program. */
#pragma once

#include "kernels.h"

typedef struct {
    Distribution a, b;
} DataKind;

extern const char *const distributionNames[DISTRIBUTIONS];

/* The counts are doubles so that an absurd product runs out of memory, and does not wrap. */
void *allocateOnDevice(double count, size_t elementBytes);

void fillMatrices(FillArguments fill, ambiStream_t stream);

/* A launch's sizes, for a kernel whose threads stride over `count` items. */
dim3 gridFor(int64_t count);
dim3 blockForAny(void);
