/* The parameters that follow the handle in each family of routines: P(type, name), or E(kind, name) for a choice.
 * T is the element's type and S the scalar's. A batch's lists of pointers pass as void. Parameters are named by
 * how they are passed: a rotation's cosine and sine are `alpha` and `beta`, and `result` is what the host waits for. */
#pragma once

// clang-format off
#define AMBI_BLAS_AXPY(P, E, T, S) P(int, n) P(const S *, alpha) P(const T *, x) P(int, incx) P(T *, y) P(int, incy)
#define AMBI_BLAS_SCAL(P, E, T, S) P(int, n) P(const S *, alpha) P(T *, x) P(int, incx)
#define AMBI_BLAS_COPY(P, E, T, S) P(int, n) P(const T *, x) P(int, incx) P(T *, y) P(int, incy)
#define AMBI_BLAS_SWAP(P, E, T, S) P(int, n) P(T *, x) P(int, incx) P(T *, y) P(int, incy)
#define AMBI_BLAS_DOT(P, E, T, S) P(int, n) P(const T *, x) P(int, incx) P(const T *, y) P(int, incy) P(S *, result)
#define AMBI_BLAS_COMPLEX_DOT AMBI_BLAS_DOT
#define AMBI_BLAS_NORM(P, E, T, S) P(int, n) P(const T *, x) P(int, incx) P(S *, result)
#define AMBI_BLAS_ABSOLUTE_SUM AMBI_BLAS_NORM
#define AMBI_BLAS_LARGEST(P, E, T, S) P(int, n) P(const T *, x) P(int, incx) P(int *, result)
#define AMBI_BLAS_SMALLEST AMBI_BLAS_LARGEST
#define AMBI_BLAS_ROT(P, E, T, S) P(int, n) P(T *, x) P(int, incx) P(T *, y) P(int, incy) P(const S *, alpha) P(const S *, beta)
#define AMBI_BLAS_ROTG(P, E, T, S) P(T *, a) P(T *, b) P(T *, c) P(T *, result)
#define AMBI_BLAS_ROTM(P, E, T, S) P(int, n) P(T *, x) P(int, incx) P(T *, y) P(int, incy) P(const T *, result)
#define AMBI_BLAS_ROTMG(P, E, T, S) P(T *, a) P(T *, b) P(T *, x) P(const T *, y) P(T *, result)
#define AMBI_BLAS_GEMV(P, E, T, S) E(Operation, transA) P(int, m) P(int, n) P(const S *, alpha) P(const T *, a) P(int, lda) \
    P(const T *, x) P(int, incx) P(const S *, beta) P(T *, y) P(int, incy)
#define AMBI_BLAS_GEMM(P, E, T, S) E(Operation, transA) E(Operation, transB) P(int, m) P(int, n) P(int, k) P(const S *, alpha) \
    P(const T *, a) P(int, lda) P(const T *, b) P(int, ldb) \
    P(const S *, beta) P(T *, c) P(int, ldc)
#define AMBI_BLAS_GEMM_BATCHED(P, E, T, S) E(Operation, transA) E(Operation, transB) P(int, m) P(int, n) P(int, k) P(const S *, alpha) \
    P(const void *, a) P(int, lda) P(const void *, b) P(int, ldb) \
    P(const S *, beta) P(const void *, c) P(int, ldc) P(int, batches)
#define AMBI_BLAS_GEMM_STRIDED(P, E, T, S) E(Operation, transA) E(Operation, transB) P(int, m) P(int, n) P(int, k) P(const S *, alpha) \
    P(const T *, a) P(int, lda) P(long long, strideA) P(const T *, b) P(int, ldb) P(long long, strideB) \
    P(const S *, beta) P(T *, c) P(int, ldc) P(long long, strideC) P(int, batches)

#define AMBI_BLAS_A(P, T) P(const T *, a) P(int, lda)
#define AMBI_BLAS_B(P, T) P(const T *, b) P(int, ldb)
#define AMBI_BLAS_C(P, T) P(T *, c) P(int, ldc)
#define AMBI_BLAS_X(P, T) P(const T *, x) P(int, incx)
#define AMBI_BLAS_X_AND_Y(P, T) AMBI_BLAS_X(P, T) P(const T *, y) P(int, incy)
#define AMBI_BLAS_X_INTO_Y(P, T, S) AMBI_BLAS_X(P, T) P(const S *, beta) P(T *, y) P(int, incy)
#define AMBI_BLAS_TRIANGLE(E) E(FillMode, uplo) E(Operation, transA) E(DiagType, diag)
#define AMBI_BLAS_SYMMETRIC(P, E, S) E(FillMode, uplo) P(int, n) P(const S *, alpha)
#define AMBI_BLAS_BY_TRIANGLE(P, E, S) E(SideMode, side) AMBI_BLAS_TRIANGLE(E) P(int, m) P(int, n) P(const S *, alpha)

#define AMBI_BLAS_GEMV_BATCHED(P, E, T, S) E(Operation, transA) P(int, m) P(int, n) P(const S *, alpha) \
    AMBI_BLAS_A(P, void) AMBI_BLAS_X(P, void) P(const S *, beta) P(const void *, y) P(int, incy) P(int, batches)
#define AMBI_BLAS_GEMV_STRIDED(P, E, T, S) E(Operation, transA) P(int, m) P(int, n) P(const S *, alpha) \
    AMBI_BLAS_A(P, T) P(long long, strideA) AMBI_BLAS_X(P, T) P(long long, strideX) \
    P(const S *, beta) P(T *, y) P(int, incy) P(long long, strideY) P(int, batches)
#define AMBI_BLAS_GBMV(P, E, T, S) E(Operation, transA) P(int, m) P(int, n) P(int, kl) P(int, ku) P(const S *, alpha) \
    AMBI_BLAS_A(P, T) AMBI_BLAS_X_INTO_Y(P, T, S)
#define AMBI_BLAS_SYMV(P, E, T, S) AMBI_BLAS_SYMMETRIC(P, E, S) AMBI_BLAS_A(P, T) AMBI_BLAS_X_INTO_Y(P, T, S)
#define AMBI_BLAS_SBMV(P, E, T, S) E(FillMode, uplo) P(int, n) P(int, k) P(const S *, alpha) \
    AMBI_BLAS_A(P, T) AMBI_BLAS_X_INTO_Y(P, T, S)
#define AMBI_BLAS_SPMV(P, E, T, S) AMBI_BLAS_SYMMETRIC(P, E, S) P(const T *, a) AMBI_BLAS_X_INTO_Y(P, T, S)
#define AMBI_BLAS_GER(P, E, T, S) P(int, m) P(int, n) P(const S *, alpha) AMBI_BLAS_X_AND_Y(P, T) P(T *, a) P(int, lda)
#define AMBI_BLAS_SPR(P, E, T, S) AMBI_BLAS_SYMMETRIC(P, E, S) AMBI_BLAS_X(P, T) P(T *, a)
#define AMBI_BLAS_SYR(P, E, T, S) AMBI_BLAS_SPR(P, E, T, S) P(int, lda)
#define AMBI_BLAS_SPR2(P, E, T, S) AMBI_BLAS_SYMMETRIC(P, E, S) AMBI_BLAS_X_AND_Y(P, T) P(T *, a)
#define AMBI_BLAS_SYR2(P, E, T, S) AMBI_BLAS_SPR2(P, E, T, S) P(int, lda)
#define AMBI_BLAS_TRMV(P, E, T, S) AMBI_BLAS_TRIANGLE(E) P(int, n) AMBI_BLAS_A(P, T) P(T *, x) P(int, incx)
#define AMBI_BLAS_TBMV(P, E, T, S) AMBI_BLAS_TRIANGLE(E) P(int, n) P(int, k) AMBI_BLAS_A(P, T) P(T *, x) P(int, incx)
#define AMBI_BLAS_TPMV(P, E, T, S) AMBI_BLAS_TRIANGLE(E) P(int, n) P(const T *, a) P(T *, x) P(int, incx)

#define AMBI_BLAS_SYMM(P, E, T, S) E(SideMode, side) E(FillMode, uplo) P(int, m) P(int, n) P(const S *, alpha) \
    AMBI_BLAS_A(P, T) AMBI_BLAS_B(P, T) P(const S *, beta) AMBI_BLAS_C(P, T)
#define AMBI_BLAS_SYRK(P, E, T, S) E(FillMode, uplo) E(Operation, transA) P(int, n) P(int, k) P(const S *, alpha) \
    AMBI_BLAS_A(P, T) P(const S *, beta) AMBI_BLAS_C(P, T)
#define AMBI_BLAS_SYR2K(P, E, T, S) E(FillMode, uplo) E(Operation, transA) P(int, n) P(int, k) P(const T *, alpha) \
    AMBI_BLAS_A(P, T) AMBI_BLAS_B(P, T) P(const S *, beta) AMBI_BLAS_C(P, T)
#define AMBI_BLAS_TRMM(P, E, T, S) AMBI_BLAS_BY_TRIANGLE(P, E, S) AMBI_BLAS_A(P, T) AMBI_BLAS_B(P, T) AMBI_BLAS_C(P, T)
#define AMBI_BLAS_TRSM(P, E, T, S) AMBI_BLAS_BY_TRIANGLE(P, E, S) AMBI_BLAS_A(P, T) P(T *, b) P(int, ldb)
#define AMBI_BLAS_TRSM_BATCHED(P, E, T, S) AMBI_BLAS_BY_TRIANGLE(P, E, S) AMBI_BLAS_A(P, void) AMBI_BLAS_B(P, void) \
    P(int, batches)

#define AMBI_BLAS_GEAM(P, E, T, S) E(Operation, transA) E(Operation, transB) P(int, m) P(int, n) \
    P(const S *, alpha) AMBI_BLAS_A(P, T) P(const S *, beta) AMBI_BLAS_B(P, T) AMBI_BLAS_C(P, T)
#define AMBI_BLAS_DGMM(P, E, T, S) E(SideMode, side) P(int, m) P(int, n) AMBI_BLAS_A(P, T) AMBI_BLAS_X(P, T) AMBI_BLAS_C(P, T)
#define AMBI_BLAS_GETRF_BATCHED(P, E, T, S) P(int, n) AMBI_BLAS_A(P, void) P(int *, pivots) P(int *, infos) P(int, batches)
#define AMBI_BLAS_GETRS_BATCHED(P, E, T, S) E(Operation, transA) P(int, n) P(int, k) AMBI_BLAS_A(P, void) \
    P(const int *, pivots) AMBI_BLAS_B(P, void) P(int *, argumentInfo) P(int, batches)
#define AMBI_BLAS_GETRI_BATCHED(P, E, T, S) P(int, n) AMBI_BLAS_A(P, void) P(const int *, pivots) \
    P(const void *, c) P(int, ldc) P(int *, infos) P(int, batches)

#define AMBI_BLAS_TYPED(P, E, T, name) P(T *, name) E(DataType, name##Type)
#define AMBI_BLAS_SCAL_EX(P, E, T, S) P(int, n) AMBI_BLAS_TYPED(P, E, const void, alpha) \
    AMBI_BLAS_TYPED(P, E, void, x) P(int, incx) E(DataType, executionType)
#define AMBI_BLAS_AXPY_EX(P, E, T, S) P(int, n) AMBI_BLAS_TYPED(P, E, const void, alpha) \
    AMBI_BLAS_TYPED(P, E, const void, x) P(int, incx) AMBI_BLAS_TYPED(P, E, void, y) P(int, incy) E(DataType, executionType)
#define AMBI_BLAS_NORM_EX(P, E, T, S) P(int, n) AMBI_BLAS_TYPED(P, E, const void, x) P(int, incx) \
    AMBI_BLAS_TYPED(P, E, void, result) E(DataType, executionType)
#define AMBI_BLAS_DOT_EX(P, E, T, S) P(int, n) AMBI_BLAS_TYPED(P, E, const void, x) P(int, incx) \
    AMBI_BLAS_TYPED(P, E, const void, y) P(int, incy) AMBI_BLAS_TYPED(P, E, void, result) E(DataType, executionType)
#define AMBI_BLAS_DOTC_EX AMBI_BLAS_DOT_EX
// clang-format on

#define AMBI_BLAS_KIND_S float
#define AMBI_BLAS_KIND_D double
#define AMBI_BLAS_KIND_C void
#define AMBI_BLAS_KIND_Z void
#define AMBI_BLAS_KIND_H void
#define AMBI_BLAS_KIND_X void

#define AMBI_BLAS_CHOICE_Operation ambiBlasOperation_t
#define AMBI_BLAS_CHOICE_FillMode ambiBlasFillMode_t
#define AMBI_BLAS_CHOICE_DiagType ambiBlasDiagType_t
#define AMBI_BLAS_CHOICE_SideMode ambiBlasSideMode_t
#define AMBI_BLAS_CHOICE_DataType ambiLibraryType

#define AMBI_BLAS_PARAMETER(type, name) , type name
#define AMBI_BLAS_CHOICE(kind, name) , AMBI_BLAS_CHOICE_##kind name
#define AMBI_BLAS_SIGNATURE(name, family, element, scalar)                                                             \
    ambiBlasStatus_t ambiBlas##name(ambiBlasHandle_t handle AMBI_BLAS_##family(                                        \
        AMBI_BLAS_PARAMETER, AMBI_BLAS_CHOICE, AMBI_BLAS_KIND_##element, AMBI_BLAS_KIND_##scalar))
