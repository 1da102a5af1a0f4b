/* Levels 2 and 3 on the CPU, but for a single gemv and gemm. A routine's family gives the shapes of its arrays, which
 * are checked because CBLAS ends the process on a bad one, and says how CBLAS is called. */
#include <cblas.h>
#include <string.h>

#include "calls.h"

static int orderOfA(const Call *c) { return c->side == AMBI_BLAS_SIDE_LEFT ? c->m : c->n; }

static long long packedLength(int n) { return n < 0 ? -1 : n * (n + 1LL) / 2; }

static long long bandRows(int below, int above) { return below < 0 || above < 0 ? -1 : 1LL + below + above; }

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
#define TRIANGULAR UPLO, TRANS, DIAG
#define ALPHA(S) VALUE_##S(c->alpha)
#define BETA(S) VALUE_##S(c->beta)
#define AP (void *)c->a
#define A AP, c->lda
#define B (void *)c->b, c->ldb
#define RESULT (void *)c->c, c->ldc
#define X (void *)c->x, c->incx
#define Y (void *)c->y, c->incy

#define WHOLE_OF(array, use) EXTENT(array, use, WHOLE, c->m, c->n, c->ld##array)
#define TRIANGLE_OF(array, use, order) EXTENT(array, use, TRIANGLE, order, order, c->ld##array)
#define FACTOR(array) EXTENT(array, READS_BY_ALPHA, WHOLE, c->transA ? c->k : c->n, c->transA ? c->n : c->k, c->ld##array)
#define PACKED_A(use) EXTENT(a, use, PACKED, packedLength(c->n), 1, c->n > 0 ? packedLength(c->n) : 1)
#define BANDED_A(use) EXTENT(a, use, TRIANGULAR_BAND, bandRows(c->k, 0), c->n, c->lda)
#define SCALED(array, length) VECTOR(array, READS_BY_ALPHA, length)
#define X_INTO_Y SCALED(x, c->n), VECTOR(y, UPDATES_BY_BETA, c->n)
#define X_IN_PLACE VECTOR(x, UPDATES, c->n)
#define SIDE_A TRIANGLE_OF(a, READS_BY_ALPHA, orderOfA(c))

/* Each family gives DEFINE a further condition, its arrays, and its call of the routine `f`. */
#define GEMV_BATCHED(DEFINE, f, T, S) DEFINE(true, (WHOLE_OF(a, READS_BY_ALPHA), GEMV_VECTORS), \
    f(CblasColMajor, TRANS, c->m, c->n, ALPHA(S), A, X, BETA(S), Y))
#define GEMV_STRIDED(DEFINE, f, T, S) GEMV_BATCHED(DEFINE, f, T, S)
#define GBMV(DEFINE, f, T, S) DEFINE(true, (EXTENT(a, READS_BY_ALPHA, GENERAL_BAND, bandRows(c->kl, c->ku), c->n, c->lda), GEMV_VECTORS), \
    f(CblasColMajor, TRANS, c->m, c->n, c->kl, c->ku, ALPHA(S), A, X, BETA(S), Y))
#define SYMV(DEFINE, f, T, S) DEFINE(true, (TRIANGLE_OF(a, READS_BY_ALPHA, c->n), X_INTO_Y), \
    f(CblasColMajor, UPLO, c->n, ALPHA(S), A, X, BETA(S), Y))
#define SBMV(DEFINE, f, T, S) DEFINE(true, (BANDED_A(READS_BY_ALPHA), X_INTO_Y), \
    f(CblasColMajor, UPLO, c->n, c->k, ALPHA(S), A, X, BETA(S), Y))
#define SPMV(DEFINE, f, T, S) DEFINE(true, (PACKED_A(READS_BY_ALPHA), X_INTO_Y), \
    f(CblasColMajor, UPLO, c->n, ALPHA(S), AP, X, BETA(S), Y))
#define GER(DEFINE, f, T, S) DEFINE(true, (SCALED(x, c->m), SCALED(y, c->n), WHOLE_OF(a, UPDATES)), \
    f(CblasColMajor, c->m, c->n, ALPHA(S), X, Y, A))
#define SYR(DEFINE, f, T, S) DEFINE(true, (SCALED(x, c->n), TRIANGLE_OF(a, UPDATES, c->n)), \
    f(CblasColMajor, UPLO, c->n, ALPHA(S), X, A))
#define SPR(DEFINE, f, T, S) DEFINE(true, (SCALED(x, c->n), PACKED_A(UPDATES)), f(CblasColMajor, UPLO, c->n, ALPHA(S), X, AP))
#define SYR2(DEFINE, f, T, S) DEFINE(true, (SCALED(x, c->n), SCALED(y, c->n), TRIANGLE_OF(a, UPDATES, c->n)), \
    f(CblasColMajor, UPLO, c->n, ALPHA(S), X, Y, A))
#define SPR2(DEFINE, f, T, S) DEFINE(true, (SCALED(x, c->n), SCALED(y, c->n), PACKED_A(UPDATES)), \
    f(CblasColMajor, UPLO, c->n, ALPHA(S), X, Y, AP))
#define TRMV(DEFINE, f, T, S) DEFINE(true, (TRIANGLE_OF(a, READS, c->n), X_IN_PLACE), f(CblasColMajor, TRIANGULAR, c->n, A, X))
#define TBMV(DEFINE, f, T, S) DEFINE(true, (BANDED_A(READS), X_IN_PLACE), f(CblasColMajor, TRIANGULAR, c->n, c->k, A, X))
#define TPMV(DEFINE, f, T, S) DEFINE(true, (PACKED_A(READS), X_IN_PLACE), f(CblasColMajor, TRIANGULAR, c->n, AP, X))
#define SYMM(DEFINE, f, T, S) DEFINE(true, (SIDE_A, WHOLE_OF(b, READS_BY_ALPHA), WHOLE_OF(c, UPDATES_BY_BETA)), \
    f(CblasColMajor, SIDE, UPLO, c->m, c->n, ALPHA(S), A, B, BETA(S), RESULT))
#define SYRK(DEFINE, f, T, S) DEFINE(suitsRankUpdate(c), (FACTOR(a), TRIANGLE_OF(c, UPDATES_BY_BETA, c->n)), \
    f(CblasColMajor, UPLO, TRANS, c->n, c->k, ALPHA(S), A, BETA(S), RESULT))
#define SYR2K(DEFINE, f, T, S) DEFINE(suitsRankUpdate(c), (FACTOR(a), FACTOR(b), TRIANGLE_OF(c, UPDATES_BY_BETA, c->n)), \
    f(CblasColMajor, UPLO, TRANS, c->n, c->k, ALPHA(T), A, B, BETA(S), RESULT))
#define TRMM(DEFINE, f, T, S) DEFINE(true, (SIDE_A, WHOLE_OF(b, READS_BY_ALPHA), WHOLE_OF(c, WRITES)), \
    copyBToC(c), f(CblasColMajor, SIDE, TRIANGULAR, c->m, c->n, ALPHA(S), A, RESULT))
#define TRSM(DEFINE, f, T, S) DEFINE(true, (SIDE_A, WHOLE_OF(b, READS_BY_ALPHA), WHOLE_OF(b, WRITES)), \
    f(CblasColMajor, SIDE, TRIANGULAR, c->m, c->n, ALPHA(S), A, B))
#define TRSM_BATCHED(DEFINE, f, T, S) TRSM(DEFINE, f, T, S)
// clang-format on

#define CONDITION_OF(condition, ...) condition

/* Only the products with a general matrix can have sums of any length, so those are cut into blocks. */
static void chooseRun(Call *call, const char *family) {
    call->run = strstr(family, "GEMV") ? ambiRunGemv : strcmp(family, "GBMV") == 0 ? ambiRunGbmv : call->cblas;
    call->needsShortOffsets = call->run != ambiRunGemv;
}

#define AMBI_BLAS_CALL(name, family, T, S, routine)                                                                    \
    static void call##name(const Call *c) { family(CALL_OF, cblas_##routine, T, S); }                                  \
    static ambiBlasStatus_t submit##name(ambiBlasHandle_t handle, const Call *c) {                                     \
        const Extent arrays[] = {family(ARRAYS_OF, , T, S)};                                                           \
        return ambiSubmitBlas(handle, #name, *c, family(CONDITION_OF, , T, S), arrays,                                 \
                              sizeof arrays / sizeof *arrays);                                                         \
    }                                                                                                                  \
    AMBI_BLAS_SIGNATURE(name, family, T, S) {                                                                          \
        Call call = {.cblas = call##name, .element = TYPE_##T, .scalar = TYPE_##S, CALL_DEFAULTS};                     \
        chooseRun(&call, #family);                                                                                     \
        AMBI_BLAS_##family(KEEP, KEEP_CHOICE, , );                                                                     \
        return submit##name(handle, &call);                                                                            \
    }
#include <ambi/dialect/blas_matrices.def>
