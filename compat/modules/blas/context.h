/* What the common BLAS code needs from a back end's library. */
#pragma once

#include <stdbool.h>

#include <ambi/dialect/blas.h>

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

typedef ambiBlasStatus_t ambiMultiplier(ambiBlasHandle_t handle, const ambiBlasProduct *product);

struct ambiBlasContext {
    ambiMultiplier *multiply;
    /* The back end's two functions below, and its library's own handle. All are NULL until that is opened. */
    ambiBlasStatus_t (*configure)(ambiBlasHandle_t handle), (*close)(ambiBlasHandle_t handle);
    void *vendor;
    ambiStream_t stream;
    ambiBlasPointerMode_t pointerMode;
    ambiBlasMath_t mathMode;
    void *workspace;
    size_t workspaceBytes;
};

ambiBlasStatus_t ambiAllocateBlas(ambiBlasHandle_t *handle, ambiMultiplier *multiply);
/* It does nothing the second time. */
ambiBlasStatus_t ambiOpenBlasLibrary(ambiBlasHandle_t handle);

ambiBlasStatus_t ambiBackendBlasOpen(ambiBlasHandle_t handle);
ambiBlasStatus_t ambiBackendBlasClose(ambiBlasHandle_t handle);
/* Gives the library the handle's stream, modes and workspace. */
ambiBlasStatus_t ambiBackendBlasConfigure(ambiBlasHandle_t handle);
ambiMultiplier ambiBackendBlasMultiply;

#define AMBI_BLAS_IS_Operation(choice) ((unsigned)(choice) <= AMBI_BLAS_OP_C)
#define AMBI_BLAS_IS_FillMode(choice) ((unsigned)(choice) <= AMBI_BLAS_FILL_MODE_UPPER)
#define AMBI_BLAS_IS_DiagType(choice) ((unsigned)(choice) <= AMBI_BLAS_DIAG_UNIT)
#define AMBI_BLAS_IS_SideMode(choice) ((unsigned)(choice) <= AMBI_BLAS_SIDE_RIGHT)
#define AMBI_BLAS_IS_DataType(choice) ((unsigned)(choice) <= AMBI_R_16BF)

#define AMBI_BLAS_REQUIRE_HANDLE()                                                                                     \
    if (!handle) return AMBI_BLAS_STATUS_NOT_INITIALIZED

#define AMBI_BLAS_TRY(call)                                                                                            \
    do {                                                                                                               \
        const ambiBlasStatus_t tried = (call);                                                                         \
        if (tried != AMBI_BLAS_STATUS_SUCCESS) return tried;                                                           \
    } while (0)
