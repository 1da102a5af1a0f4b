#include "reference.h"

#include <err.h>
#include <math.h>

#include "data.h"

enum { MOST_PLACES = 1 << 14, FEWEST_PLACES = 64, MOST_TERMS = 1 << 26 };

static void *allocateOnHost(int64_t count, size_t elementBytes) {
    void *values = calloc((size_t)count, elementBytes);
    if (!values) err(EXIT_FAILURE, "the reference");
    return values;
}

/* Faults gather at the edges, so one index in eight is the last. */
static int64_t drawIndex(int64_t count, unsigned short seed[3]) {
    return erand48(seed) < 0.125 ? count - 1 : (int64_t)(erand48(seed) * (double)count);
}

/* Every element of a small result, and random ones of a large one. */
static void choosePlaces(Reference *reference, const ambiGemmDesc *desc) {
    const int64_t elements = desc->batchCount * desc->m * desc->n;
    const double affordable = fmax(fmin((double)MOST_TERMS / (double)desc->k, MOST_PLACES), FEWEST_PLACES);
    reference->count = (int64_t)fmin(affordable, (double)elements);
    Place *places = allocateOnHost(reference->count, sizeof *places);
    unsigned short seed[3] = {1, 2, 3};
    for (int64_t i = 0; i < reference->count; i++) {
        const bool every = reference->count == elements;
        places[i].matrix = every ? i / desc->n / desc->m : drawIndex(desc->batchCount, seed);
        places[i].row = every ? i / desc->n % desc->m : drawIndex(desc->m, seed);
        places[i].column = every ? i % desc->n : drawIndex(desc->n, seed);
    }
    reference->places = allocateOnDevice((double)reference->count, sizeof *places);
    AMBI_CHECK(ambiMemcpy(reference->places, places, reference->count * sizeof *places, ambiMemcpyHostToDevice));
    free(places);
}

/* The caller frees the result. */
static void *download(const void *values, int64_t count, size_t elementBytes) {
    void *copy = allocateOnHost(count, elementBytes);
    AMBI_CHECK(ambiMemcpy(copy, values, count * elementBytes, ambiMemcpyDeviceToHost));
    return copy;
}

static double *gather(const Reference *reference, GatherArguments matrix, ambiStream_t stream) {
    matrix.places = reference->places;
    matrix.placeCount = reference->count;
    matrix.gathered = reference->gathered;
    AMBI_CHECK(gatherValues_launch(gridFor(reference->count), blockForAny(), 0, stream, matrix));
    return download(reference->gathered, reference->count, sizeof(double));
}

static double *gatherC(const Reference *reference, const GemmCall *call) {
    const GatherArguments c = {
        .values = call->c, .type = call->desc.output, .matrixStride = call->desc.strideC, .rowStride = call->desc.ldc};
    return gather(reference, c, call->stream);
}

static double activate(ambiActivation activation, double x) {
    if (activation == ambiActivationRelu) return x < 0 ? 0 : x;
    if (activation == ambiActivationGelu) return x * (1 + tanh(sqrt(M_2_PI) * (x + 0.044715 * x * x * x))) / 2;
    return x;
}

static void applyEpilogue(Reference *reference, const GemmCall *call) {
    double *bias =
        gather(reference, (GatherArguments){.values = call->desc.bias, .type = call->desc.output}, call->stream);
    for (int64_t i = 0; i < reference->count; i++) {
        Expected *expected = &reference->expected[i];
        expected->value = activate(call->desc.activation, expected->value + bias[i]);
        expected->magnitude += fabs(bias[i]);
    }
    free(bias);
}

static SliceSum *sumEverySlice(const Reference *reference, const GemmCall *call, int64_t sliceCount) {
    const int64_t count = reference->count * sliceCount;
    const ReferenceArguments arguments = {.desc = call->desc,
                                          .a = call->a,
                                          .b = call->b,
                                          .places = reference->places,
                                          .placeCount = reference->count,
                                          .sliceCount = sliceCount,
                                          .sums = allocateOnDevice((double)count, sizeof(SliceSum))};
    AMBI_CHECK(sumSlices_launch(gridFor(count), blockForAny(), 0, call->stream, arguments));
    SliceSum *sums = download(arguments.sums, count, sizeof *sums);
    AMBI_CHECK(ambiFree(arguments.sums));
    return sums;
}

Reference computeReference(const GemmCall *call, const GemmType *type) {
    Reference reference = {.type = type};
    choosePlaces(&reference, &call->desc);
    reference.gathered = allocateOnDevice((double)reference.count, sizeof(double));
    reference.expected = allocateOnHost(reference.count, sizeof(Expected));

    const int64_t sliceCount = (call->desc.k + SLICE_LENGTH - 1) / SLICE_LENGTH;
    SliceSum *sums = sumEverySlice(&reference, call, sliceCount);
    double *c = gatherC(&reference, call);
    for (int64_t i = 0; i < reference.count; i++) {
        long double value = call->desc.beta == 0 ? 0 : (long double)call->desc.beta * c[i];
        double magnitude = fabs((double)value);
        for (const SliceSum *slice = sums + i * sliceCount; slice < sums + (i + 1) * sliceCount; slice++) {
            value += (long double)slice->sum + slice->lost;
            magnitude += slice->magnitude;
        }
        if (call->desc.output == ambiI32) value = (int32_t)(uint32_t)llrintl(value);
        reference.expected[i] = (Expected){(double)value, magnitude};
    }
    free(c);
    free(sums);
    if (call->desc.bias) applyEpilogue(&reference, call);
    return reference;
}

/* Two tests must hold. The norm's notices one lost term among many, and the elements' notices a small element that
 * is wrong beside large ones. Each allows several times what rounding explains. */
Verdict judgeResult(const Reference *reference, const GemmCall *call) {
    const GemmType *type = reference->type;
    const double sumEpsilon = type->element == ambiF64 ? 0x1p-53 : 0x1p-22;
    const bool isExact = call->desc.output == ambiI32;
    const double roundingError = isExact ? 0 : type->epsilon + sumEpsilon * sqrt((double)call->desc.k);
    const double unit = fmax(type->epsilon, type->element == ambiF64 ? 0x1p-52 : 0x1p-23);

    double *c = gatherC(reference, call);
    double squaredError = 0, squaredValues = 0, worst = 0;
    for (int64_t i = 0; i < reference->count; i++) {
        const Expected expected = reference->expected[i];
        if (isnan(expected.value) && isnan(c[i])) continue;
        const double difference = fabs(c[i] - expected.value);
        const double error = isnan(difference) ? INFINITY : fmax(difference - type->underflow, 0);
        squaredError += error * error;
        squaredValues += expected.value * expected.value;
        if (error > 0) worst = fmax(worst, isinf(error) ? error : error / expected.magnitude);
    }
    free(c);

    const double norm = squaredError == 0 ? 0 : sqrt(squaredError / squaredValues);
    const double normMargin = reference->count < 16 ? 256 : 4; /* a few results can all cancel */
    return (Verdict){norm, worst / unit, norm <= normMargin * roundingError && worst <= 8 * roundingError};
}

void freeReference(Reference *reference) {
    AMBI_CHECK(ambiFree(reference->places));
    AMBI_CHECK(ambiFree(reference->gathered));
    free(reference->expected);
}
