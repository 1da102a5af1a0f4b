/* Level 1 and gemv on the CPU. A routine's family says how CBLAS is called on one block of the vectors, and which of
 * the drivers below walks over the blocks. */
#include <cblas.h>
#include <math.h>

#include "blocks.h"
#include "calls.h"

/* CBLAS adds in one precision, and mostly in order, so that its error grows with the length where that of a GPU's tree
 * of additions hardly does. It gets this many terms at a time. */
enum { MAX_TERMS = 4096 };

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

void ambiRunGemv(const Call *call) {
    const int termPitch = call->transA ? 1 : call->lda, resultPitch = call->transA ? call->lda : 1;
    const int mostTerms = least(MAX_TERMS, least(mostAtPitch(termPitch), mostAtPitch(call->incx)));
    const int mostResults = least(mostAtPitch(resultPitch), mostAtPitch(call->incy));
    EACH_RANGE (results, call->transA ? call->n : call->m, mostResults)
        EACH_RANGE (terms, call->transA ? call->m : call->n, mostTerms) runGemvBlock(call, terms, results);
}

/* The block of a band matrix whose corner is `rows.first` and `columns.first` is a band matrix too, if that corner lies
 * within the band. */
static void runGbmvBlock(const Call *call, Range terms) {
    const int results = call->transA ? call->n : call->m;
    const int back = call->transA ? call->kl : call->ku, ahead = call->transA ? call->ku : call->kl;
    const int first = terms.first > back ? terms.first - back : 0;
    const long long reach = (long long)terms.first + terms.count + ahead;
    const Range touched = {first, (terms.first > 0 && reach < results ? (int)reach : results) - first};
    if (touched.count <= 0) return;
    const Range rows = call->transA ? terms : touched, columns = call->transA ? touched : terms;
    Call block = *call;
    block.m = rows.count;
    block.n = columns.count;
    block.kl -= rows.first - columns.first;
    block.ku += rows.first - columns.first;
    block.a = (const char *)call->a + (size_t)columns.first * (size_t)call->lda * bytesOf(call->element);
    narrowX(&block, call->transA ? call->m : call->n, terms);
    narrowY(&block, results, touched);
    if (terms.first > 0) block.beta = ambiOneOf(call->scalar);
    call->cblas(&block);
}

void ambiRunGbmv(const Call *call) {
    if (call->kl + call->ku < MAX_TERMS) call->cblas(call);
    else
        EACH_RANGE (terms, call->transA ? call->m : call->n, MAX_TERMS) runGbmvBlock(call, terms);
}

/* Each family gives DEFINE its driver, its arrays, and its call of the routine `f` on the block `c`. S is the kind of
 * its scalars. A rotation that is made from scalars names no array, so the checker takes it to write them all. */
// clang-format off
#define X (void *)c->x, c->incx
#define Y (void *)c->y, c->incy
#define RESULT(S) *(AMBI_BLAS_KIND_##S *)c->result
#define BOTH(ofX, ofY) VECTOR(x, ofX, c->n), VECTOR(y, ofY, c->n)
#define FORWARD_X(use) VECTOR(x, use, c->incx > 0 ? c->n : 0)
#define SCALAR_RESULT VALUES(result, WRITES, 1, bytesOf(c->scalar))
#define INDEX_RESULT VALUES(result, WRITES, 1, sizeof(int))

#define AXPY(DEFINE, f, S)  DEFINE(runElementwise, (BOTH(READS_BY_ALPHA, UPDATES)), f(c->n, VALUE_##S(c->alpha), X, Y))
#define SCAL(DEFINE, f, S)  DEFINE(runElementwise, (FORWARD_X(UPDATES)), f(c->n, VALUE_##S(c->alpha), X))
#define COPY(DEFINE, f, S)  DEFINE(runElementwise, (BOTH(READS, WRITES)), f(c->n, X, Y))
#define SWAP(DEFINE, f, S)  DEFINE(runElementwise, (BOTH(UPDATES, UPDATES)), f(c->n, X, Y))
#define ROT(DEFINE, f, S)   DEFINE(runElementwise, (BOTH(UPDATES, UPDATES)), f(c->n, X, Y, VALUE_##S(c->alpha), VALUE_##S(c->beta)))
#define ROTM(DEFINE, f, S)  DEFINE(runElementwise, (BOTH(UPDATES, UPDATES)), f(c->n, X, Y, c->result))
#define ROTG(DEFINE, f, S)  DEFINE(runOnce, ({0}), f((void *)c->a, (void *)c->b, (void *)c->c, (void *)c->result))
#define ROTMG(DEFINE, f, S) DEFINE(runOnce, ({0}), f((void *)c->a, (void *)c->b, (void *)c->x, VALUE_##S(c->y), (void *)c->result))
#define DOT(DEFINE, f, S)          DEFINE(runSum, (BOTH(READS, READS), SCALAR_RESULT), RESULT(S) = f(c->n, X, Y))
#define COMPLEX_DOT(DEFINE, f, S)  DEFINE(runSum, (BOTH(READS, READS), SCALAR_RESULT), f(c->n, X, Y, (void *)c->result))
#define ABSOLUTE_SUM(DEFINE, f, S) DEFINE(runSum, (FORWARD_X(READS), SCALAR_RESULT), RESULT(S) = c->incx > 0 ? f(c->n, X) : 0)
#define NORM(DEFINE, f, S)         DEFINE(runNorm, (FORWARD_X(READS), SCALAR_RESULT), RESULT(S) = c->incx > 0 ? f(c->n, X) : 0)
#define LARGEST(DEFINE, f, S)      DEFINE(findLargest, (FORWARD_X(READS), INDEX_RESULT), (void)c)
#define SMALLEST(DEFINE, f, S)     DEFINE(findSmallest, (FORWARD_X(READS), INDEX_RESULT), (void)c)
#define GEMV(DEFINE, f, S) DEFINE(ambiRunGemv, (EXTENT(a, READS_BY_ALPHA, WHOLE, c->m, c->n, c->lda), GEMV_VECTORS), \
    f(CblasColMajor, CblasNoTrans + c->transA, c->m, c->n, VALUE_##S(c->alpha), c->a, c->lda, X, VALUE_##S(c->beta), Y))
// clang-format on

#define DRIVER_OF(driver, ...) driver

#define AMBI_BLAS_WITHOUT_PRODUCTS
#define AMBI_BLAS_CALL(name, family, T, S, routine)                                                                    \
    static void call##name(const Call *c) { family(CALL_OF, cblas_##routine, S); }                                     \
    static ambiBlasStatus_t submit##name(ambiBlasHandle_t handle, const Call *c) {                                     \
        const Extent arrays[] = {family(ARRAYS_OF, , S)};                                                              \
        return ambiSubmitBlas(handle, #name, *c, true, arrays, sizeof arrays / sizeof *arrays);                        \
    }                                                                                                                  \
    AMBI_BLAS_SIGNATURE(name, family, T, S) {                                                                          \
        Call call = {.run = family(DRIVER_OF, , S),                                                                    \
                     .cblas = call##name,                                                                              \
                     .element = TYPE_##T,                                                                              \
                     .scalar = TYPE_##S,                                                                               \
                     CALL_DEFAULTS};                                                                                   \
        AMBI_BLAS_##family(KEEP, KEEP_CHOICE, , );                                                                     \
        call.takesAnyVector = call.run != ambiRunGemv;                                                                 \
        return submit##name(handle, &call);                                                                            \
    }
#include <ambi/dialect/blas.def>
