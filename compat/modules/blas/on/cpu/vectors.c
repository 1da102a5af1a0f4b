/* Level 1 and gemv on the CPU. A routine's family says how CBLAS is called on one block of the vectors, and which of
 * the drivers below walks over the blocks. */
#include <cblas.h>
#include <math.h>

#include "blocks.h"
#include "tasks.h"

/* CBLAS adds in one precision, and mostly in order, so that its error grows with the length where that of a GPU's tree
 * of additions hardly does. It gets this many terms at a time. */
enum { MAX_TERMS = 4096 };

/* The parameters of every family, by their names in blas_families.h. */
typedef struct Call Call;
struct Call {
    void (*driver)(const Call *call), (*cblas)(const Call *block);
    ambiLibraryType element, scalar;
    ambiBlasOperation_t transA;
    int m, n, lda, incx, incy;
    const void *alpha, *beta, *a, *b, *c, *x, *y, *result;
    ambiScalar keptAlpha, keptBeta;
};

static void narrowX(Call *call, int length, Range range) {
    const Strided block = blockOfVector((Strided){call->x, call->incx}, call->element, length, range);
    call->x = block.start;
    call->incx = block.pitch;
}

static void narrowY(Call *call, int length, Range range) {
    const Strided block = blockOfVector((Strided){call->y, call->incy}, call->element, length, range);
    call->y = block.start;
    call->incy = block.pitch;
}

static Call blockOfCall(const Call *call, Range range) {
    Call block = *call;
    block.n = range.count;
    narrowX(&block, call->n, range);
    narrowY(&block, call->n, range);
    return block;
}

static int mostElements(const Call *call) { return least(mostAtPitch(call->incx), mostAtPitch(call->incy)); }

static void runOnce(const Call *call) { call->cblas(call); }

static void runElementwise(const Call *call) {
    EACH_RANGE (range, call->n, mostElements(call)) {
        const Call block = blockOfCall(call, range);
        call->cblas(&block);
    }
}

static void reduce(const Call *call, long double (*combine)(long double, long double)) {
    const size_t components = componentsOf(call->scalar);
    long double totals[2] = {0, 0};
    EACH_RANGE (range, call->n, least(MAX_TERMS, mostElements(call))) {
        union {
            float inFloats[2];
            double inDoubles[2];
        } partial = {.inDoubles = {0, 0}};
        Call block = blockOfCall(call, range);
        block.result = &partial;
        call->cblas(&block);
        for (size_t i = 0; i < components; i++)
            totals[i] = combine(totals[i], ambiLoadComponent(&partial, i, call->scalar));
    }
    for (size_t i = 0; i < components; i++)
        ambiStoreComponent((void *)call->result, i, call->scalar, (double)totals[i]);
}

static long double add(long double a, long double b) { return a + b; }
static void runSum(const Call *call) { reduce(call, add); }
static void runNorm(const Call *call) { reduce(call, hypotl); }

/* As BLAS measures it: a complex number's is the sum of its components' magnitudes, in their own precision. */
static double magnitudeAt(const Call *call, int index) {
    const size_t first = (size_t)index * (size_t)call->incx * componentsOf(call->element);
    const double real = fabs(ambiLoadComponent(call->x, first, call->element));
    if (!isComplex(call->element)) return real;
    const double sum = real + fabs(ambiLoadComponent(call->x, first + 1, call->element));
    return call->element == AMBI_C_32F ? (float)sum : sum;
}

/* The first element whose magnitude, times `sign`, is greatest. The result counts from 1, and is 0 for no vector. */
static void findExtreme(const Call *call, int sign) {
    int found = 0;
    double greatest = 0;
    for (int i = 0; i < call->n && call->incx > 0; i++) {
        const double value = sign * magnitudeAt(call, i);
        if (found && !(value > greatest)) continue;
        found = i + 1;
        greatest = value;
    }
    *(int *)call->result = found;
}

static void findLargest(const Call *call) { findExtreme(call, 1); }
static void findSmallest(const Call *call) { findExtreme(call, -1); }

static void runGemvBlock(const Call *call, Range terms, Range results) {
    const Range rows = call->transA ? terms : results, columns = call->transA ? results : terms;
    const Strided a = blockOfMatrix((Strided){call->a, call->lda}, call->element, rows, columns);
    Call block = *call;
    block.m = rows.count;
    block.n = columns.count;
    block.a = a.start;
    block.lda = a.pitch;
    narrowX(&block, call->transA ? call->m : call->n, terms);
    narrowY(&block, call->transA ? call->n : call->m, results);
    if (terms.first > 0) block.beta = ambiOneOf(call->scalar);
    call->cblas(&block);
}

static void runGemv(const Call *call) {
    const int termPitch = call->transA ? 1 : call->lda, resultPitch = call->transA ? call->lda : 1;
    const int mostTerms = least(MAX_TERMS, least(mostAtPitch(termPitch), mostAtPitch(call->incx)));
    const int mostResults = least(mostAtPitch(resultPitch), mostAtPitch(call->incy));
    EACH_RANGE (results, call->transA ? call->n : call->m, mostResults)
        EACH_RANGE (terms, call->transA ? call->m : call->n, mostTerms) runGemvBlock(call, terms, results);
}

static void runTask(const void *data, size_t item, void *scratch) {
    (void)item, (void)scratch;
    Call call = *(const Call *)data;
    call.alpha = ambiScalarAt(&call.keptAlpha);
    call.beta = ambiScalarAt(&call.keptBeta);
    if (call.n < 0) call.n = 0; /* as level 1 takes it */
    call.driver(&call);
}

/* The reference CBLAS ends the process on a bad gemv. The other routines take any size and increment. */
static bool isValidGemv(const Call *call) {
    const bool holdsRows = call->lda >= call->m && call->lda >= 1;
    return call->transA <= AMBI_BLAS_OP_C && call->m >= 0 && call->n >= 0 && holdsRows && call->incx && call->incy;
}

static ambiBlasStatus_t submit(ambiBlasHandle_t handle, const char *name, Call call) {
    AMBI_BLAS_REQUIRE_HANDLE();
    if (call.driver == runGemv && !isValidGemv(&call)) return AMBI_BLAS_STATUS_INVALID_VALUE;
    call.keptAlpha = ambiKeepScalar(handle, call.alpha, call.scalar);
    call.keptBeta = ambiKeepScalar(handle, call.beta, call.scalar);
    AMBI_BLAS_TRY(ambiEnqueueBlas(handle, name, runTask, &call, sizeof call));
    return ambiAwaitResult(handle, call.result);
}

/* Each family's driver, and its call of the routine `f` on the block `c`. S is the kind of its scalars. */
// clang-format off
#define X (void *)c->x, c->incx
#define Y (void *)c->y, c->incy
#define RESULT(S) *(AMBI_BLAS_KIND_##S *)c->result
#define AXPY(DEFINE, f, S)         DEFINE(runElementwise, f(c->n, VALUE_##S(c->alpha), X, Y))
#define SCAL(DEFINE, f, S)         DEFINE(runElementwise, f(c->n, VALUE_##S(c->alpha), X))
#define COPY(DEFINE, f, S)         DEFINE(runElementwise, f(c->n, X, Y))
#define SWAP(DEFINE, f, S)         DEFINE(runElementwise, f(c->n, X, Y))
#define ROT(DEFINE, f, S)          DEFINE(runElementwise, f(c->n, X, Y, VALUE_##S(c->alpha), VALUE_##S(c->beta)))
#define ROTM(DEFINE, f, S)         DEFINE(runElementwise, f(c->n, X, Y, c->result))
#define ROTG(DEFINE, f, S)         DEFINE(runOnce, f((void *)c->a, (void *)c->b, (void *)c->c, (void *)c->result))
#define ROTMG(DEFINE, f, S)        DEFINE(runOnce, f((void *)c->a, (void *)c->b, (void *)c->x, VALUE_##S(c->y), (void *)c->result))
#define DOT(DEFINE, f, S)          DEFINE(runSum, RESULT(S) = f(c->n, X, Y))
#define COMPLEX_DOT(DEFINE, f, S)  DEFINE(runSum, f(c->n, X, Y, (void *)c->result))
#define ABSOLUTE_SUM(DEFINE, f, S) DEFINE(runSum, RESULT(S) = c->incx > 0 ? f(c->n, X) : 0)
#define NORM(DEFINE, f, S)         DEFINE(runNorm, RESULT(S) = c->incx > 0 ? f(c->n, X) : 0)
#define LARGEST(DEFINE, f, S)      DEFINE(findLargest, (void)c)
#define SMALLEST(DEFINE, f, S)     DEFINE(findSmallest, (void)c)
#define GEMV(DEFINE, f, S)         DEFINE(runGemv, f(CblasColMajor, CblasNoTrans + c->transA, c->m, c->n, \
                                                     VALUE_##S(c->alpha), c->a, c->lda, X, VALUE_##S(c->beta), Y))
// clang-format on

#define DRIVER_OF(driver, ...) driver
#define CALL_OF(driver, ...) __VA_ARGS__
#define FIELD(type, name) .name = name,

#define AMBI_BLAS_WITHOUT_PRODUCTS
#define AMBI_BLAS_CALL(name, family, T, S, routine)                                                                    \
    static void call##name(const Call *c) { family(CALL_OF, cblas_##routine, S); }                                     \
    AMBI_BLAS_SIGNATURE(name, family, T, S) {                                                                          \
        const Call call = {.driver = family(DRIVER_OF, , S),                                                           \
                           .cblas = call##name,                                                                        \
                           .element = TYPE_##T,                                                                        \
                           .scalar = TYPE_##S,                                                                         \
                           AMBI_BLAS_##family(FIELD, FIELD, , )};                                                      \
        return submit(handle, #name, call);                                                                            \
    }
#include <ambi/dialect/blas.def>
