/* The parameters that follow the handle in each family of routines: P(type, name), or OP(name) for a transposition.
 * T is the element's type and S the scalar's. A batch's lists of pointers pass as void. Parameters are named by
 * how they are passed: a rotation's cosine and sine are `alpha` and `beta`, and `result` is what the host waits for. */
#pragma once

// clang-format off
#define AMBI_BLAS_AXPY(P, OP, T, S) P(int, n) P(const S *, alpha) P(const T *, x) P(int, incx) P(T *, y) P(int, incy)
#define AMBI_BLAS_SCAL(P, OP, T, S) P(int, n) P(const S *, alpha) P(T *, x) P(int, incx)
#define AMBI_BLAS_COPY(P, OP, T, S) P(int, n) P(const T *, x) P(int, incx) P(T *, y) P(int, incy)
#define AMBI_BLAS_SWAP(P, OP, T, S) P(int, n) P(T *, x) P(int, incx) P(T *, y) P(int, incy)
#define AMBI_BLAS_DOT(P, OP, T, S) P(int, n) P(const T *, x) P(int, incx) P(const T *, y) P(int, incy) P(S *, result)
#define AMBI_BLAS_COMPLEX_DOT AMBI_BLAS_DOT
#define AMBI_BLAS_NORM(P, OP, T, S) P(int, n) P(const T *, x) P(int, incx) P(S *, result)
#define AMBI_BLAS_ABSOLUTE_SUM AMBI_BLAS_NORM
#define AMBI_BLAS_LARGEST(P, OP, T, S) P(int, n) P(const T *, x) P(int, incx) P(int *, result)
#define AMBI_BLAS_SMALLEST AMBI_BLAS_LARGEST
#define AMBI_BLAS_ROT(P, OP, T, S) P(int, n) P(T *, x) P(int, incx) P(T *, y) P(int, incy) P(const S *, alpha) P(const S *, beta)
#define AMBI_BLAS_ROTG(P, OP, T, S) P(T *, a) P(T *, b) P(T *, c) P(T *, result)
#define AMBI_BLAS_ROTM(P, OP, T, S) P(int, n) P(T *, x) P(int, incx) P(T *, y) P(int, incy) P(const T *, result)
#define AMBI_BLAS_ROTMG(P, OP, T, S) P(T *, a) P(T *, b) P(T *, x) P(const T *, y) P(T *, result)
#define AMBI_BLAS_GEMV(P, OP, T, S) OP(transA) P(int, m) P(int, n) P(const S *, alpha) P(const T *, a) P(int, lda) \
    P(const T *, x) P(int, incx) P(const S *, beta) P(T *, y) P(int, incy)
#define AMBI_BLAS_GEMM(P, OP, T, S) OP(transA) OP(transB) P(int, m) P(int, n) P(int, k) P(const S *, alpha) \
    P(const T *, a) P(int, lda) P(const T *, b) P(int, ldb) \
    P(const S *, beta) P(T *, c) P(int, ldc)
#define AMBI_BLAS_GEMM_BATCHED(P, OP, T, S) OP(transA) OP(transB) P(int, m) P(int, n) P(int, k) P(const S *, alpha) \
    P(const void *, a) P(int, lda) P(const void *, b) P(int, ldb) \
    P(const S *, beta) P(const void *, c) P(int, ldc) P(int, batches)
#define AMBI_BLAS_GEMM_STRIDED(P, OP, T, S) OP(transA) OP(transB) P(int, m) P(int, n) P(int, k) P(const S *, alpha) \
    P(const T *, a) P(int, lda) P(long long, strideA) P(const T *, b) P(int, ldb) P(long long, strideB) \
    P(const S *, beta) P(T *, c) P(int, ldc) P(long long, strideC) P(int, batches)
// clang-format on

#define AMBI_BLAS_KIND_S float
#define AMBI_BLAS_KIND_D double
#define AMBI_BLAS_KIND_C void
#define AMBI_BLAS_KIND_Z void
#define AMBI_BLAS_KIND_H void

#define AMBI_BLAS_PARAMETER(type, name) , type name
#define AMBI_BLAS_TRANSPOSITION(name) , ambiBlasOperation_t name
#define AMBI_BLAS_SIGNATURE(name, family, element, scalar)                                                             \
    ambiBlasStatus_t ambiBlas##name(ambiBlasHandle_t handle AMBI_BLAS_##family(                                        \
        AMBI_BLAS_PARAMETER, AMBI_BLAS_TRANSPOSITION, AMBI_BLAS_KIND_##element, AMBI_BLAS_KIND_##scalar))
