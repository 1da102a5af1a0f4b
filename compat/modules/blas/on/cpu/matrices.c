/* Levels 2 and 3 on the CPU, but for a single gemv and gemm. A routine's family gives the shapes of its arrays, which
 * are checked because CBLAS ends the process on a bad one, and says how CBLAS is called. */
#include <cblas.h>
#include <string.h>

#include "calls.h"

static int orderOfA(const Call *c) { return c->side == AMBI_BLAS_SIDE_LEFT ? c->m : c->n; }

static Extent factorOf(const Call *c, int pitch) {
    return c->transA == AMBI_BLAS_OP_N ? (Extent){c->n, c->k, pitch} : (Extent){c->k, c->n, pitch};
}

static Extent packedOf(int n) {
    const long long length = n < 0 ? -1 : n * (n + 1LL) / 2;
    return (Extent){length, 1, length > 0 ? length : 1};
}

static Extent bandOf(const Call *c, int below, int above) {
    return (Extent){below < 0 || above < 0 ? -1 : 1LL + below + above, c->n, c->lda};
}

/* A complex rank-k update takes only the transposition that keeps its result symmetric, or Hermitian. */
static bool suitsRankUpdate(const Call *c) {
    const bool isHermitian = c->scalar != c->element;
    return !isComplex(c->element) || c->transA != (isHermitian ? AMBI_BLAS_OP_T : AMBI_BLAS_OP_C);
}

/* The vendors' trmm has a result of its own, where CBLAS's works in place. */
static void copyBToC(const Call *c) {
    const size_t bytes = bytesOf(c->element);
    for (size_t j = 0; j < (size_t)c->n; j++)
        memmove((char *)c->c + j * (size_t)c->ldc * bytes, (const char *)c->b + j * (size_t)c->ldb * bytes,
                (size_t)c->m * bytes);
}

// clang-format off
#define TRANS (CblasNoTrans + (c->transA == AMBI_BLAS_OP_C && !isComplex(c->element) ? AMBI_BLAS_OP_T : c->transA))
#define UPLO (c->uplo == AMBI_BLAS_FILL_MODE_UPPER ? CblasUpper : CblasLower)
#define DIAG (c->diag == AMBI_BLAS_DIAG_UNIT ? CblasUnit : CblasNonUnit)
#define SIDE (c->side == AMBI_BLAS_SIDE_LEFT ? CblasLeft : CblasRight)
#define TRIANGLE UPLO, TRANS, DIAG
#define ALPHA(S) VALUE_##S(c->alpha)
#define BETA(S) VALUE_##S(c->beta)
#define AP (void *)c->a
#define A AP, c->lda
#define B (void *)c->b, c->ldb
#define RESULT (void *)c->c, c->ldc
#define X (void *)c->x, c->incx
#define Y (void *)c->y, c->incy

#define SQUARE_A(order) (Extent){order, order, c->lda}
#define X_OF(length) vectorOf(length, c->incx)
#define Y_OF(length) vectorOf(length, c->incy)
#define WHOLE_B (Extent){c->m, c->n, c->ldb}
#define WHOLE_C (Extent){c->m, c->n, c->ldc}
#define SQUARE_C (Extent){c->n, c->n, c->ldc}
#define PACKED_A packedOf(c->n)

/* Each family gives DEFINE a further condition, its arrays, and its call of the routine `f`. */
#define GEMV_BATCHED(DEFINE, f, T, S) DEFINE(true, ((Extent){c->m, c->n, c->lda}, X_OF(c->transA ? c->m : c->n), Y_OF(c->transA ? c->n : c->m)), \
    f(CblasColMajor, TRANS, c->m, c->n, ALPHA(S), A, X, BETA(S), Y))
#define GEMV_STRIDED(DEFINE, f, T, S) GEMV_BATCHED(DEFINE, f, T, S)
#define GBMV(DEFINE, f, T, S) DEFINE(true, (bandOf(c, c->kl, c->ku), X_OF(c->transA ? c->m : c->n), Y_OF(c->transA ? c->n : c->m)), \
    f(CblasColMajor, TRANS, c->m, c->n, c->kl, c->ku, ALPHA(S), A, X, BETA(S), Y))
#define SYMV(DEFINE, f, T, S) DEFINE(true, (SQUARE_A(c->n), X_OF(c->n), Y_OF(c->n)), \
    f(CblasColMajor, UPLO, c->n, ALPHA(S), A, X, BETA(S), Y))
#define SBMV(DEFINE, f, T, S) DEFINE(true, (bandOf(c, c->k, 0), X_OF(c->n), Y_OF(c->n)), \
    f(CblasColMajor, UPLO, c->n, c->k, ALPHA(S), A, X, BETA(S), Y))
#define SPMV(DEFINE, f, T, S) DEFINE(true, (PACKED_A, X_OF(c->n), Y_OF(c->n)), \
    f(CblasColMajor, UPLO, c->n, ALPHA(S), AP, X, BETA(S), Y))
#define GER(DEFINE, f, T, S) DEFINE(true, (X_OF(c->m), Y_OF(c->n), (Extent){c->m, c->n, c->lda}), \
    f(CblasColMajor, c->m, c->n, ALPHA(S), X, Y, A))
#define SYR(DEFINE, f, T, S) DEFINE(true, (X_OF(c->n), SQUARE_A(c->n)), f(CblasColMajor, UPLO, c->n, ALPHA(S), X, A))
#define SPR(DEFINE, f, T, S) DEFINE(true, (X_OF(c->n), PACKED_A), f(CblasColMajor, UPLO, c->n, ALPHA(S), X, AP))
#define SYR2(DEFINE, f, T, S) DEFINE(true, (X_OF(c->n), Y_OF(c->n), SQUARE_A(c->n)), \
    f(CblasColMajor, UPLO, c->n, ALPHA(S), X, Y, A))
#define SPR2(DEFINE, f, T, S) DEFINE(true, (X_OF(c->n), Y_OF(c->n), PACKED_A), \
    f(CblasColMajor, UPLO, c->n, ALPHA(S), X, Y, AP))
#define TRMV(DEFINE, f, T, S) DEFINE(true, (SQUARE_A(c->n), X_OF(c->n)), f(CblasColMajor, TRIANGLE, c->n, A, X))
#define TBMV(DEFINE, f, T, S) DEFINE(true, (bandOf(c, c->k, 0), X_OF(c->n)), f(CblasColMajor, TRIANGLE, c->n, c->k, A, X))
#define TPMV(DEFINE, f, T, S) DEFINE(true, (PACKED_A, X_OF(c->n)), f(CblasColMajor, TRIANGLE, c->n, AP, X))
#define SYMM(DEFINE, f, T, S) DEFINE(true, (SQUARE_A(orderOfA(c)), WHOLE_B, WHOLE_C), \
    f(CblasColMajor, SIDE, UPLO, c->m, c->n, ALPHA(S), A, B, BETA(S), RESULT))
#define SYRK(DEFINE, f, T, S) DEFINE(suitsRankUpdate(c), (factorOf(c, c->lda), SQUARE_C), \
    f(CblasColMajor, UPLO, TRANS, c->n, c->k, ALPHA(S), A, BETA(S), RESULT))
#define SYR2K(DEFINE, f, T, S) DEFINE(suitsRankUpdate(c), (factorOf(c, c->lda), factorOf(c, c->ldb), SQUARE_C), \
    f(CblasColMajor, UPLO, TRANS, c->n, c->k, ALPHA(T), A, B, BETA(S), RESULT))
#define TRMM(DEFINE, f, T, S) DEFINE(true, (SQUARE_A(orderOfA(c)), WHOLE_B, WHOLE_C), \
    copyBToC(c), f(CblasColMajor, SIDE, TRIANGLE, c->m, c->n, ALPHA(S), A, RESULT))
#define TRSM(DEFINE, f, T, S) DEFINE(true, (SQUARE_A(orderOfA(c)), WHOLE_B), \
    f(CblasColMajor, SIDE, TRIANGLE, c->m, c->n, ALPHA(S), A, B))
#define TRSM_BATCHED(DEFINE, f, T, S) TRSM(DEFINE, f, T, S)
// clang-format on

#define LIST(...) __VA_ARGS__
#define CONDITION_OF(condition, arrays, ...) condition
#define ARRAYS_OF(condition, arrays, ...) LIST arrays
#define CALL_OF(condition, arrays, ...) __VA_ARGS__

#define AMBI_BLAS_CALL(name, family, T, S, routine)                                                                    \
    static void call##name(const Call *c) { family(CALL_OF, cblas_##routine, T, S); }                                  \
    static ambiBlasStatus_t submit##name(ambiBlasHandle_t handle, const Call *c) {                                     \
        const Extent arrays[] = {family(ARRAYS_OF, , T, S)};                                                           \
        return ambiSubmitBlas(handle, #name, *c, family(CONDITION_OF, , T, S), arrays,                                 \
                              sizeof arrays / sizeof *arrays);                                                         \
    }                                                                                                                  \
    AMBI_BLAS_SIGNATURE(name, family, T, S) {                                                                          \
        Call call = {.run = call##name, .element = TYPE_##T, .scalar = TYPE_##S, .usesCblas = true, CALL_DEFAULTS};    \
        AMBI_BLAS_##family(KEEP, KEEP_CHOICE, , );                                                                     \
        return submit##name(handle, &call);                                                                            \
    }
#include <ambi/dialect/blas_matrices.def>
