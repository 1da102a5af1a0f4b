/* What ambiPrecisionReproducible and ambiPrecisionSplit promise, against a chain of FMAs on the host. */
#include <float.h>
#include <math.h>

#include "trial.h"

TestSuite(precisions, .init = requireDevice);

static double fmaIn(ambiDataType type, double a, double b, double c) {
    return type == ambiF64 ? fma(a, b, c) : fmaf((float)a, (float)b, (float)c);
}

static double chained(const Trial *trial, int64_t i, int64_t j) {
    const ambiDataType type = trial->desc.input;
    double sum = 0;
    for (int64_t k = 0; k < trial->desc.k; k++)
        sum = fmaIn(type, *elementOf(&trial->a, i, k), *elementOf(&trial->b, k, j), sum);
    const double kept = trial->desc.beta == 0 ? -0.0 : fmaIn(type, trial->desc.beta, *elementOf(&trial->c, i, j), -0.0);
    return fmaIn(type, trial->desc.alpha, sum, kept);
}

static void assertChained(const Trial *trial, const Matrix *result, int64_t i, int64_t j) {
    const double got = *elementOf(result, i, j), wanted = chained(trial, i, j);
    if (isnan(wanted) ? isnan(got) && !signbit(got) : got == wanted && !signbit(got) == !signbit(wanted)) return;
    cr_assert_fail("%s: (%ld, %ld) is %a, not %a", trial->desc.variant ? trial->desc.variant : "any", i, j, got,
                   wanted);
}

static Matrix multiply(const Trial *trial) {
    uploadTrial(trial);
    enqueueTrial(trial, NULL);
    return downloadResult(trial);
}

static void scaleRow(const Trial *trial, int64_t row, double factor) {
    for (int64_t k = 0; k < trial->desc.k; k++)
        *elementOf(&trial->a, row, k) = roundTo(trial->desc.input, *elementOf(&trial->a, row, k) * factor);
}

static void scaleColumn(const Trial *trial, int64_t column, double factor) {
    for (int64_t k = 0; k < trial->desc.k; k++)
        *elementOf(&trial->b, k, column) = roundTo(trial->desc.input, *elementOf(&trial->b, k, column) * factor);
}

/* The data has subnormals, sums that underflow to -0, and a NaN that an operation makes. */
static void assertReproduced(Trial trial) {
    const double least = trial.desc.input == ambiF64 ? DBL_MIN : FLT_MIN;
    trial.desc.precision = ambiPrecisionReproducible;
    for (int i = 0; i < 4; i++) {
        trial.desc.m = 36 + i % 2, trial.desc.n = 40, trial.desc.k = 300 + i % 2;
        setLayout(&trial, pick(8));
        trial.desc.alpha = 0.7, trial.desc.beta = i / 2 ? 1.3 : 0, trial.desc.splitK = 4;
        openTrial(&trial);
        scaleRow(&trial, 0, least);
        scaleColumn(&trial, 0, least);
        for (int64_t k = 1; k < trial.desc.k; k++) *elementOf(&trial.a, 1, k) = -0.0, *elementOf(&trial.b, k, 1) = 1;
        *elementOf(&trial.a, 1, 0) = -least, *elementOf(&trial.b, 0, 1) = least;
        *elementOf(&trial.a, 2, 3) = INFINITY, *elementOf(&trial.a, 2, 4) = -INFINITY;
        const Matrix result = multiply(&trial);
        for (int64_t n = 0; n < result.rows * result.columns; n++)
            assertChained(&trial, &result, n / result.columns, n % result.columns);
        free(result.host);
        freeTrial(&trial);
    }
}

static void reproduceIfOffered(Trial trial, const ambiGemmVariant *variant) {
    if (variant->precision == ambiPrecisionReproducible) assertReproduced(trial);
}

Test(precisions, reproducible_has_the_bits_of_the_hosts_chain_of_fmas) {
    forEachVariant(reproduceIfOffered);
    Trial chosen = plainTrial(0, 0, 0);
    assertReproduced(chosen);
    setMode(&chosen, 9);
    assertReproduced(chosen);
}

static int splitVariantsRun;

static bool startSplit(Trial *trial, const ambiGemmVariant *variant, int64_t k) {
    if (variant->precision != ambiPrecisionSplit) return false;
    splitVariantsRun++;
    setLayout(trial, pick(8));
    setShape(trial, variant, 32, 32, k);
    trial->desc.fallbackTiles = managedMemory(sizeof(unsigned));
    return true;
}

static void forEachSplitVariant(void (*test)(Trial, const ambiGemmVariant *)) {
    forEachVariant(test);
    if (!splitVariantsRun) cr_skip_test("this family has no split variant for this device");
}

enum { UNIFORM, NORMAL, POSITIVE, SCALED, DISTRIBUTIONS };

static void distribute(const Trial *trial, int distribution) {
    for (int64_t n = 0; n < 2 * 32 * trial->desc.k; n++) {
        double *value = n % 2 ? elementOf(&trial->a, n / 2 % 32, n / 64) : elementOf(&trial->b, n / 64, n / 2 % 32);
        if (distribution == NORMAL) *value = (float)(sqrt(-2 * log(fabs(*value))) * cos(M_PI * randomUniform()));
        if (distribution == POSITIVE) *value = fabs(*value);
    }
    for (int line = 0; line < 32 && distribution == SCALED; line++) {
        scaleRow(trial, line, exp2(40 * randomUniform()));
        scaleColumn(trial, line, exp2(40 * randomUniform()));
    }
}

/* Each element's error counts against its own terms' size, so that scaled lines weigh alike. */
static void assertNoLessAccurate(const Trial *trial, const Matrix *result, int distribution) {
    double own = 0, chain = 0;
    for (int n = 0; n < 32 * 32; n++) {
        double exact = 0, size = 0;
        for (int64_t k = 0; k < trial->desc.k; k++) {
            const double product = *elementOf(&trial->a, n / 32, k) * *elementOf(&trial->b, k, n % 32);
            exact += product, size += fabs(product);
        }
        own += pow((*elementOf(result, n / 32, n % 32) - exact) / size, 2);
        chain += pow((chained(trial, n / 32, n % 32) - exact) / size, 2);
    }
    cr_assert_leq(own, chain, "%s, k %ld, distribution %d: %g times the chain's error", trial->desc.variant,
                  trial->desc.k, distribution, sqrt(own / chain));
}

static void splitOrdinaryData(Trial trial, const ambiGemmVariant *variant) {
    for (int64_t k = 256; k <= (onBackend("cpu") ? 256 : 32768); k *= 2) {
        for (int distribution = 0; distribution < DISTRIBUTIONS && startSplit(&trial, variant, k); distribution++) {
            trial.desc.splitK = 1;
            openTrial(&trial);
            distribute(&trial, distribution);
            const Matrix result = multiply(&trial);
            cr_assert_eq(*trial.desc.fallbackTiles, 0);
            assertNoLessAccurate(&trial, &result, distribution);
            free(result.host);
            freeTrial(&trial);
        }
    }
}

Test(precisions, split_is_no_less_accurate_than_fmas_and_does_not_fall_back) { forEachSplitVariant(splitOrdinaryData); }

enum { WILD_ROWS = 6 };

static void makeLinesWild(const Trial *trial) {
    *elementOf(&trial->a, 0, 5) = INFINITY;
    *elementOf(&trial->a, 1, 5) = NAN;
    scaleRow(trial, 2, FLT_MIN);
    *elementOf(&trial->a, 3, 5) = 1e9; /* an outlier, which makes strays of the rest */
    *elementOf(&trial->a, 4, 5) = 0x1p-60;
    for (int64_t k = 0; k < trial->desc.k; k++)
        *elementOf(&trial->a, 5, k) = ldexp(*elementOf(&trial->a, 5, k), pick(60) - 30);
    *elementOf(&trial->b, 7, 31) = -INFINITY;
}

static void splitWildData(Trial trial, const ambiGemmVariant *variant) {
    for (int i = 0; i < 4 && startSplit(&trial, variant, 256); i++) {
        trial.desc.splitK = 1 + i % 2;
        trial.desc.beta = i / 2 ? 1.3 : 0;
        openTrial(&trial);
        makeLinesWild(&trial);
        const Matrix result = multiply(&trial);
        cr_assert_eq(*trial.desc.fallbackTiles, 1);
        for (int n = 0; n < 32 * 32; n++) {
            const int row = n / 32, column = n % 32;
            if (row < WILD_ROWS || column == 31) assertChained(&trial, &result, row, column);
            else if (!(fabs(*elementOf(&result, row, column) - chained(&trial, row, column)) < 1e-4))
                cr_assert_fail("%s: (%d, %d)", variant->name, row, column);
        }
        free(result.host);
        freeTrial(&trial);
    }
}

Test(precisions, split_gives_wild_lines_the_bits_of_plain_fmas) { forEachSplitVariant(splitWildData); }

static void splitAtTheEndsOfTheRange(Trial trial, const ambiGemmVariant *variant) {
    if (!startSplit(&trial, variant, 256)) return;
    openTrial(&trial);
    for (int line = 0; line < 32; line++) {
        scaleRow(&trial, line, line == 0 ? 0 : 0x1p127);
        scaleColumn(&trial, line, line % 2 ? 0x1p-90 : 0x1p-7);
    }
    const unsigned *fallbacks = trial.desc.fallbackTiles;
    finishTrial(&trial);
    cr_assert_eq(*fallbacks, 0);
}

Test(precisions, split_scales_without_overflowing_early) { forEachSplitVariant(splitAtTheEndsOfTheRange); }

Test(precisions, split_uses_fmas_where_k_is_short) {
    const ambiGemmDesc desc = {.m = 8192,
                               .n = 8192,
                               .k = 255,
                               .lda = 255,
                               .ldb = 8192,
                               .ldc = 8192,
                               .alpha = 1,
                               .precision = ambiPrecisionSplit};
    ambiGemmPlan plan;
    void *unread = deviceMemory(16);
    ASSERT_OK(ambiGemmGetPlan(&plan, &desc, unread, unread, unread));
    cr_assert_neq(plan.variant->precision, ambiPrecisionSplit);
}
