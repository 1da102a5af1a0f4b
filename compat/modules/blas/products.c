/* Every form of gemm, checked and reduced to one. */
#include "context.h"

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

static ambiBlasStatus_t multiply(ambiBlasHandle_t handle, ambiBlasProduct p, ambiLibraryType typeA,
                                 ambiLibraryType typeB, ambiLibraryType typeC, int compute) {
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
    return p.m && p.n && p.batches ? ambiBackendBlasMultiply(handle, &p) : AMBI_BLAS_STATUS_SUCCESS;
}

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

ambiBlasStatus_t ambiBlasGemmStridedBatchedEx(ambiBlasHandle_t handle, ambiBlasOperation_t transA,
                                              ambiBlasOperation_t transB, int m, int n, int k, const void *alpha,
                                              const void *a, ambiLibraryType typeA, int lda, long long strideA,
                                              const void *b, ambiLibraryType typeB, int ldb, long long strideB,
                                              const void *beta, void *c, ambiLibraryType typeC, int ldc,
                                              long long strideC, int batches, int compute,
                                              ambiBlasGemmAlgo_t algorithm) {
    (void)algorithm;
    return multiply(handle, FORM_GEMM_STRIDED, typeA, typeB, typeC, compute);
}

ambiBlasStatus_t ambiBlasGemmBatchedEx(ambiBlasHandle_t handle, ambiBlasOperation_t transA, ambiBlasOperation_t transB,
                                       int m, int n, int k, const void *alpha, const void *a, ambiLibraryType typeA,
                                       int lda, const void *b, ambiLibraryType typeB, int ldb, const void *beta,
                                       const void *c, ambiLibraryType typeC, int ldc, int batches, int compute,
                                       ambiBlasGemmAlgo_t algorithm) {
    (void)algorithm;
    return multiply(handle, FORM_GEMM_BATCHED, typeA, typeB, typeC, compute);
}

ambiBlasStatus_t ambiBlasGemmEx(ambiBlasHandle_t handle, ambiBlasOperation_t transA, ambiBlasOperation_t transB, int m,
                                int n, int k, const void *alpha, const void *a, ambiLibraryType typeA, int lda,
                                const void *b, ambiLibraryType typeB, int ldb, const void *beta, void *c,
                                ambiLibraryType typeC, int ldc, int compute, ambiBlasGemmAlgo_t algorithm) {
    (void)algorithm;
    return multiply(handle, FORM_GEMM, typeA, typeB, typeC, compute);
}

ambiBlasStatus_t ambiBlasSgemmEx(ambiBlasHandle_t handle, ambiBlasOperation_t transA, ambiBlasOperation_t transB, int m,
                                 int n, int k, const float *alpha, const void *a, ambiLibraryType typeA, int lda,
                                 const void *b, ambiLibraryType typeB, int ldb, const float *beta, void *c,
                                 ambiLibraryType typeC, int ldc) {
    return multiply(handle, FORM_GEMM, typeA, typeB, typeC, AMBI_BLAS_COMPUTE_32F);
}

#define TYPED(name, family, kind, type)                                                                                \
    AMBI_BLAS_SIGNATURE(name, family, kind, kind) { return multiply(handle, FORM_##family, type, type, type, type); }
#define PRODUCTS(kind, type)                                                                                           \
    TYPED(kind##gemm, GEMM, kind, type)                                                                                \
    TYPED(kind##gemmBatched, GEMM_BATCHED, kind, type)                                                                 \
    TYPED(kind##gemmStridedBatched, GEMM_STRIDED, kind, type)

PRODUCTS(S, AMBI_R_32F)
PRODUCTS(D, AMBI_R_64F)
PRODUCTS(C, AMBI_C_32F)
PRODUCTS(Z, AMBI_C_64F)
PRODUCTS(H, AMBI_R_16F)
