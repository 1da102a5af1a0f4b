/* gemm on the CPU. CBLAS multiplies its own four types; any other is widened to double and back. */
#include <cblas.h>
#include <math.h>

#include <ambi/cores.h>

#include "scalars.h"

typedef struct {
    ambiBlasProduct product;
    ambiScalar alpha, beta;
    ambiLibraryType scalar;
} Task;

static size_t bytesOf(ambiLibraryType type) {
    static const size_t bytes[] = {
        [AMBI_R_32F] = 4,  [AMBI_R_64F] = 8, [AMBI_R_16F] = 2, [AMBI_R_8I] = 1,  [AMBI_C_32F] = 8,
        [AMBI_C_64F] = 16, [AMBI_R_8U] = 1,  [AMBI_R_32I] = 4, [AMBI_R_16BF] = 2};
    return bytes[type];
}

static int mantissaBitsOf(ambiLibraryType type) { return type == AMBI_R_16F ? 10 : 7; }
static int biasOf(ambiLibraryType type) { return type == AMBI_R_16F ? 15 : 127; }

static double widen(uint16_t bits, ambiLibraryType type) {
    const int width = mantissaBitsOf(type), bias = biasOf(type), field = (bits & 0x7fff) >> width,
              mantissa = bits & ((1 << width) - 1);
    const double size = field > 2 * bias
                            ? (mantissa ? NAN : INFINITY)
                            : ldexp(mantissa + (field ? 1 << width : 0), (field ? field : 1) - bias - width);
    return bits >> 15 ? -size : size;
}

static uint16_t narrow(double value, ambiLibraryType type) {
    const int width = mantissaBitsOf(type), bias = biasOf(type);
    if (isnan(value)) return 0x7fff;
    const int exponent = (int)fmin(fmax(logb(value), 1 - bias), bias + 1);
    const double size = ldexp(exponent + bias - 1, width) + rint(ldexp(fabs(value), width - exponent));
    return (uint16_t)((signbit(value) ? 0x8000 : 0) | (int)fmin(size, ldexp(2 * bias + 1, width)));
}

static double load(const void *values, size_t i, ambiLibraryType type) {
    switch (type) {
    case AMBI_R_32F: return ((const float *)values)[i];
    case AMBI_R_8I: return ((const int8_t *)values)[i];
    case AMBI_R_32I: return ((const int32_t *)values)[i];
    default: return widen(((const uint16_t *)values)[i], type);
    }
}

static void store(void *values, size_t i, ambiLibraryType type, double value) {
    if (type == AMBI_R_32F) ((float *)values)[i] = (float)value;
    else if (type == AMBI_R_32I) ((int32_t *)values)[i] = (int32_t)fmax(fmin(value, INT32_MAX), INT32_MIN);
    else ((uint16_t *)values)[i] = narrow(value, type);
}

/* A packed copy, or NULL without memory. */
static double *widenMatrix(const void *values, ambiLibraryType type, int rows, int columns, int pitch) {
    double *wide = calloc((size_t)rows * (size_t)columns + 1, sizeof *wide);
    for (size_t j = 0; wide && j < (size_t)columns; j++)
        for (size_t i = 0; i < (size_t)rows; i++)
            wide[j * (size_t)rows + i] = load(values, j * (size_t)pitch + i, type);
    return wide;
}

static void multiplyWidened(const ambiBlasProduct *p, double alpha, const void *a, const void *b, double beta,
                            void *c) {
    const int rowsA = p->transA ? p->k : p->m, rowsB = p->transB ? p->n : p->k;
    double *wideA = widenMatrix(a, p->input, rowsA, p->transA ? p->m : p->k, p->lda);
    double *wideB = widenMatrix(b, p->input, rowsB, p->transB ? p->k : p->n, p->ldb);
    double *wideC = widenMatrix(c, p->output, p->m, p->n, p->ldc);
    if (wideA && wideB && wideC) {
        cblas_dgemm(CblasColMajor, CblasNoTrans + p->transA, CblasNoTrans + p->transB, p->m, p->n, p->k, alpha, wideA,
                    rowsA ? rowsA : 1, wideB, rowsB ? rowsB : 1, beta, wideC, p->m);
        for (size_t j = 0; j < (size_t)p->n; j++)
            for (size_t i = 0; i < (size_t)p->m; i++)
                store(c, j * (size_t)p->ldc + i, p->output, wideC[j * (size_t)p->m + i]);
    } else {
        ambiFailOnCores(ambiErrorMemoryAllocation, "gemm: no memory to widen the matrices");
    }
    free(wideA);
    free(wideB);
    free(wideC);
}

static void *matrixAt(const ambiBlasProduct *p, const void *base, int batch, long long stride, ambiLibraryType type) {
    return p->listed ? ((void *const *)base)[batch] : (char *)base + batch * stride * (long long)bytesOf(type);
}

static void run(const void *data, size_t item, void *scratch) {
    (void)item, (void)scratch;
    const Task *task = data;
    const ambiBlasProduct *p = &task->product;
    const void *alpha = ambiScalarAt(&task->alpha), *beta = ambiScalarAt(&task->beta);
#define MULTIPLY(cblas, alpha, beta)                                                                                   \
    cblas(CblasColMajor, CblasNoTrans + p->transA, CblasNoTrans + p->transB, p->m, p->n, p->k, alpha, a, p->lda, b,    \
          p->ldb, beta, c, p->ldc)
    for (int batch = 0; batch < p->batches; batch++) {
        const void *a = matrixAt(p, p->a, batch, p->strideA, p->input),
                   *b = matrixAt(p, p->b, batch, p->strideB, p->input);
        void *c = matrixAt(p, p->c, batch, p->strideC, p->output);
        if (p->input == AMBI_R_32F) MULTIPLY(cblas_sgemm, *(const float *)alpha, *(const float *)beta);
        else if (p->input == AMBI_R_64F) MULTIPLY(cblas_dgemm, *(const double *)alpha, *(const double *)beta);
        else if (p->input == AMBI_C_32F) MULTIPLY(cblas_cgemm, alpha, beta);
        else if (p->input == AMBI_C_64F) MULTIPLY(cblas_zgemm, alpha, beta);
        else multiplyWidened(p, load(alpha, 0, task->scalar), a, b, load(beta, 0, task->scalar), c);
    }
}

/* The combinations that cuBLAS takes. */
static bool isSupported(ambiLibraryType input, ambiLibraryType output, ambiLibraryType scalar) {
    const bool isNarrow = input == AMBI_R_16F || input == AMBI_R_16BF;
    if (input == AMBI_R_8I) return output == scalar && (scalar == AMBI_R_32I || scalar == AMBI_R_32F);
    if (isNarrow && scalar == AMBI_R_32F) return output == input || output == AMBI_R_32F;
    return input == output && input == scalar && input != AMBI_R_32I;
}

ambiBlasStatus_t ambiBackendBlasMultiply(ambiBlasHandle_t handle, const ambiBlasProduct *product) {
    const bool isComplex = product->input == AMBI_C_32F || product->input == AMBI_C_64F;
    const ambiLibraryType scalar = product->compute <= AMBI_BLAS_COMPUTE_16F_PEDANTIC ? AMBI_R_16F
                                   : product->compute >= AMBI_BLAS_COMPUTE_32I        ? AMBI_R_32I
                                   : product->compute >= AMBI_BLAS_COMPUTE_64F ? (isComplex ? AMBI_C_64F : AMBI_R_64F)
                                   : isComplex                                 ? AMBI_C_32F
                                                                               : AMBI_R_32F;
    if (!isSupported(product->input, product->output, scalar)) return AMBI_BLAS_STATUS_NOT_SUPPORTED;
    const Task task = {*product, ambiKeepScalar(handle, product->alpha, bytesOf(scalar)),
                       ambiKeepScalar(handle, product->beta, bytesOf(scalar)), scalar};
    const ambiError_t status = ambiRunOnCores(
        &(ambiCoreWork){.name = "gemm", .run = run, .arguments = &task, .argumentBytes = sizeof task, .items = 1},
        handle->stream);
    return status == ambiSuccess ? AMBI_BLAS_STATUS_SUCCESS : AMBI_BLAS_STATUS_EXECUTION_FAILED;
}
