/* The bias, the activations and their gradients, a separate D, and batches as arrays of pointers. */
#include <math.h>

#include "trial.h"

TestSuite(epilogues, .init = requireDevice);

/* Each matrix that the call lacks has no `host`. A bias and its gradient are one row, or in ambiColMajor one column. */
typedef struct {
    Trial trial;
    Matrix d, bias, aux, gradient;
} Fused;

static double gelu(double x) { return x / 2 * (1 + tanh(sqrt(2 / M_PI) * (x + 0.044715 * x * x * x))); }

static double activated(ambiActivation activation, double value, double before) {
    const double step = 1e-5;
    switch (activation) {
    case ambiActivationRelu: return fmax(value, 0);
    case ambiActivationGelu: return gelu(value);
    case ambiActivationReluGradient: return before > 0 ? value : 0;
    case ambiActivationGeluGradient: return value * (gelu(before + step) - gelu(before - step)) / (2 * step);
    default: return value;
    }
}

static bool isRowMajor(const Trial *trial) { return trial->desc.layout == ambiRowMajor; }

static Matrix makeVector(const Trial *trial, int64_t length, bool shared) {
    const bool isRow = isRowMajor(trial);
    return makeMatrix(trial, trial->desc.output, isRow ? 1 : length, isRow ? length : 1, ambiNoTrans, shared);
}

static double *entryOf(const Matrix *vector, int64_t batch, int64_t index) {
    return elementIn(vector, batch, 0, 0) + index;
}

static int64_t gradientLength(const ambiGemmDesc *desc) {
    if (desc->biasGradientOf == ambiBiasGradientOfResult) return desc->layout == ambiRowMajor ? desc->n : desc->m;
    return desc->biasGradientOf == ambiBiasGradientOfA ? desc->m : desc->n;
}

/* The activation is given, and the rest is drawn. */
static Fused openFused(Trial trial) {
    openTrial(&trial);
    Fused fused = {.trial = trial};
    ambiGemmDesc *desc = &fused.trial.desc;
    const bool takesEpilogue = desc->output != ambiF64 && desc->output != ambiI32;
    if (!takesEpilogue || pick(2)) {
        trial.padding += 8;
        fused.d = makeMatrix(&trial, desc->output, desc->m, desc->n, ambiNoTrans, false);
        desc->d = onDevice(&fused.d), desc->ldd = leadingOf(&fused.d), desc->strideD = fused.d.batchStride;
    }
    if (!takesEpilogue) desc->activation = ambiActivationNone;
    if (takesEpilogue && (!desc->activation || pick(3))) {
        fused.bias = makeVector(&trial, isRowMajor(&trial) ? desc->n : desc->m, pick(2));
        desc->bias = onDevice(&fused.bias), desc->strideBias = fused.bias.batchStride;
    }
    if (desc->activation >= ambiActivationReluGradient || (desc->activation && pick(2))) {
        fused.aux = makeMatrix(&trial, desc->output, desc->m, desc->n, ambiNoTrans, false);
        for (size_t i = 0; i < fused.aux.count; i++) fused.aux.host[i] *= 4;
        desc->aux = onDevice(&fused.aux), desc->ldAux = leadingOf(&fused.aux), desc->strideAux = fused.aux.batchStride;
    }
    if (takesEpilogue && pick(2)) {
        desc->biasGradientOf = (ambiBiasGradientSource)pick(3);
        fused.gradient = makeVector(&trial, gradientLength(desc), false);
        desc->biasGradient = onDevice(&fused.gradient), desc->strideBiasGradient = fused.gradient.batchStride;
    }
    return fused;
}

static void assertNear(const Trial *trial, const char *what, int64_t i, int64_t j, double got, Expected wanted) {
    if (!(fabs(got - wanted.value) <= wanted.bound + roundingOf(trial->desc.output, wanted.value)))
        failAt(trial, what, i, j, got, wanted.value);
}

static void checkElement(const Fused *fused, const Matrix *result, const Matrix *aux, int64_t batch, int64_t i,
                         int64_t j) {
    const Trial *trial = &fused->trial;
    const ambiActivation activation = trial->desc.activation;
    Expected wanted = expectedAt(trial, batch, i, j);
    if (fused->bias.host) wanted.value += *entryOf(&fused->bias, batch, isRowMajor(trial) ? j : i);
    wanted.bound +=
        epsilonOf(ambiF32) * (trial->desc.output != ambiF64 && trial->desc.output != ambiI32) * fabs(wanted.value);
    const double before = aux->host ? *elementIn(aux, batch, i, j) : 0;
    if (aux->host && activation < ambiActivationReluGradient) assertNear(trial, "aux", i, j, before, wanted);

    /* GELU's slope is at most 1.13, and it may be off by a few ulps of its argument. */
    const double ulps = bytesOf(trial->desc.output) == 2 ? 0x1p-11 : 4 * epsilonOf(ambiF32);
    if (activation) wanted.bound = 1.2 * wanted.bound + ulps * fabs(wanted.value);
    wanted.value = activated(activation, wanted.value, before);
    assertNear(trial, "element", i, j, *elementIn(result, batch, i, j), wanted);
}

static void checkGradient(const Fused *fused, const Matrix *result, const Matrix *gradient, int64_t batch,
                          int64_t index) {
    const Trial *trial = &fused->trial;
    const ambiBiasGradientSource source = trial->desc.biasGradientOf;
    const Matrix *summed = source == ambiBiasGradientOfA   ? &trial->a
                           : source == ambiBiasGradientOfB ? &trial->b
                                                           : result;
    const bool alongRow = source == ambiBiasGradientOfA || (source == ambiBiasGradientOfResult && !isRowMajor(trial));
    Expected wanted = {0, 0};
    for (int64_t i = 0; i < (alongRow ? summed->columns : summed->rows); i++) {
        const double term = summed == result ? *elementIn(result, batch, alongRow ? index : i, alongRow ? i : index)
                                             : scaledValue(trial, source == ambiBiasGradientOfB, batch, index, i);
        wanted.value += term;
        wanted.bound += 16 * epsilonOf(ambiF32) * fabs(term);
    }
    assertNear(trial, "biasGradient", batch, index, *entryOf(gradient, batch, index), wanted);
}

/* Gaps hold NaN, and must still; a matrix that is only read must be as it was. */
static void assertKept(const Matrix *before, const Matrix *after, bool isWritten) {
    for (size_t i = 0; i < before->count; i++) {
        const bool isKept =
            isnan(before->host[i]) ? isnan(after->host[i]) : isWritten || before->host[i] == after->host[i];
        if (!isKept) cr_assert_fail("place %zu changed", i);
    }
}

static void runFused(Trial given) {
    enum { C, D, BIAS, AUX, GRADIENT, MATRICES };
    Fused fused = openFused(given);
    Trial *trial = &fused.trial;
    const Matrix *const matrices[MATRICES] = {&trial->c, &fused.d, &fused.bias, &fused.aux, &fused.gradient};
    const bool isWritten[MATRICES] = {!fused.d.host, true, false, trial->desc.activation < ambiActivationReluGradient,
                                      true};
    for (int i = D; i < MATRICES; i++)
        if (matrices[i]->host) uploadMatrix(matrices[i]);
    uploadTrial(trial);
    enqueueTrial(trial, NULL);

    Matrix after[MATRICES] = {0};
    for (int i = 0; i < MATRICES; i++) {
        if (matrices[i]->host) after[i] = downloadMatrix(matrices[i]);
        assertKept(matrices[i], &after[i], isWritten[i]);
    }
    const Matrix *result = &after[fused.d.host ? D : C];
    for (int64_t batch = 0; batch < batchesOf(trial); batch++) {
        for (int64_t n = 0; n < result->rows * result->columns; n++)
            checkElement(&fused, result, &after[AUX], batch, n / result->columns, n % result->columns);
        for (int64_t i = 0; fused.gradient.host && i < gradientLength(&trial->desc); i++)
            checkGradient(&fused, result, &after[GRADIENT], batch, i);
    }
    for (int i = 0; i < MATRICES; i++) free(after[i].host);
    for (int i = D; i < MATRICES; i++) {
        free(matrices[i]->host);
        AMBI_CHECK(ambiFree(matrices[i]->device));
    }
    freeTrial(trial);
}

enum { ACTIVATIONS = ambiActivationGeluGradient + 1 };

static void vary(Trial *trial, const ambiGemmVariant *variant, int most) {
    const int64_t unit = pick(3) ? 8 : 1;
    setLayout(trial, pick(8));
    varyOutput(trial);
    trial->desc.alpha = 0.7;
    trial->desc.beta = pick(3) ? 0 : 1.3;
    trial->desc.batchCount = pick(3);
    trial->desc.splitK = pick(3);
    trial->offset = unit == 1 ? pick(4) : 0;
    trial->padding = unit == 1 ? pick(4) : 0;
    setShape(trial, variant, unit * (1 + pick(most) / unit), unit * (1 + pick(most) / unit),
             unit * (1 + pick(bytesOf(trial->desc.input) == 1 ? 300 : 130) / unit));
}

static void fuseEachActivation(Trial trial, const ambiGemmVariant *variant) {
    if (strcmp(variant->family, "cblas") == 0) return; /* it leaves these to the portable variants */
    const int first = pick(ACTIVATIONS);
    for (int i = 0; i < (isSlowDevice() ? 2 : 8 * ACTIVATIONS); i++) {
        vary(&trial, variant, isSlowDevice() ? 40 : 200);
        trial.desc.activation = (ambiActivation)((first + i) % ACTIVATIONS);
        runFused(trial);
    }
}

Test(epilogues, work_in_each_variant) { forEachVariant(fuseEachActivation); }

Test(epilogues, work_in_every_mode_and_with_nothing_to_multiply) {
    const ambiGemmVariant any = {0};
    for (int i = 0; i < 2 * ACTIVATIONS * MODES; i++) {
        Trial trial = plainTrial(0, 0, 0);
        setMode(&trial, i % MODES);
        vary(&trial, &any, 40);
        trial.desc.activation = (ambiActivation)(i / MODES % ACTIVATIONS);
        if (pick(6) == 0) trial.desc.k = 0;
        if (pick(6) == 0) trial.desc.alpha = 0;
        runFused(trial);
    }
}

/* With k = 0 the epilogue sees C itself. */
Test(epilogues, gelu_is_right_over_the_whole_range_and_passes_nan) {
    const float specials[] = {0, -1e-30f, 9.9f, -9.9f, 10.1f, -10.1f, 3e38f, -3e38f, INFINITY, NAN};
    enum { COUNT = 400 };
    float inputs[COUNT], *values = managedMemory(sizeof inputs);
    for (int i = 0; i < COUNT; i++)
        values[i] = inputs[i] = i < LENGTH(specials) ? specials[i] : (float)(8 * randomUniform());
    const ambiGemmDesc desc = {
        .m = 1, .n = COUNT, .lda = 1, .ldb = COUNT, .ldc = COUNT, .beta = 1, .activation = ambiActivationGelu};
    ASSERT_OK(ambiGemm(&desc, NULL, NULL, values, NULL));
    ASSERT_OK(ambiDeviceSynchronize());
    for (int i = 0; i < COUNT; i++) {
        const double wanted = gelu(inputs[i]);
        const bool isNear = values[i] == wanted || fabs(values[i] - wanted) <= 2e-6 * fabs(wanted) + 1e-9;
        cr_assert(isnan(wanted) ? isnan(values[i]) : isNear, "GELU(%g) is %g, not %g", inputs[i], values[i], wanted);
    }
}

/* The pointers go through the batch backwards, so no stride could stand for them. */
static void multiplyThroughPointers(Trial trial, const ambiGemmVariant *variant) {
    enum { BATCHES = 3 };
    if (variant->tileM == 1 || strcmp(variant->family, "cblas") == 0) return; /* neither takes unknown alignments */
    vary(&trial, variant, 24);
    trial.desc.batchCount = BATCHES;
    openTrial(&trial);
    trial.scales[0].batchStride = trial.scales[1].batchStride = 0; /* scales cannot go backwards, so they are shared */
    trial.desc.scaleA.stride = trial.desc.scaleB.stride = 0;
    uploadTrial(&trial);
    const Matrix *const matrices[] = {&trial.a, &trial.b, &trial.c};
    char *pointers[3][BATCHES], *(*arrays)[BATCHES] = deviceMemory(sizeof pointers);
    for (int i = 0; i < 3 * BATCHES; i++) {
        const Matrix *matrix = matrices[i / BATCHES];
        const size_t skipped = (size_t)((BATCHES - 1 - i % BATCHES) * matrix->batchStride);
        pointers[i / BATCHES][i % BATCHES] = (char *)onDevice(matrix) + skipped * bytesOf(matrix->type);
    }
    ASSERT_OK(ambiMemcpy(arrays, pointers, sizeof pointers, ambiMemcpyHostToDevice));
    ambiGemmDesc desc = trial.desc;
    desc.pointerArrays = 1;
    desc.strideA = desc.strideB = desc.strideC = 0;
    ASSERT_OK(ambiGemm(&desc, arrays[0], arrays[1], arrays[2], NULL));
    closeTrial(&trial);
    ASSERT_OK(ambiFree(arrays));
}

Test(epilogues, a_batch_may_be_arrays_of_pointers) { forEachVariant(multiplyThroughPointers); }
