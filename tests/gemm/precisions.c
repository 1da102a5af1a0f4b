/* What ambiPrecisionReproducible promises, against a chain of FMAs on the host. */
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
