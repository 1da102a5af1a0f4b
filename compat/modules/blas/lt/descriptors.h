/* What cuBLASLt's descriptors hold. Each field has the size of its attribute. */
#pragma once

#include <stdbool.h>

#include <ambi/dialect/blas_lt.h>

/* The type of a bias or of an auxiliary matrix that nobody has set: it is D's. */
enum { TYPE_OF_RESULT = -1 };

struct ambiLtLayout {
    uint32_t type;
    int32_t order, batches;
    uint64_t rows, columns;
    int64_t pitch, batchStride;
};

struct ambiLtMatmul {
    int32_t compute, scaleType, pointerMode, transA, transB;
    uint32_t epilogue;
    void *bias, *aux; /* the first also receives the bias's gradient */
    int64_t biasStride, auxPitch, auxStride;
    int32_t biasType, auxType;
    bool isCublasLt; /* and not hipBLASLt */
};

struct ambiLtPreference {
    uint64_t workspaceBytes;
    uint32_t alignments[4];
};
