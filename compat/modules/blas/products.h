/* Every form of gemm, checked and reduced to one. */
#pragma once

#include "context.h"

/* `compute` is as in ambiBlasGemmEx. With no multiplier it takes the handle's. */
ambiBlasStatus_t ambiCheckAndMultiply(ambiBlasHandle_t handle, ambiMultiplier *multiplier, ambiBlasProduct p,
                                      ambiLibraryType typeA, ambiLibraryType typeB, ambiLibraryType typeC, int compute);

/* The type of alpha and beta. */
ambiLibraryType ambiScalarTypeOf(ambiBlasComputeType_t compute, ambiLibraryType input);
/* Whether cuBLAS takes this combination. */
bool ambiIsProductOfTypes(ambiLibraryType input, ambiLibraryType output, ambiLibraryType scalar);

/* From the calling function's parameters. */
#define PRODUCT(...)                                                                                                   \
    ((ambiBlasProduct){.transA = transA,                                                                               \
                       .transB = transB,                                                                               \
                       .m = m,                                                                                         \
                       .n = n,                                                                                         \
                       .k = k,                                                                                         \
                       .lda = lda,                                                                                     \
                       .ldb = ldb,                                                                                     \
                       .ldc = ldc,                                                                                     \
                       .alpha = alpha,                                                                                 \
                       .beta = beta,                                                                                   \
                       .a = a,                                                                                         \
                       .b = b,                                                                                         \
                       .c = c,                                                                                         \
                       __VA_ARGS__})
#define FORM_GEMM PRODUCT(.batches = 1)
#define FORM_GEMM_BATCHED PRODUCT(.batches = batches, .listed = true)
#define FORM_GEMM_STRIDED PRODUCT(.batches = batches, .strideA = strideA, .strideB = strideB, .strideC = strideC)

#define TYPED_PRODUCT(name, family, kind, type, multiplier)                                                            \
    AMBI_BLAS_SIGNATURE(name, family, kind, kind) {                                                                    \
        return ambiCheckAndMultiply(handle, multiplier, FORM_##family, type, type, type, type);                        \
    }
#define TYPED_PRODUCTS(kind, type, multiplier)                                                                         \
    TYPED_PRODUCT(kind##gemm, GEMM, kind, type, multiplier)                                                            \
    TYPED_PRODUCT(kind##gemmBatched, GEMM_BATCHED, kind, type, multiplier)                                             \
    TYPED_PRODUCT(kind##gemmStridedBatched, GEMM_STRIDED, kind, type, multiplier)
