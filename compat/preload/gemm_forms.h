/* cuBLAS's matmuls that the preload stands in front of. GEMM_FORMS(X) gives X(name, FORM, size type, fields...) for
 * each. FORM(P, I) lists the parameters as P(type, name), with sizes of type I and enumerations as int. Those and the
 * fields together make a GemmArguments. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "abi.h"

typedef struct {
    void *handle;
    int transA, transB;
    int64_t m, n, k, lda, ldb, ldc;
    const void *alpha, *beta, *a, *b;
    void *c;
    int typeA, typeB, typeC, compute, algorithm;
    int64_t batches, strideA, strideB, strideC;
    bool hasPointerArrays;
} GemmArguments;

#define AS_PARAMETER(type, name) type name
#define AS_ARGUMENT(type, name) name
#define AS_FIELD(type, name) .name = (name)

#define MATRIX(P, I, Pointer, x, X) P(Pointer, x), P(I, ld##x)
#define MATRIX_EX(P, I, Pointer, x, X) P(Pointer, x), P(int, type##X), P(I, ld##x)
#define STRIDED_MATRIX(P, I, Pointer, x, X) MATRIX(P, I, Pointer, x, X), P(long long, stride##X)
#define STRIDED_MATRIX_EX(P, I, Pointer, x, X) MATRIX_EX(P, I, Pointer, x, X), P(long long, stride##X)
#define PRODUCT(P, I, M)                                                                                               \
    P(void *, handle), P(int, transA), P(int, transB), P(I, m), P(I, n), P(I, k), P(const void *, alpha),              \
        M(P, I, const void *, a, A), M(P, I, const void *, b, B), P(const void *, beta), M(P, I, void *, c, C)

#define GEMM(P, I) PRODUCT(P, I, MATRIX)
#define BATCHED(P, I) GEMM(P, I), P(I, batches)
#define STRIDED(P, I) PRODUCT(P, I, STRIDED_MATRIX), P(I, batches)
#define SGEMM_EX(P, I) PRODUCT(P, I, MATRIX_EX)
#define GEMM_EX(P, I) SGEMM_EX(P, I), P(int, compute), P(int, algorithm)
#define BATCHED_EX(P, I) SGEMM_EX(P, I), P(I, batches), P(int, compute), P(int, algorithm)
#define STRIDED_EX(P, I) PRODUCT(P, I, STRIDED_MATRIX_EX), P(I, batches), P(int, compute), P(int, algorithm)

#define COMPUTED_IN(type) .compute = ABI_CUBLAS_COMPUTE_##type, .algorithm = ABI_CUBLAS_GEMM_DEFAULT
#define ALL_IN(type)                                                                                                   \
    .typeA = ABI_CUDA_R_##type, .typeB = ABI_CUDA_R_##type, .typeC = ABI_CUDA_R_##type, COMPUTED_IN(type)
#define BOTH_WIDTHS(X, name, FORM, ...) X(name, FORM, int, __VA_ARGS__) X(name##_64, FORM, int64_t, __VA_ARGS__)

#define GEMM_FORMS(X)                                                                                                  \
    BOTH_WIDTHS(X, cublasSgemm_v2, GEMM, ALL_IN(32F), .batches = 1)                                                    \
    BOTH_WIDTHS(X, cublasDgemm_v2, GEMM, ALL_IN(64F), .batches = 1)                                                    \
    BOTH_WIDTHS(X, cublasSgemmBatched, BATCHED, ALL_IN(32F), .hasPointerArrays = true)                                 \
    BOTH_WIDTHS(X, cublasDgemmBatched, BATCHED, ALL_IN(64F), .hasPointerArrays = true)                                 \
    BOTH_WIDTHS(X, cublasSgemmStridedBatched, STRIDED, ALL_IN(32F))                                                    \
    BOTH_WIDTHS(X, cublasDgemmStridedBatched, STRIDED, ALL_IN(64F))                                                    \
    BOTH_WIDTHS(X, cublasSgemmEx, SGEMM_EX, COMPUTED_IN(32F), .batches = 1)                                            \
    BOTH_WIDTHS(X, cublasGemmEx, GEMM_EX, .batches = 1)                                                                \
    BOTH_WIDTHS(X, cublasGemmBatchedEx, BATCHED_EX, .hasPointerArrays = true)                                          \
    BOTH_WIDTHS(X, cublasGemmStridedBatchedEx, STRIDED_EX, .hasPointerArrays = false)
