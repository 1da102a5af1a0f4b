/* On the CPU, CBLAS never gets an operand whose offsets reach 2^31 elements, and the blocks that it gets instead make
 * up the right result. The linker sends the BLAS's calls through the spies here. */
#include <cblas.h>
#include <criterion/criterion.h>
#include <limits.h>
#include <sys/mman.h>

#include <ambi/dialect/blas.h>

static int cblasCalls;
static long long furthestOffset;

/* Even a pitch that a single column never uses counts, since a kernel may work it into an address. */
static void note(long long rows, long long columns, long long pitch) {
    const long long offset = columns * llabs(pitch) + rows;
    if (offset > furthestOffset) furthestOffset = offset;
}

__typeof__(cblas_sgemm) __real_cblas_sgemm;
__typeof__(cblas_sgemv) __real_cblas_sgemv;
__typeof__(cblas_saxpy) __real_cblas_saxpy;
__typeof__(cblas_sdot) __real_cblas_sdot;

void __wrap_cblas_sgemm(int order, int transA, int transB, int m, int n, int k, float alpha, const float *a, int lda,
                        const float *b, int ldb, float beta, float *c, int ldc) {
    cblasCalls++;
    note(transA == CblasNoTrans ? m : k, transA == CblasNoTrans ? k : m, lda);
    note(transB == CblasNoTrans ? k : n, transB == CblasNoTrans ? n : k, ldb);
    note(m, n, ldc);
    __real_cblas_sgemm(order, transA, transB, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc);
}

void __wrap_cblas_sgemv(int order, int trans, int m, int n, float alpha, const float *a, int lda, const float *x,
                        int incx, float beta, float *y, int incy) {
    cblasCalls++;
    note(m, n, lda);
    note(1, trans == CblasNoTrans ? n : m, incx);
    note(1, trans == CblasNoTrans ? m : n, incy);
    __real_cblas_sgemv(order, trans, m, n, alpha, a, lda, x, incx, beta, y, incy);
}

void __wrap_cblas_saxpy(int n, float alpha, const float *x, int incx, float *y, int incy) {
    cblasCalls++;
    note(1, n, incx);
    note(1, n, incy);
    __real_cblas_saxpy(n, alpha, x, incx, y, incy);
}

float __wrap_cblas_sdot(int n, const float *x, int incx, const float *y, int incy) {
    cblasCalls++;
    note(1, n, incx);
    note(1, n, incy);
    return __real_cblas_sdot(n, x, incx, y, incy);
}

/* At FAR a block has several columns, and SIZE of them reach past 2^31. At FURTHEST it has one. */
enum { SIZE = 70, NEAR = SIZE + 1, FAR = (1 << 25) - 3, FURTHEST = (1 << 26) + 5 };
static const int farPitches[] = {FAR, FURTHEST};
static const float alpha = 2, beta = -3;
static ambiBlasHandle_t handle;

typedef struct {
    float *elements;
    size_t pitch;
} Matrix;

static float *at(Matrix matrix, bool isTransposed, int row, int column) {
    return matrix.elements + (isTransposed ? row * matrix.pitch + column : column * matrix.pitch + row);
}

static float valueAt(int seed, int row, int column) {
    return (float)((seed + 3 * row + 5 * column + row * column) % 7 - 3);
}

/* Only the pages that hold its columns take memory. */
static Matrix makeMatrix(int seed, bool isTransposed, int pitch) {
    const Matrix matrix = {mmap(NULL, (size_t)SIZE * pitch * sizeof(float), PROT_READ | PROT_WRITE,
                                MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0),
                           pitch};
    if (matrix.elements == MAP_FAILED) cr_skip_test("needs tens of GiB of address space");
    madvise(matrix.elements, (size_t)SIZE * pitch * sizeof(float), MADV_NOHUGEPAGE);
    for (int row = 0; row < SIZE; row++)
        for (int column = 0; column < SIZE; column++)
            *at(matrix, isTransposed, row, column) = valueAt(seed, row, column);
    return matrix;
}

enum { SEED_A, SEED_B, SEED_C };

static float productAt(int row, int column) {
    float sum = 0;
    for (int i = 0; i < SIZE; i++) sum += valueAt(SEED_A, row, i) * valueAt(SEED_B, i, column);
    return sum;
}

static float updatedAt(int row, int column) {
    return alpha * productAt(row, column) + beta * valueAt(SEED_C, row, column);
}

static void openHandle(void) { cr_assert_eq(ambiBlasCreate(&handle), AMBI_BLAS_STATUS_SUCCESS); }
static void closeHandle(void) { ambiBlasDestroy(handle); }

static void finish(ambiBlasStatus_t status) {
    cr_assert_eq(status, AMBI_BLAS_STATUS_SUCCESS);
    cr_assert_eq(ambiDeviceSynchronize(), ambiSuccess);
    cr_assert_gt(cblasCalls, 0, "the spies saw nothing");
    cr_assert_leq(furthestOffset, INT_MAX, "CBLAS was given an offset of %lld elements", furthestOffset);
}

TestSuite(blas_blocks, .init = openHandle, .fini = closeHandle);

static void checkGemm(bool transA, bool transB, int lda, int ldb, int ldc) {
    const Matrix a = makeMatrix(SEED_A, transA, lda), b = makeMatrix(SEED_B, transB, ldb);
    const Matrix c = makeMatrix(SEED_C, false, ldc);
    finish(ambiBlasSgemm(handle, transA ? AMBI_BLAS_OP_T : AMBI_BLAS_OP_N, transB ? AMBI_BLAS_OP_T : AMBI_BLAS_OP_N,
                         SIZE, SIZE, SIZE, &alpha, a.elements, lda, b.elements, ldb, &beta, c.elements, ldc));
    int wrong = 0;
    for (int row = 0; row < SIZE; row++)
        for (int column = 0; column < SIZE; column++) wrong += *at(c, false, row, column) != updatedAt(row, column);
    cr_assert_eq(wrong, 0, "%d wrong, transposing %d %d, at pitches %d %d %d", wrong, transA, transB, lda, ldb, ldc);
}

Test(blas_blocks, gemm_reaches_past_32_bit_offsets_in_any_operand) {
    for (int transA = 0; transA <= 1; transA++)
        for (int transB = 0; transB <= 1; transB++) {
            for (int i = 0; i < 2; i++) {
                checkGemm(transA, transB, farPitches[i], NEAR, NEAR);
                checkGemm(transA, transB, NEAR, farPitches[i], NEAR);
                checkGemm(transA, transB, NEAR, NEAR, farPitches[i]);
            }
            checkGemm(transA, transB, FAR, FAR, FAR);
        }
}

Test(blas_blocks, an_ordinary_gemm_is_one_call) {
    checkGemm(true, false, NEAR, NEAR, NEAR);
    cr_assert_eq(cblasCalls, 1);
}

/* The vectors are the first columns of transposed matrices. */
Test(blas_blocks, gemv_reaches_past_32_bit_offsets) {
    for (int transA = 0; transA <= 1; transA++)
        for (int i = 0; i < 2; i++) {
            const int pitch = farPitches[i];
            const Matrix a = makeMatrix(SEED_A, transA, pitch), x = makeMatrix(SEED_B, true, pitch);
            const Matrix y = makeMatrix(SEED_C, true, pitch);
            finish(ambiBlasSgemv(handle, transA ? AMBI_BLAS_OP_T : AMBI_BLAS_OP_N, SIZE, SIZE, &alpha, a.elements,
                                 pitch, x.elements, pitch, &beta, y.elements, pitch));
            for (int row = 0; row < SIZE; row++) cr_assert_eq(*at(y, true, row, 0), updatedAt(row, 0), "row %d", row);
        }
}

Test(blas_blocks, vectors_reach_past_32_bit_offsets_in_either_direction) {
    for (int i = 0; i < 2; i++) {
        const int pitch = farPitches[i];
        const Matrix x = makeMatrix(SEED_A, false, pitch), y = makeMatrix(SEED_B, true, pitch);
        float dot = 0;
        finish(ambiBlasSdot(handle, SIZE, x.elements, -pitch, y.elements, -pitch, &dot));
        cr_assert_eq(dot, productAt(0, 0));
        finish(ambiBlasSaxpy(handle, SIZE, &alpha, x.elements, -pitch, y.elements, pitch));
        for (int row = 0; row < SIZE; row++) {
            const float wanted = valueAt(SEED_B, row, 0) + alpha * valueAt(SEED_A, 0, SIZE - 1 - row);
            cr_assert_eq(*at(y, true, row, 0), wanted, "element %d", row);
        }
    }
}

/* Added in order in FP32, a million tenths are 1% too many. */
Test(blas_blocks, long_sums_of_a_batch_or_a_band_keep_their_accuracy) {
    enum { TERMS = 1 << 20 };
    static float tenths[2 * TERMS], ones[TERMS];
    const float one = 1, zero = 0;
    for (int i = 0; i < 2 * TERMS; i++) tenths[i] = 0.1f, ones[i / 2] = 1;
    float batched = 0, banded[2] = {0};
    finish(ambiBlasSgemvStridedBatched(handle, AMBI_BLAS_OP_N, 1, TERMS, &one, tenths, 1, 0, ones, 1, 0, &zero,
                                       &batched, 1, 0, 1));
    finish(
        ambiBlasSgbmv(handle, AMBI_BLAS_OP_T, TERMS, 2, TERMS - 1, 0, &one, tenths, TERMS, ones, 1, &zero, banded, 1));
    cr_expect_float_eq(batched, TERMS * 0.1, TERMS * 1e-5);
    cr_expect_float_eq(banded[1], (TERMS - 1) * 0.1, TERMS * 1e-5);
}

Test(blas_blocks, a_wide_band_is_right_across_its_blocks) {
    enum { BELOW = 4100, ABOVE = 30, PITCH = BELOW + ABOVE + 1, ROWS = 9000, COLUMNS = 4200 };
    static float x[ROWS], y[ROWS];
    float *band = malloc(sizeof(float[COLUMNS][PITCH]));
    for (int i = 0; i < COLUMNS * PITCH; i++) band[i] = (float)(i % 5 - 2);
    for (int isTransposed = 0; isTransposed <= 1; isTransposed++) {
        for (int i = 0; i < ROWS; i++) x[i] = (float)(i % 7), y[i] = 1;
        ambiBlasSgbmv(handle, isTransposed, ROWS, COLUMNS, BELOW, ABOVE, &alpha, band, PITCH, x, 1, &beta, y, 1);
        cr_assert_eq(ambiDeviceSynchronize(), ambiSuccess);
        for (int j = 0; j < COLUMNS; j++)
            for (int i = j > ABOVE ? j - ABOVE : 0; i <= j + BELOW && i < ROWS; i++)
                y[isTransposed ? j : i] -= alpha * band[j * PITCH + ABOVE + i - j] * x[isTransposed ? i : j];
        int wrong = 0;
        for (int i = 0; i < (isTransposed ? COLUMNS : ROWS); i++) wrong += y[i] != beta;
        cr_expect_eq(wrong, 0);
    }
    free(band);
}
