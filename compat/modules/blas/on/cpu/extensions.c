/* The vendors' additions to the BLAS on the CPU. CBLAS has none of them, so they are loops on complex doubles, which
 * hold every type. */
#include <complex.h>
#include <math.h>

#include "calls.h"

typedef double complex Number;

/* Real numbers stay apart from complex arithmetic, in which an infinity would meet a zero. */
static Number times(Number a, Number b) { return cimag(a) == 0 && cimag(b) == 0 ? creal(a) * creal(b) : a * b; }
static Number over(Number a, Number b) { return cimag(a) == 0 && cimag(b) == 0 ? creal(a) / creal(b) : a / b; }

typedef struct {
    const void *values;
    int pitch;
    ambiLibraryType type;
    ambiBlasOperation_t operation;
} Matrix;

static size_t placeOf(Matrix matrix, int i, int j) {
    const size_t row = (size_t)(matrix.operation ? j : i), column = (size_t)(matrix.operation ? i : j);
    return column * (size_t)matrix.pitch + row;
}

static Number get(Matrix matrix, int i, int j) {
    const Number value = loadElement(matrix.values, placeOf(matrix, i, j), matrix.type);
    return matrix.operation == AMBI_BLAS_OP_C ? conj(value) : value;
}

static void put(Matrix matrix, int i, int j, Number value) {
    storeElement((void *)matrix.values, placeOf(matrix, i, j), matrix.type, value);
}

static Matrix matrixA(const Call *c) { return (Matrix){c->a, c->lda, c->element, c->transA}; }
static Matrix matrixB(const Call *c) { return (Matrix){c->b, c->ldb, c->element, c->transB}; }
static Matrix matrixC(const Call *c) { return (Matrix){c->c, c->ldc, c->element, AMBI_BLAS_OP_N}; }

/* With a negative increment a vector runs backwards from its highest address. */
static size_t placeInVector(int i, int length, int increment) {
    return (size_t)(increment < 0 ? length - 1 - i : i) * (size_t)llabs(increment);
}

/* A matrix whose scalar is zero is not read. */
static void addMatrices(const Call *c) {
    const Number alpha = loadElement(c->alpha, 0, c->scalar), beta = loadElement(c->beta, 0, c->scalar);
    for (int j = 0; j < c->n; j++)
        for (int i = 0; i < c->m; i++) {
            const Number ofA = alpha == 0 ? 0 : times(alpha, get(matrixA(c), i, j));
            const Number ofB = beta == 0 ? 0 : times(beta, get(matrixB(c), i, j));
            put(matrixC(c), i, j, ofA + ofB);
        }
}

static void scaleByDiagonal(const Call *c) {
    const bool scalesRows = c->side == AMBI_BLAS_SIDE_LEFT;
    for (int j = 0; j < c->n; j++)
        for (int i = 0; i < c->m; i++) {
            const size_t place = scalesRows ? placeInVector(i, c->m, c->incx) : placeInVector(j, c->n, c->incx);
            put(matrixC(c), i, j, times(loadElement(c->x, place, c->element), get(matrixA(c), i, j)));
        }
}

static void swapRows(Matrix matrix, int first, int second, int columns) {
    for (int j = 0; j < columns; j++) {
        const Number kept = get(matrix, first, j);
        put(matrix, first, j, get(matrix, second, j));
        put(matrix, second, j, kept);
    }
}

static double magnitudeOf(Number value) { return fabs(creal(value)) + fabs(cimag(value)); }

/* 0, or the place of the first zero on U's diagonal, counted from 1. */
static int findZeroPivot(const Call *c) {
    for (int i = 0; i < c->n; i++)
        if (get(matrixA(c), i, i) == 0) return i + 1;
    return 0;
}

static void factorise(const Call *c) {
    const Matrix a = matrixA(c);
    int *const pivots = (int *)c->pivots; /* NULL where there is no pivoting. They count from 1 */
    for (int step = 0; step < c->n; step++) {
        int best = step;
        for (int i = step + 1; pivots && i < c->n; i++)
            if (magnitudeOf(get(a, i, step)) > magnitudeOf(get(a, best, step))) best = i;
        if (pivots) pivots[step] = best + 1;
        swapRows(a, step, best, c->n);
        const Number pivot = get(a, step, step);
        if (pivot == 0) continue;
        for (int i = step + 1; i < c->n; i++) put(a, i, step, over(get(a, i, step), pivot));
        for (int j = step + 1; j < c->n; j++)
            for (int i = step + 1; i < c->n; i++) put(a, i, j, get(a, i, j) - times(get(a, i, step), get(a, step, j)));
    }
    if (c->infos) *(int *)c->infos = findZeroPivot(c);
}

/* Solves with op(A)'s lower triangle, or its upper one. */
static void substitute(const Call *c, Matrix x, int column, bool isLower, bool hasUnitDiagonal) {
    for (int step = 0; step < c->n; step++) {
        const int i = isLower ? step : c->n - 1 - step;
        Number rest = get(x, i, column);
        for (int j = isLower ? 0 : i + 1; j < (isLower ? i : c->n); j++)
            rest -= times(get(matrixA(c), i, j), get(x, j, column));
        put(x, i, column, hasUnitDiagonal ? rest : over(rest, get(matrixA(c), i, i)));
    }
}

/* P A = L U, so transposed, U's triangle is the lower one and the swaps come last. */
static void solveInPlace(const Call *c, Matrix x, int columns) {
    const int *const pivots = c->pivots;
    const bool isTransposed = c->transA != AMBI_BLAS_OP_N;
    for (int i = 0; pivots && !isTransposed && i < c->n; i++) swapRows(x, i, pivots[i] - 1, columns);
    for (int column = 0; column < columns; column++) {
        substitute(c, x, column, true, !isTransposed);
        substitute(c, x, column, false, isTransposed);
    }
    for (int i = c->n - 1; pivots && isTransposed && i >= 0; i--) swapRows(x, i, pivots[i] - 1, columns);
}

static void solve(const Call *c) { solveInPlace(c, matrixB(c), c->k); }

static void invert(const Call *c) {
    for (int j = 0; j < c->n; j++)
        for (int i = 0; i < c->n; i++) put(matrixC(c), i, j, i == j);
    solveInPlace(c, matrixC(c), c->n);
    if (c->infos) *(int *)c->infos = findZeroPivot(c);
}

static Number xAt(const Call *c, int i) { return loadElement(c->x, placeInVector(i, c->n, c->incx), c->xType); }
static Number yAt(const Call *c, int i) { return loadElement(c->y, placeInVector(i, c->n, c->incy), c->yType); }

static void addScaled(const Call *c) {
    const Number alpha = loadElement(c->alpha, 0, c->alphaType);
    for (int i = 0; i < c->n && alpha != 0; i++)
        storeElement((void *)c->y, placeInVector(i, c->n, c->incy), c->yType, times(alpha, xAt(c, i)) + yAt(c, i));
}

static void scale(const Call *c) {
    const Number alpha = loadElement(c->alpha, 0, c->alphaType);
    for (int i = 0; i < c->n && c->incx > 0; i++)
        storeElement((void *)c->x, placeInVector(i, c->n, c->incx), c->xType, times(alpha, xAt(c, i)));
}

static void sumProducts(const Call *c, bool conjugates) {
    long double complex sum = 0;
    for (int i = 0; i < c->n; i++) sum += times(conjugates ? conj(xAt(c, i)) : xAt(c, i), yAt(c, i));
    storeElement((void *)c->result, 0, c->resultType, (Number)sum);
}

static void dot(const Call *c) { sumProducts(c, false); }
static void conjugateDot(const Call *c) { sumProducts(c, true); }

static void measure(const Call *c) {
    long double norm = 0;
    for (int i = 0; i < c->n && c->incx > 0; i++) norm = hypotl(norm, cabs(xAt(c, i)));
    storeElement((void *)c->result, 0, c->resultType, (double)norm);
}

static bool isFloating(ambiLibraryType type) {
    return type == AMBI_R_16F || type == AMBI_R_16BF || type == AMBI_R_32F || type == AMBI_R_64F || isComplex(type);
}

/* A type that the routine does not name is left as FP32. */
static bool takesTypes(const Call *c) {
    return isFloating(c->alphaType) && isFloating(c->xType) && isFloating(c->resultType) &&
           isFloating(c->executionType) && (!c->y || c->yType == c->xType);
}

/* The result may take an operand's place only if each element stays where it is. */
static bool mayShare(const Call *c, const void *operand, ambiBlasOperation_t operation, int pitch) {
    return operand != c->c || (operation == AMBI_BLAS_OP_N && pitch == c->ldc);
}

/* getrs also tells the host which of its arguments is bad, as LAPACK numbers them. */
static bool checkSolve(const Call *c) {
    if (!c->argumentInfo) return false;
    const int leastPitch = c->n > 1 ? c->n : 1;
    const bool isBad[] = {!AMBI_BLAS_IS_Operation(c->transA),
                          c->n < 0,
                          c->k < 0,
                          false,
                          c->lda < leastPitch,
                          false,
                          false,
                          c->ldb < leastPitch};
    int *const info = (int *)c->argumentInfo;
    *info = 0;
    for (int i = 0; i < (int)(sizeof isBad / sizeof *isBad) && *info == 0; i++)
        if (isBad[i]) *info = -(i + 1);
    return *info == 0;
}

// clang-format off
#define OPERAND(array, use, operation) EXTENT(array, use, WHOLE, operation ? c->n : c->m, operation ? c->m : c->n, c->ld##array)
#define SQUARE(array, use) EXTENT(array, use, WHOLE, c->n, c->n, c->ld##array)
#define PIVOTS(use) VALUES(pivots, use, c->n, sizeof(int))
#define INFO VALUES(infos, WRITES, 1, sizeof(int))
#define RESULT VALUES(result, WRITES, 1, bytesOf(c->resultType))
#define TYPED(array, use, length) (Extent){offsetof(Call, array), use, WHOLE, 1, length, llabs(c->inc##array), bytesOf(c->array##Type)}
#define FORWARD_X(use) TYPED(x, use, c->incx > 0 ? c->n : 0)

/* dgmm's increment may be 0. */
static Extent diagonalOf(const Call *c) {
    const int length = c->side == AMBI_BLAS_SIDE_LEFT ? c->m : c->n;
    return c->incx ? VECTOR(x, READS, length) : VALUES(x, READS, length > 0, 0);
}

/* Each family gives DEFINE its function, its arrays, and a further condition. */
#define GEAM(DEFINE) DEFINE(addMatrices, \
    (OPERAND(a, READS_BY_ALPHA, c->transA), OPERAND(b, READS_BY_BETA, c->transB), OPERAND(c, WRITES, false)), \
    mayShare(c, c->a, c->transA, c->lda) && mayShare(c, c->b, c->transB, c->ldb))
#define DGMM(DEFINE) DEFINE(scaleByDiagonal, (OPERAND(a, READS, false), diagonalOf(c), OPERAND(c, WRITES, false)), \
    mayShare(c, c->a, AMBI_BLAS_OP_N, c->lda))
#define GETRF_BATCHED(DEFINE) DEFINE(factorise, (SQUARE(a, UPDATES), PIVOTS(WRITES), INFO), true)
#define GETRS_BATCHED(DEFINE) DEFINE(solve, (SQUARE(a, READS), PIVOTS(READS), EXTENT(b, UPDATES, WHOLE, c->n, c->k, c->ldb)), checkSolve(c))
#define GETRI_BATCHED(DEFINE) DEFINE(invert, (SQUARE(a, READS), PIVOTS(READS), SQUARE(c, WRITES), INFO), true)
#define AXPY_EX(DEFINE)       DEFINE(addScaled, (TYPED(x, READS_BY_ALPHA, c->n), TYPED(y, UPDATES, c->n)), c->alpha)
#define SCAL_EX(DEFINE)       DEFINE(scale, (FORWARD_X(UPDATES)), c->alpha)
#define DOT_EX(DEFINE)        DEFINE(dot, (TYPED(x, READS, c->n), TYPED(y, READS, c->n), RESULT), c->result)
#define DOTC_EX(DEFINE)       DEFINE(conjugateDot, (TYPED(x, READS, c->n), TYPED(y, READS, c->n), RESULT), c->result)
#define NORM_EX(DEFINE)       DEFINE(measure, (FORWARD_X(READS), RESULT), c->result)
// clang-format on

#define FUNCTION_OF(function, ...) function
#define CONDITION_OF CALL_OF
#define TYPE_X call.alphaType
#define IS_LEVEL_ONE(kind) (*#kind == 'X') /* the Ex forms */

#define AMBI_BLAS_CALL(name, family, T, S, routine)                                                                    \
    static ambiBlasStatus_t submit##name(ambiBlasHandle_t handle, const Call *c) {                                     \
        AMBI_BLAS_REQUIRE_HANDLE();                                                                                    \
        if (!takesTypes(c)) return AMBI_BLAS_STATUS_NOT_SUPPORTED;                                                     \
        const Extent arrays[] = {family(ARRAYS_OF)};                                                                   \
        return ambiSubmitBlas(handle, #name, *c, family(CONDITION_OF), arrays, sizeof arrays / sizeof *arrays);        \
    }                                                                                                                  \
    AMBI_BLAS_SIGNATURE(name, family, T, S) {                                                                          \
        Call call = {.run = family(FUNCTION_OF), CALL_DEFAULTS};                                                       \
        AMBI_BLAS_##family(KEEP, KEEP_CHOICE, , );                                                                     \
        call.takesAnyVector = IS_LEVEL_ONE(T);                                                                         \
        call.element = call.scalar = TYPE_##T;                                                                         \
        return submit##name(handle, &call);                                                                            \
    }
#include <ambi/dialect/blas_extensions.def>
