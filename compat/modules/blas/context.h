/* What the common BLAS code needs from a back end's library. */
#pragma once

#include <stdbool.h>

#include <ambi/dialect/blas.h>

struct ambiBlasContext {
    void *vendor; /* the library's own handle */
    ambiStream_t stream;
    ambiBlasPointerMode_t pointerMode;
    ambiBlasMath_t mathMode;
};

ambiBlasStatus_t ambiBackendBlasOpen(ambiBlasHandle_t handle);
ambiBlasStatus_t ambiBackendBlasClose(ambiBlasHandle_t handle);
/* Gives the library the handle's stream and modes. */
ambiBlasStatus_t ambiBackendBlasConfigure(ambiBlasHandle_t handle);

/* A product of any types. In a listed batch, a, b and c are lists of pointers. */
typedef struct {
    ambiBlasOperation_t transA, transB;
    int m, n, k, lda, ldb, ldc, batches;
    const void *alpha, *beta, *a, *b, *c;
    long long strideA, strideB, strideC;
    bool listed;
    ambiLibraryType input, output;
    ambiBlasComputeType_t compute;
} ambiBlasProduct;

ambiBlasStatus_t ambiBackendBlasMultiply(ambiBlasHandle_t handle, const ambiBlasProduct *product);

#define AMBI_BLAS_REQUIRE_HANDLE()                                                                                     \
    if (!handle) return AMBI_BLAS_STATUS_NOT_INITIALIZED
