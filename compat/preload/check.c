#include "check.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#include "settings.h"
#include "summary.h"

enum { SAMPLED_ELEMENTS = 32 };

static const double leastBound = 16;          /* in epsilons; see docs/gemm.md */
static const double steepestActivation = 1.2; /* GELU's slope reaches 1.13 */
static const double geluError = 0x1p-10;      /* of its argument, where a library uses the card's quick tanh */

typedef struct {
    int64_t product, row, column;
} Place;

typedef struct Sample {
    struct {
        Place place;
        double own, limit;
    } elements[SAMPLED_ELEMENTS];
    char *savedC; /* the whole batch, dense; NULL unless the call overwrites it */
} Sample;

/* One of a call's arrays. Steps are in values. */
typedef struct {
    const void *values;
    int64_t rowStep, columnStep, productStep;
    bool isIndirect;
} Matrix;

static size_t valueBytes(const Call *call) { return call->desc.input == ambiF32 ? sizeof(float) : sizeof(double); }

static Matrix matrixOf(const Call *call, const void *values, ambiTranspose transpose, int64_t pitch, int64_t stride) {
    const bool hasAdjacentColumns = (call->desc.layout == ambiRowMajor) == (transpose == ambiNoTrans);
    return (Matrix){values, hasAdjacentColumns ? pitch : 1, hasAdjacentColumns ? 1 : pitch, stride,
                    call->desc.pointerArrays};
}

static Matrix matrixC(const Call *call) {
    return matrixOf(call, call->c, ambiNoTrans, call->desc.ldc, call->desc.strideC);
}

static Matrix resultOf(const Call *call) {
    const ambiGemmDesc *desc = &call->desc;
    return desc->d ? matrixOf(call, desc->d, ambiNoTrans, desc->ldd, desc->strideD) : matrixC(call);
}

static ambiError_t copyRuns(const Call *call, void *to, size_t toPitch, const void *from, size_t fromPitch,
                            size_t bytes, size_t runs) {
    AMBI_TRY(ambiMemcpy2DAsync(to, toPitch, from, fromPitch, bytes, runs, ambiMemcpyDefault, call->stream));
    return ambiStreamSynchronize(call->stream);
}

static ambiError_t locate(char **address, const Call *call, Matrix matrix, Place place) {
    int64_t offset = place.row * matrix.rowStep + place.column * matrix.columnStep;
    *address = (char *)matrix.values;
    if (matrix.isIndirect) {
        const size_t bytes = sizeof(void *);
        AMBI_TRY(copyRuns(call, address, bytes, (void *const *)matrix.values + place.product, bytes, bytes, 1));
    } else {
        offset += place.product * matrix.productStep;
    }
    *address += offset * (int64_t)valueBytes(call);
    return ambiSuccess;
}

/* `count` values that are `step` apart. */
static ambiError_t fetch(double *values, const Call *call, Matrix matrix, Place first, int64_t step, int64_t count) {
    const size_t bytes = valueBytes(call);
    char *address = NULL;
    AMBI_TRY(locate(&address, call, matrix, first));
    AMBI_TRY(copyRuns(call, values, sizeof *values, address, (size_t)step * bytes, bytes, (size_t)count));
    for (int64_t i = 0; bytes == sizeof(float) && i < count; i++) {
        const union {
            double slot;
            float value;
        } fetched = {values[i]};
        values[i] = fetched.value;
    }
    return ambiSuccess;
}

/* Both libraries keep the type's bound, so they may differ by twice that. `line` has room for 2 k values. */
static ambiError_t findLimit(double *limit, const Call *call, Place place, double *line) {
    const ambiGemmDesc *desc = &call->desc;
    const Matrix a = matrixOf(call, call->a, desc->transA, desc->lda, desc->strideA);
    const Matrix b = matrixOf(call, call->b, desc->transB, desc->ldb, desc->strideB);
    const Matrix biases = {desc->bias, .rowStep = 1, .productStep = desc->strideBias};
    double *row = line, *column = line + desc->k, c = 0, bias = 0;
    AMBI_TRY(fetch(row, call, a, (Place){place.product, place.row, 0}, a.columnStep, desc->k));
    AMBI_TRY(fetch(column, call, b, (Place){place.product, 0, place.column}, b.rowStep, desc->k));
    if (desc->beta != 0) AMBI_TRY(fetch(&c, call, matrixC(call), place, 1, 1));
    if (desc->bias) AMBI_TRY(fetch(&bias, call, biases, place, 1, 1));

    double value = desc->beta * c + bias, magnitude = fabs(desc->beta * c) + fabs(bias);
    for (int64_t i = 0; i < desc->k; i++) {
        value += desc->alpha * row[i] * column[i];
        magnitude += fabs(desc->alpha * row[i] * column[i]);
    }
    const bool isSingle = desc->input == ambiF32;
    const double roundings = fmax(leastBound, sqrt((double)desc->k)) * (isSingle ? FLT_EPSILON : DBL_EPSILON);
    *limit = 2 * (roundings * magnitude + (double)desc->k * (isSingle ? FLT_TRUE_MIN : DBL_TRUE_MIN));
    if (desc->activation == ambiActivationGelu || desc->activation == ambiActivationGeluGradient)
        *limit = steepestActivation * *limit + geluError * fabs(value);
    return ambiSuccess;
}

static ambiError_t copyC(const Call *call, char *saved, bool restores) {
    const ambiGemmDesc *desc = &call->desc;
    const bool isRowMajor = desc->layout == ambiRowMajor;
    const size_t runs = (size_t)(isRowMajor ? desc->m : desc->n), pitch = (size_t)desc->ldc * valueBytes(call);
    const size_t bytes = (size_t)(isRowMajor ? desc->n : desc->m) * valueBytes(call);
    for (int64_t product = 0; product < desc->batchCount; product++, saved += runs * bytes) {
        char *c = NULL;
        AMBI_TRY(locate(&c, call, matrixC(call), (Place){product, 0, 0}));
        AMBI_TRY(restores ? copyRuns(call, c, pitch, saved, bytes, bytes, runs)
                          : copyRuns(call, saved, bytes, c, pitch, bytes, runs));
    }
    return ambiSuccess;
}

static int64_t pick(int64_t count, unsigned short *seed) { return (int64_t)(erand48(seed) * (double)count); }

/* The first place is the far corner, which is in an edge tile if there is one. */
static ambiError_t prepare(Sample *sample, const Call *call, double *line, unsigned short serial) {
    const ambiGemmDesc *desc = &call->desc;
    unsigned short seed[3] = {serial, serial, serial};
    Place place = {desc->batchCount - 1, desc->m - 1, desc->n - 1};
    for (int i = 0; i < SAMPLED_ELEMENTS; i++) {
        sample->elements[i].place = place;
        AMBI_TRY(findLimit(&sample->elements[i].limit, call, place, line));
        place.product = pick(desc->batchCount, seed);
        place.row = pick(desc->m, seed);
        place.column = pick(desc->n, seed);
    }
    if (!overwritesInput(call)) return ambiSuccess;
    sample->savedC = calloc((size_t)(desc->m * desc->n * desc->batchCount), valueBytes(call));
    return sample->savedC ? copyC(call, sample->savedC, false) : ambiErrorMemoryAllocation;
}

static void release(Sample *sample) {
    if (sample) free(sample->savedC);
    free(sample);
}

static void sayUnchecked(ambiError_t error) {
    fprintf(stderr, "ambi preload: a call could not be checked: %s\n", ambiGetErrorString(error));
}

Sample *beginCheck(const Call *call) {
    static atomic_ulong calls;
    const unsigned long interval = settings()->checkInterval;
    if (interval == 0) return NULL;
    const unsigned long serial = calls++;
    if (serial % interval != 0) return NULL;

    Sample *sample = calloc(1, sizeof *sample);
    double *line = calloc(2 * (size_t)call->desc.k, sizeof *line);
    const ambiError_t error =
        sample && line ? prepare(sample, call, line, (unsigned short)serial) : ambiErrorMemoryAllocation;
    free(line);
    if (error == ambiSuccess) return sample;
    sayUnchecked(error);
    release(sample);
    return NULL;
}

static ambiError_t fetchAndRestore(const Call *call) {
    Sample *sample = call->sample;
    for (int i = 0; i < SAMPLED_ELEMENTS; i++)
        AMBI_TRY(fetch(&sample->elements[i].own, call, resultOf(call), sample->elements[i].place, 1, 1));
    return sample->savedC ? copyC(call, sample->savedC, true) : ambiSuccess;
}

void sampleOwnResult(Call *call, bool hasResult) {
    if (hasResult) {
        const ambiError_t error = fetchAndRestore(call);
        if (error == ambiSuccess) return;
        sayUnchecked(error);
        call->status = ABI_CUBLAS_STATUS_EXECUTION_FAILED;
    }
    release(call->sample);
    call->sample = NULL;
}

/* As a share of the limit. Two NaNs agree, and so do two like infinities. */
static double gapBetween(double own, double theirs, double limit) {
    if (own == theirs || (isnan(own) && isnan(theirs))) return 0;
    const double gap = fabs(own - theirs) / limit;
    return isnan(gap) ? INFINITY : gap;
}

static ambiError_t compare(const Call *call) {
    const ambiGemmDesc *desc = &call->desc;
    double largest = 0;
    for (int i = 0; i < SAMPLED_ELEMENTS; i++) {
        const Place place = call->sample->elements[i].place;
        const double own = call->sample->elements[i].own;
        double theirs = 0;
        AMBI_TRY(fetch(&theirs, call, resultOf(call), place, 1, 1));
        const double gap = gapBetween(own, theirs, call->sample->elements[i].limit);
        if (gap > 1 && largest <= 1)
            fprintf(stderr,
                    "ambi preload: results differ at row %" PRId64 ", column %" PRId64 " of product %" PRId64
                    ", with m = %" PRId64 ", n = %" PRId64 ", k = %" PRId64 ": ambi gives %.17g, and cuBLAS %.17g\n",
                    place.row, place.column, place.product, desc->m, desc->n, desc->k, own, theirs);
        largest = fmax(largest, gap);
    }
    countCheck(largest);
    return ambiSuccess;
}

void finishCheck(Call *call, bool hasResult) {
    const ambiError_t error = hasResult ? compare(call) : ambiSuccess;
    if (error != ambiSuccess) sayUnchecked(error);
    release(call->sample);
    call->sample = NULL;
}
