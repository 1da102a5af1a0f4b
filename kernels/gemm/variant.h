/* What the C side of GEMM knows of a kernel. By here every product is row-major. */
#pragma once

#include <stdbool.h>

#include <ambi/gemm.h>
#include <ambi/launch.h>

/* A is m lines of k values, and B is n lines of k values. */
typedef struct {
    const float *values;
    int64_t pitch; /* between lines if k is contiguous, and between values of k if it is not */
} ambiGemmOperand;

typedef struct {
    ambiGemmOperand a, b;
    float *c;
    int64_t ldc, m, n, k;
    int64_t partDepth, partStride; /* the grid's y splits K; part y writes at c + y * partStride */
    unsigned tilesM, tilesN;
    float alpha, beta;
} ambiGemmArguments;

typedef struct {
    ambiGemmVariant about;
    int blocksPerUnit;
    float speed; /* share of the FMA peak in a long K loop on a full card */
    size_t sharedBytes;
    /* By: k is contiguous in A; k is contiguous in B; all three matrices allow 16-byte accesses. */
    ambiKernel kernels[2][2][2];
} ambiGemmKernels;

static inline const ambiGemmKernels *ambiKernelsOf(const ambiGemmVariant *variant) {
    return (const ambiGemmKernels *)variant;
}
