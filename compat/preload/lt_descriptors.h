/* Reads cuBLASLt's descriptors, which are opaque, through the library that made them. */
#pragma once

#include <stdint.h>

#include "library.h"

typedef struct {
    int32_t type, order, batches;
    int64_t rows, columns, pitch, stride;
} LtLayout;

typedef struct {
    int32_t compute, pointerMode, transA, transB, epilogue;
    void *bias, *aux;
    int64_t biasStride, auxPitch, auxStride;
    int32_t biasType, auxType; /* TYPE_OF_RESULT, or a cudaDataType */
} LtMatmul;

enum { TYPE_OF_RESULT = -1 };

/* False if the library will not tell. */
bool readLayout(LtLayout *layout, Version version, void *descriptor);
bool readMatmul(LtMatmul *matmul, Version version, void *descriptor);

/* Whether every attribute that the structs lack is as in a new descriptor. That covers those that a later cuBLASLt
 * adds. */
bool layoutHasNothingElse(Version version, void *descriptor, int type);
bool matmulHasNothingElse(Version version, void *descriptor, int type);
