#include "products.h"

#include "elements.h"

/* The compute types run from 16F through 32F and 64F to 32I. */
ambiLibraryType ambiScalarTypeOf(ambiBlasComputeType_t compute, ambiLibraryType input) {
    if (compute >= AMBI_BLAS_COMPUTE_32I) return AMBI_R_32I;
    if (compute >= AMBI_BLAS_COMPUTE_64F) return isComplex(input) ? AMBI_C_64F : AMBI_R_64F;
    if (compute >= AMBI_BLAS_COMPUTE_32F) return isComplex(input) ? AMBI_C_32F : AMBI_R_32F;
    return AMBI_R_16F;
}

bool ambiIsProductOfTypes(ambiLibraryType input, ambiLibraryType output, ambiLibraryType scalar) {
    const bool isNarrow = input == AMBI_R_16F || input == AMBI_R_16BF;
    if (input == AMBI_R_8I) return output == scalar && (scalar == AMBI_R_32I || scalar == AMBI_R_32F);
    if (isNarrow && scalar == AMBI_R_32F) return output == input || output == AMBI_R_32F;
    return input == output && input == scalar && input != AMBI_R_32I;
}

static ambiBlasComputeType_t computeTypeOf(int given) {
    switch (given) {
    case AMBI_R_16F: return AMBI_BLAS_COMPUTE_16F;
    case AMBI_R_32F:
    case AMBI_C_32F: return AMBI_BLAS_COMPUTE_32F;
    case AMBI_R_64F:
    case AMBI_C_64F: return AMBI_BLAS_COMPUTE_64F;
    case AMBI_R_32I: return AMBI_BLAS_COMPUTE_32I;
    default: return (ambiBlasComputeType_t)given;
    }
}

static bool holdsRows(int pitch, int rows) { return pitch >= (rows > 1 ? rows : 1); }

ambiBlasStatus_t ambiCheckAndMultiply(ambiBlasHandle_t handle, ambiMultiplier *multiplier, ambiBlasProduct p,
                                      ambiLibraryType typeA, ambiLibraryType typeB, ambiLibraryType typeC,
                                      int compute) {
    AMBI_BLAS_REQUIRE_HANDLE();
    p.input = typeA;
    p.output = typeC;
    p.compute = computeTypeOf(compute);
    if (p.transA > AMBI_BLAS_OP_C || p.transB > AMBI_BLAS_OP_C || p.m < 0 || p.n < 0 || p.k < 0 || p.batches < 0 ||
        !holdsRows(p.lda, p.transA ? p.k : p.m) || !holdsRows(p.ldb, p.transB ? p.n : p.k) || !holdsRows(p.ldc, p.m) ||
        !p.alpha || !p.beta)
        return AMBI_BLAS_STATUS_INVALID_VALUE;
    if (typeA != typeB || typeA > AMBI_R_16BF || typeC > AMBI_R_16BF || p.compute < AMBI_BLAS_COMPUTE_16F ||
        p.compute > AMBI_BLAS_COMPUTE_32I_PEDANTIC)
        return AMBI_BLAS_STATUS_NOT_SUPPORTED;
    if (!p.m || !p.n || !p.batches) return AMBI_BLAS_STATUS_SUCCESS;
    return (multiplier ? multiplier : handle->multiply)(handle, &p);
}

ambiBlasStatus_t ambiBlasGemmStridedBatchedEx(ambiBlasHandle_t handle, ambiBlasOperation_t transA,
                                              ambiBlasOperation_t transB, int m, int n, int k, const void *alpha,
                                              const void *a, ambiLibraryType typeA, int lda, long long strideA,
                                              const void *b, ambiLibraryType typeB, int ldb, long long strideB,
                                              const void *beta, void *c, ambiLibraryType typeC, int ldc,
                                              long long strideC, int batches, int compute,
                                              ambiBlasGemmAlgo_t algorithm) {
    (void)algorithm;
    return ambiCheckAndMultiply(handle, NULL, FORM_GEMM_STRIDED, typeA, typeB, typeC, compute);
}

ambiBlasStatus_t ambiBlasGemmBatchedEx(ambiBlasHandle_t handle, ambiBlasOperation_t transA, ambiBlasOperation_t transB,
                                       int m, int n, int k, const void *alpha, const void *a, ambiLibraryType typeA,
                                       int lda, const void *b, ambiLibraryType typeB, int ldb, const void *beta,
                                       const void *c, ambiLibraryType typeC, int ldc, int batches, int compute,
                                       ambiBlasGemmAlgo_t algorithm) {
    (void)algorithm;
    return ambiCheckAndMultiply(handle, NULL, FORM_GEMM_BATCHED, typeA, typeB, typeC, compute);
}

ambiBlasStatus_t ambiBlasGemmEx(ambiBlasHandle_t handle, ambiBlasOperation_t transA, ambiBlasOperation_t transB, int m,
                                int n, int k, const void *alpha, const void *a, ambiLibraryType typeA, int lda,
                                const void *b, ambiLibraryType typeB, int ldb, const void *beta, void *c,
                                ambiLibraryType typeC, int ldc, int compute, ambiBlasGemmAlgo_t algorithm) {
    (void)algorithm;
    return ambiCheckAndMultiply(handle, NULL, FORM_GEMM, typeA, typeB, typeC, compute);
}

ambiBlasStatus_t ambiBlasSgemmEx(ambiBlasHandle_t handle, ambiBlasOperation_t transA, ambiBlasOperation_t transB, int m,
                                 int n, int k, const float *alpha, const void *a, ambiLibraryType typeA, int lda,
                                 const void *b, ambiLibraryType typeB, int ldb, const float *beta, void *c,
                                 ambiLibraryType typeC, int ldc) {
    return ambiCheckAndMultiply(handle, NULL, FORM_GEMM, typeA, typeB, typeC, AMBI_BLAS_COMPUTE_32F);
}

TYPED_PRODUCTS(S, AMBI_R_32F, NULL)
TYPED_PRODUCTS(D, AMBI_R_64F, NULL)
TYPED_PRODUCTS(H, AMBI_R_16F, NULL)
