/* Level 1 and gemv on the CPU: each call is a task in the handle's stream, which CBLAS carries out. */
#include <cblas.h>
#include <math.h>

#include <ambi/cores.h>

#include "scalars.h"

typedef struct Call {
    void (*run)(const struct Call *call);
    ambiBlasOperation_t transA;
    int m, n, lda, incx, incy;
    const void *alpha, *beta, *a, *b, *c, *x, *y, *result;
    ambiScalar keptAlpha, keptBeta;
} Call;

/* CBLAS keeps no state. */
ambiBlasStatus_t ambiBackendBlasOpen(ambiBlasHandle_t handle) { return ambiBackendBlasConfigure(handle); }
ambiBlasStatus_t ambiBackendBlasClose(ambiBlasHandle_t handle) { return ambiBackendBlasConfigure(handle); }

ambiBlasStatus_t ambiBackendBlasConfigure(ambiBlasHandle_t handle) {
    (void)handle;
    return AMBI_BLAS_STATUS_SUCCESS;
}

static void runCall(const void *data, size_t item, void *scratch) {
    (void)item, (void)scratch;
    Call call = *(const Call *)data;
    call.alpha = ambiScalarAt(&call.keptAlpha);
    call.beta = ambiScalarAt(&call.keptBeta);
    call.run(&call);
}

/* A result in the host's memory makes the call wait, as in the vendors' libraries. */
static ambiBlasStatus_t submit(ambiBlasHandle_t handle, Call call, size_t scalarBytes, bool isValid) {
    AMBI_BLAS_REQUIRE_HANDLE();
    if (!isValid) return AMBI_BLAS_STATUS_INVALID_VALUE;
    call.keptAlpha = ambiKeepScalar(handle, call.alpha, scalarBytes);
    call.keptBeta = ambiKeepScalar(handle, call.beta, scalarBytes);
    ambiError_t status = ambiRunOnCores(
        &(ambiCoreWork){.name = "BLAS", .run = runCall, .arguments = &call, .argumentBytes = sizeof call, .items = 1},
        handle->stream);
    if (status == ambiSuccess && call.result && handle->pointerMode == AMBI_BLAS_POINTER_MODE_HOST)
        status = ambiStreamSynchronize(handle->stream);
    return status == ambiSuccess ? AMBI_BLAS_STATUS_SUCCESS : AMBI_BLAS_STATUS_EXECUTION_FAILED;
}

static double partAt(const void *values, size_t index, size_t partBytes) {
    return fabs(partBytes == sizeof(float) ? ((const float *)values)[index] : ((const double *)values)[index]);
}

/* CBLAS has no such routine. A complex number's size is the sum of its parts'. */
static int findSmallest(const Call *call, size_t elementBytes, size_t partBytes) {
    int found = 0;
    double least = 0;
    for (int i = 0; i < call->n && call->incx > 0; i++) {
        const void *element = (const char *)call->x + (size_t)i * (size_t)call->incx * elementBytes;
        const double size =
            partAt(element, 0, partBytes) + (elementBytes > partBytes ? partAt(element, 1, partBytes) : 0);
        if (!found || size < least) found = i + 1, least = size;
    }
    return found;
}

enum { BYTES_S = 4, BYTES_D = 8, BYTES_C = 8, BYTES_Z = 16 };

/* CBLAS takes a real scalar by value, and a complex one by address. */
#define VALUE_S(scalar) *(const float *)(scalar)
#define VALUE_D(scalar) *(const double *)(scalar)
#define VALUE_C(scalar) scalar
#define VALUE_Z(scalar) scalar
#define X (void *)c->x, c->incx
#define Y (void *)c->y, c->incy

#define RUN_AXPY(cblas, T, S) cblas(c->n, VALUE_##S(c->alpha), X, Y)
#define RUN_SCAL(cblas, T, S) cblas(c->n, VALUE_##S(c->alpha), X)
#define RUN_COPY(cblas, T, S) cblas(c->n, X, Y)
#define RUN_SWAP RUN_COPY
#define RUN_DOT(cblas, T, S) *(AMBI_BLAS_KIND_##S *)c->result = cblas(c->n, X, Y)
#define RUN_COMPLEX_DOT(cblas, T, S) cblas(c->n, X, Y, (void *)c->result)
#define RUN_NORM(cblas, T, S) *(AMBI_BLAS_KIND_##S *)c->result = c->incx > 0 ? cblas(c->n, X) : 0
#define RUN_LARGEST(cblas, T, S) *(int *)c->result = c->n > 0 && c->incx > 0 ? (int)cblas(c->n, X) + 1 : 0
#define RUN_SMALLEST(cblas, T, S) *(int *)c->result = findSmallest(c, BYTES_##T, BYTES_##S)
#define RUN_ROT(cblas, T, S) cblas(c->n, X, Y, VALUE_##S(c->alpha), VALUE_##S(c->beta))
#define RUN_ROTG(cblas, T, S) cblas((void *)c->a, (void *)c->b, (void *)c->c, (void *)c->result)
#define RUN_ROTM(cblas, T, S) cblas(c->n, X, Y, c->result)
#define RUN_ROTMG(cblas, T, S) cblas((void *)c->a, (void *)c->b, (void *)c->x, VALUE_##S(c->y), (void *)c->result)
#define RUN_GEMV(cblas, T, S)                                                                                          \
    cblas(CblasColMajor, CblasNoTrans + c->transA, c->m, c->n, VALUE_##S(c->alpha), c->a, c->lda, X,                   \
          VALUE_##S(c->beta), Y)

/* The reference CBLAS ends the process on a bad gemv. The other routines take any size and step. */
static bool isValidGemv(Call c) {
    return c.transA <= AMBI_BLAS_OP_C && c.m >= 0 && c.n >= 0 && c.lda >= (c.m > 1 ? c.m : 1) && c.incx && c.incy;
}

#define FIELD(type, name) .name = name,
#define OPERATION_FIELD(name) .name = name,
#define AMBI_BLAS_WITHOUT_PRODUCTS
#define AMBI_BLAS_CALL(name, family, element, scalar, cblas)                                                           \
    static void run##name(const Call *c) { RUN_##family(cblas_##cblas, element, scalar); }                             \
    AMBI_BLAS_SIGNATURE(name, family, element, scalar) {                                                               \
        const Call call = {AMBI_BLAS_##family(FIELD, OPERATION_FIELD, , ).run = run##name};                            \
        return submit(handle, call, BYTES_##scalar, !strstr(#name, "gemv") || isValidGemv(call));                      \
    }
#include <ambi/dialect/blas.def>
