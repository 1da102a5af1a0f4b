#include "trial.h"

#include <float.h>
#include <math.h>

enum { GUARD = 64 };

Trial plainTrial(int64_t m, int64_t n, int64_t k) { return (Trial){.desc = {.m = m, .n = n, .k = k, .alpha = 1}}; }

void setLayout(Trial *trial, int bits) {
    trial->desc.transA = bits & 1 ? ambiTrans : ambiNoTrans;
    trial->desc.transB = bits & 2 ? ambiTrans : ambiNoTrans;
    trial->desc.layout = bits & 4 ? ambiColMajor : ambiRowMajor;
}

static Matrix makeMatrix(const Trial *trial, int64_t rows, int64_t columns, ambiTranspose transpose, int64_t *leading) {
    const bool byRows = (trial->desc.layout == ambiRowMajor) == (transpose == ambiNoTrans);
    const int64_t length = byRows ? columns : rows;
    *leading = (length > 1 ? length : 1) + trial->padding;
    Matrix matrix = {rows, columns, byRows ? *leading : 1, byRows ? 1 : *leading,
                     .first = GUARD + (size_t)trial->offset};
    matrix.count = matrix.first + (size_t)((byRows ? rows : columns) * *leading) + GUARD;
    matrix.host = malloc(matrix.count * sizeof(float));
    AMBI_CHECK(ambiMalloc((void **)&matrix.device, matrix.count * sizeof(float)));
    for (size_t i = 0; i < matrix.count; i++) matrix.host[i] = NAN;
    for (int64_t i = 0; i < rows * columns; i++)
        *elementOf(&matrix, i / columns, i % columns) =
            (float)(trial->integers ? round(4 * randomUniform()) : randomUniform());
    return matrix;
}

void openTrial(Trial *trial) {
    ambiGemmDesc *desc = &trial->desc;
    trial->a = makeMatrix(trial, desc->m, desc->k, desc->transA, &desc->lda);
    trial->b = makeMatrix(trial, desc->k, desc->n, desc->transB, &desc->ldb);
    trial->c = makeMatrix(trial, desc->m, desc->n, ambiNoTrans, &desc->ldc);
}

void uploadTrial(const Trial *trial) {
    const Matrix *const matrices[] = {&trial->a, &trial->b, &trial->c};
    for (int i = 0; i < 3; i++)
        AMBI_CHECK(ambiMemcpy(matrices[i]->device, matrices[i]->host, matrices[i]->count * sizeof(float),
                              ambiMemcpyHostToDevice));
    AMBI_CHECK(ambiDeviceSynchronize());
}

void enqueueTrial(const Trial *trial, ambiStream_t stream) {
    ASSERT_OK(ambiGemm(&trial->desc, onDevice(&trial->a), onDevice(&trial->b), onDevice(&trial->c), stream));
}

float *downloadResult(const Trial *trial) {
    float *result = malloc(trial->c.count * sizeof *result);
    ASSERT_OK(ambiDeviceSynchronize());
    AMBI_CHECK(ambiMemcpy(result, trial->c.device, trial->c.count * sizeof *result, ambiMemcpyDeviceToHost));
    return result;
}

static void failAt(const Trial *trial, const char *what, int64_t i, int64_t j, double got, double wanted) {
    const ambiGemmDesc *d = &trial->desc;
    cr_assert_fail("%s (%ld, %ld) is %.9g, not %.9g: %ld x %ld x %ld, layout %d, trans %d %d, alpha %g, beta %g, "
                   "padding %d, offset %d, variant %s, splitK %d",
                   what, i, j, got, wanted, d->m, d->n, d->k, d->layout, d->transA, d->transB, d->alpha, d->beta,
                   trial->padding, trial->offset, d->variant ? d->variant : "any", d->splitK);
}

static void checkElement(const Trial *trial, int64_t i, int64_t j, double got) {
    const double alpha = (float)trial->desc.alpha, beta = (float)trial->desc.beta;
    double sum = 0, magnitude = 0;
    for (int64_t k = 0; k < trial->desc.k && alpha != 0; k++) {
        const double product = (double)*elementOf(&trial->a, i, k) * *elementOf(&trial->b, k, j);
        sum += product;
        magnitude += fabs(product);
    }
    const double kept = beta == 0 ? 0 : beta * *elementOf(&trial->c, i, j), wanted = alpha * sum + kept;
    const double bound = fmax(16, sqrt((double)trial->desc.k)) * FLT_EPSILON * (fabs(alpha) * magnitude + fabs(kept));
    const bool right = isnan(wanted)                      ? isnan(got)
                       : isinf(wanted) || trial->integers ? got == wanted
                                                          : fabs(got - wanted) <= bound;
    if (!right) failAt(trial, "element", i, j, got, wanted);
}

void closeTrial(Trial *trial) {
    Matrix result = trial->c;
    result.host = downloadResult(trial);
    for (int64_t i = 0; i < result.rows; i++) {
        for (int64_t j = 0; j < result.columns; j++) {
            checkElement(trial, i, j, *elementOf(&result, i, j));
            *elementOf(&result, i, j) = *elementOf(&trial->c, i, j);
        }
    }
    cr_assert(memcmp(result.host, trial->c.host, result.count * sizeof(float)) == 0,
              "a gap in C was written: %ld x %ld x %ld", trial->desc.m, trial->desc.n, trial->desc.k);
    free(result.host);
    const Matrix *const matrices[] = {&trial->a, &trial->b, &trial->c};
    for (int i = 0; i < 3; i++) {
        free(matrices[i]->host);
        AMBI_CHECK(ambiFree(matrices[i]->device));
    }
}

void finishTrial(Trial *trial) {
    uploadTrial(trial);
    enqueueTrial(trial, NULL);
    closeTrial(trial);
}

void runTrial(Trial trial) {
    openTrial(&trial);
    finishTrial(&trial);
}
