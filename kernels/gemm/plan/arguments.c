/* Checks a call's arguments, and restates a column-major product as the row-major product of the transposes. */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "overlap.h"
#include "plan.h"

#define REFUSE(...) ambiFail(ambiErrorInvalidValue, "ambiGemm: " __VA_ARGS__)

static const int64_t maxK = INT64_C(1) << 33; /* a kernel counts its k-tiles in an int */
static const double maxElements = 0x1p56;
static const double spareWorkspaceBytes = 64e6;
static const double maxWorkspaceBytes = 0x1p62;

static ambiError_t checkRanges(const ambiGemmDesc *desc) {
    const struct {
        const char *name;
        int64_t value, most;
    } fields[] = {
        {"layout", (int)desc->layout, ambiColMajor},
        {"transA", (int)desc->transA, ambiTrans},
        {"transB", (int)desc->transB, ambiTrans},
        {"input", (int)desc->input, AMBI_TYPE_COUNT - 1},
        {"output", (int)desc->output, AMBI_TYPE_COUNT - 1},
        {"precision", (int)desc->precision, ambiPrecisionTF32},
        {"activation", (int)desc->activation, ambiActivationGeluGradient},
        {"biasGradientOf", (int)desc->biasGradientOf, ambiBiasGradientOfB},
        {"m", desc->m, INT64_MAX},
        {"n", desc->n, INT64_MAX},
        {"k", desc->k, maxK},
        {"splitK", desc->splitK, INT64_MAX},
        {"batchCount", desc->batchCount, INT64_MAX},
        {"strideA", desc->strideA, INT64_MAX},
        {"strideB", desc->strideB, INT64_MAX},
        {"strideC", desc->strideC, INT64_MAX},
        {"strideD", desc->strideD, INT64_MAX},
        {"strideBias", desc->strideBias, INT64_MAX},
        {"strideAux", desc->strideAux, INT64_MAX},
        {"strideBiasGradient", desc->strideBiasGradient, INT64_MAX},
        {"scaleA.kind", (int)desc->scaleA.kind, ambiScalePerBlock},
        {"scaleA.stride", desc->scaleA.stride, INT64_MAX},
        {"scaleA.rowStride", desc->scaleA.rowStride, INT64_MAX},
        {"scaleA.kStride", desc->scaleA.kStride, INT64_MAX},
        {"scaleB.kind", (int)desc->scaleB.kind, ambiScalePerBlock},
        {"scaleB.stride", desc->scaleB.stride, INT64_MAX},
        {"scaleB.rowStride", desc->scaleB.rowStride, INT64_MAX},
        {"scaleB.kStride", desc->scaleB.kStride, INT64_MAX},
    };
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) {
        if (fields[i].value < 0)
            return REFUSE("%s is %" PRId64 ", but must not be negative", fields[i].name, fields[i].value);
        if (fields[i].value > fields[i].most)
            return REFUSE("%s is %" PRId64 ", but may be at most %" PRId64, fields[i].name, fields[i].value,
                          fields[i].most);
    }
    if ((uintptr_t)desc->workspace % AMBI_WIDE_ACCESS)
        return REFUSE("workspace, %p, is not aligned to 16 bytes", desc->workspace);
    if (desc->workspaceBytes && !desc->workspace)
        return REFUSE("workspaceBytes is %zu, but workspace is NULL", desc->workspaceBytes);
    return ambiSuccess;
}

static bool isInt32(double scalar) { return scalar >= INT32_MIN && scalar <= INT32_MAX && scalar == (int32_t)scalar; }

static ambiError_t checkTypes(const ambiGemmDesc *desc) {
    static const char *const precisions[] = {"Default", "Reproducible", "Split", "TF32"};
    const ambiTypeInfo *input = &ambiTypes[desc->input], *output = &ambiTypes[desc->output];
    if (!(input->outputs >> desc->output & 1) || !(input->precisions >> desc->precision & 1))
        return ambiFail(ambiErrorNotSupported, "ambiGemm: input %s with output %s at ambiPrecision%s is not supported",
                        input->name, output->name, precisions[desc->precision]);
    if (!output->takesEpilogue && (desc->bias || desc->activation || desc->biasGradient))
        return ambiFail(ambiErrorNotSupported, "ambiGemm: output %s takes no bias, activation or biasGradient",
                        output->name);
    if ((desc->scaleA.values || desc->scaleB.values) && (input->bytes > 1 || desc->output == ambiI32))
        return ambiFail(ambiErrorNotSupported, "ambiGemm: input %s with output %s takes no scaleA or scaleB",
                        input->name, output->name);
    if (desc->output == ambiI32 && !(isInt32(desc->alpha) && isInt32(desc->beta)))
        return REFUSE("alpha is %g and beta is %g, but with output ambiI32 each must be a 32-bit integer", desc->alpha,
                      desc->beta);
    if (desc->aux && !desc->activation) return REFUSE("aux is set, but there is no activation");
    return ambiSuccess;
}

/* One of the call's arrays as it is stored: `rows` runs of `length` adjacent values. */
typedef struct {
    const char *name, *pitchName, *strideName;
    const void *values;
    ambiDataType type;
    int64_t rows, length, pitch, batchStride;
    bool present; /* its pitch must be valid, even if nothing uses it */
    bool read, written, indirect;
} Array;

enum { A, B, C, D, BIAS, AUX, BIAS_GRADIENT, SCALE_A, SCALE_B, ARRAYS };

static double inSumType(const ambiGemmDesc *desc, double scalar) {
    return ambiTypes[desc->output].sum == ambiF32 ? (float)scalar : scalar;
}

static bool hasContiguousK(const ambiGemmDesc *desc, int operand) {
    const bool rowMajor = desc->layout == ambiRowMajor;
    return rowMajor == (operand == A ? desc->transA == ambiNoTrans : desc->transB == ambiTrans);
}

static bool multiplies(const ambiGemmDesc *desc) {
    return desc->m > 0 && desc->n > 0 && desc->k > 0 && inSumType(desc, desc->alpha) != 0;
}

static void describeOperands(Array *arrays, const ambiGemmDesc *desc, const void *a, const void *b) {
    arrays[A] = (Array){"a", "lda", "strideA", a, .pitch = desc->lda, .batchStride = desc->strideA};
    arrays[B] = (Array){"b", "ldb", "strideB", b, .pitch = desc->ldb, .batchStride = desc->strideB};
    for (int i = A; i <= B; i++) {
        const int64_t rows = i == A ? desc->m : desc->n;
        const bool summed = desc->biasGradient &&
                            desc->biasGradientOf == (i == A ? ambiBiasGradientOfA : ambiBiasGradientOfB) &&
                            desc->m > 0 && desc->n > 0 && desc->k > 0;
        arrays[i].type = desc->input;
        arrays[i].rows = hasContiguousK(desc, i) ? rows : desc->k;
        arrays[i].length = hasContiguousK(desc, i) ? desc->k : rows;
        arrays[i].present = true;
        arrays[i].read = multiplies(desc) || summed;
    }
}

static void describeResults(Array *arrays, const ambiGemmDesc *desc, void *c) {
    const bool any = desc->m > 0 && desc->n > 0, rowMajor = desc->layout == ambiRowMajor;
    const bool readsC = inSumType(desc, desc->beta) != 0, readsAux = desc->activation >= ambiActivationReluGradient;
    arrays[C] = (Array){"c", "ldc", "strideC", c, .pitch = desc->ldc, .batchStride = desc->strideC};
    arrays[C].present = readsC || !desc->d;
    arrays[C].read = readsC;
    arrays[C].written = !desc->d;
    arrays[D] = (Array){"d", "ldd", "strideD", desc->d, .pitch = desc->ldd, .batchStride = desc->strideD};
    arrays[D].present = arrays[D].written = desc->d;
    arrays[BIAS] = (Array){"bias", .strideName = "strideBias", desc->bias, .batchStride = desc->strideBias};
    arrays[BIAS].read = desc->bias;
    arrays[AUX] = (Array){"aux", "ldAux", "strideAux", desc->aux, .pitch = desc->ldAux, .batchStride = desc->strideAux};
    arrays[AUX].present = desc->aux;
    arrays[AUX].read = readsAux;
    arrays[AUX].written = desc->aux && !readsAux;
    arrays[BIAS_GRADIENT] = (Array){"biasGradient", .strideName = "strideBiasGradient", desc->biasGradient,
                                    .batchStride = desc->strideBiasGradient, .written = desc->biasGradient};
    for (Array *array = &arrays[C]; array <= &arrays[BIAS_GRADIENT]; array++) {
        array->type = desc->output;
        array->rows = !array->pitchName ? 1 : rowMajor ? desc->m : desc->n;
        array->length = rowMajor ? desc->n : desc->m;
        array->read &= any;
        array->written &= any;
    }
    if (desc->biasGradientOf != ambiBiasGradientOfResult)
        arrays[BIAS_GRADIENT].length = desc->biasGradientOf == ambiBiasGradientOfA ? desc->m : desc->n;
}

static ambiScales scalesOf(const ambiGemmDesc *desc, int operand) {
    const ambiGemmScale *given = operand == A ? &desc->scaleA : &desc->scaleB;
    if (!given->values) return (ambiScales){0};
    ambiScales scales = {.values = given->values, .batchStride = desc->batchCount < 2 ? 0 : given->stride};
    if (given->kind == ambiScalePerTensor) return scales;

    const bool isDense = !given->rowStride && !given->kStride, variesAlongK = given->kind != ambiScalePerRow;
    const int64_t scalesInRow = variesAlongK ? ambiDivideUp(desc->k, AMBI_SCALE_BLOCK) : 1;
    scales.rowStride = given->rowStride ? given->rowStride : isDense ? scalesInRow : 1;
    if (scalesInRow > 1) scales.kStride = given->kStride ? given->kStride : 1;
    if (given->kind == ambiScalePerBlock) scales.rowShift = AMBI_SCALE_BLOCK_SHIFT;
    return scales;
}

/* An operand's scales count as one run, from the first to the last. */
static void describeScales(Array *arrays, const ambiGemmDesc *desc) {
    for (int i = A; i <= B; i++) {
        const ambiScales scales = scalesOf(desc, i);
        const bool isRead = scales.values && arrays[i].read;
        const int64_t lastRow = isRead ? ((i == A ? desc->m : desc->n) - 1) >> scales.rowShift : 0;
        const int64_t lastBlock = isRead ? (desc->k - 1) / AMBI_SCALE_BLOCK : 0;
        const double last = (double)lastRow * (double)scales.rowStride + (double)lastBlock * (double)scales.kStride;
        const int64_t length = 1 + (int64_t)fmin(last, 2 * maxElements);
        arrays[SCALE_A + i] = (Array){i == A ? "scaleA" : "scaleB",
                                      .values = scales.values,
                                      .type = ambiF32,
                                      .rows = 1,
                                      .length = length,
                                      .pitch = length,
                                      .batchStride = scales.batchStride,
                                      .read = isRead};
    }
}

static ambiError_t checkArray(const Array *array, int64_t batches) {
    const int64_t leastPitch = array->length > 1 ? array->length : 1;
    if (array->present && array->pitch < leastPitch)
        return REFUSE("%s is %" PRId64 ", but must be at least %" PRId64, array->pitchName, array->pitch, leastPitch);
    if (!array->read && !array->written) return ambiSuccess;
    if (!array->values) return REFUSE("%s is NULL", array->name);
    const size_t elementBytes = array->indirect ? sizeof(void *) : (size_t)ambiBytesOf(array->type);
    if ((uintptr_t)array->values % elementBytes)
        return REFUSE("%s, %p, is not aligned to its element's size", array->name, array->values);
    if ((double)array->rows * (double)array->pitch + (double)batches * (double)array->batchStride > maxElements)
        return REFUSE("%s, with its leading dimension and stride, is larger than any memory", array->name);
    return ambiSuccess;
}

static ambiBlock blockOf(const Array *array) {
    const int64_t bytes = ambiBytesOf(array->type);
    const int64_t pitch = array->pitchName ? array->pitch : array->length;
    return (ambiBlock){(intptr_t)array->values, array->rows, array->length * bytes, pitch * bytes};
}

static bool areOneMatrix(const Array *first, const Array *second) {
    return first->values == second->values && first->pitch == second->pitch &&
           first->batchStride == second->batchStride;
}

/* Arrays of pointers are on the device, so of those only the arrays themselves can be compared. */
static bool shareMemory(const Array *first, const Array *second) {
    if (first->indirect || second->indirect) return first->values == second->values;
    return ambiBlocksOverlap(blockOf(first), blockOf(second));
}

/* Different arrays are compared in the batch's first product. */
static ambiError_t checkOverlaps(const Array *arrays, int64_t batches) {
    for (int i = C; i < ARRAYS; i++) {
        const Array *target = &arrays[i];
        if (!target->written) continue;
        const int64_t strideBytes = target->batchStride * ambiBytesOf(target->type);
        if (!target->indirect && ambiBatchOverlaps(blockOf(target), batches, strideBytes))
            return REFUSE("%s is %" PRId64 ", so the batch's results would overlap", target->strideName,
                          target->batchStride);
        for (int j = 0; j < ARRAYS; j++) {
            const Array *other = &arrays[j];
            const bool inPlace = i == D && j == C && areOneMatrix(target, other);
            if (j != i && !inPlace && (other->read || other->written) && shareMemory(target, other))
                return REFUSE("%s overlaps %s, so writing it would spoil the product", target->name, other->name);
        }
    }
    return ambiSuccess;
}

static ambiError_t findVariant(const ambiVariant **variant, const char *name) {
    for (int i = 0; (*variant = ambiVariantAt(i)); i++)
        if (strcmp((*variant)->about.name, name) == 0) return ambiSuccess;
    return REFUSE("variant '%.64s' is not built in; ambi-info lists those that are", name);
}

/* A long batch runs in launches of equal size. */
static int batchesOfLaunch(int64_t batchCount) {
    return batchCount < 2 ? 1 : (int)ambiDivideUp(batchCount, ambiDivideUp(batchCount, AMBI_MAX_BATCHES));
}

static size_t workspaceLimitOf(const ambiGemmDesc *desc, const Array *arrays) {
    const Array *const counted[] = {&arrays[A], &arrays[B], &arrays[desc->d ? D : C]};
    double bytes = spareWorkspaceBytes;
    for (size_t i = 0; i < sizeof counted / sizeof *counted; i++) {
        const int copies = counted[i]->batchStride ? batchesOfLaunch(desc->batchCount) : 1;
        bytes += (double)counted[i]->rows * (double)counted[i]->length * ambiBytesOf(counted[i]->type) * copies;
    }
    const size_t limit = (size_t)fmin(bytes, maxWorkspaceBytes);
    return desc->workspace && desc->workspaceBytes < limit ? desc->workspaceBytes : limit;
}

static ambiOperand operandOf(const Array *array, bool contiguousK) {
    return (ambiOperand){.values = array->values,
                         .rows = contiguousK ? array->rows : array->length,
                         .pitch = array->pitch,
                         .batchStride = array->batchStride,
                         .contiguousK = contiguousK,
                         .indirect = array->indirect};
}

static ambiOperand inputOf(const ambiGemmDesc *desc, const Array *arrays, int which) {
    ambiOperand operand = operandOf(&arrays[which], hasContiguousK(desc, which));
    operand.scales = scalesOf(desc, which);
    return operand;
}

static ambiMatrix matrixOf(const Array *array) {
    if (!array->read && !array->written) return (ambiMatrix){0};
    return (ambiMatrix){(void *)array->values, array->pitch, array->batchStride, array->indirect};
}

static int packWidthOf(const ambiResult *result) {
    const ambiMatrix *const matrices[] = {&result->d, &result->c, &result->bias, &result->aux};
    uint64_t offsets = 0;
    for (size_t i = 0; i < sizeof matrices / sizeof *matrices; i++) {
        offsets |= (uintptr_t)matrices[i]->values / (unsigned)ambiBytesOf(result->type);
        offsets |= (uint64_t)(matrices[i]->pitch | matrices[i]->batchStride);
    }
    return offsets % 4 == 0 ? 4 : offsets % 2 == 0 ? 2 : 1;
}

static ambiResult resultOf(const ambiGemmDesc *desc, const Array *arrays) {
    ambiResult result = {.d = matrixOf(&arrays[desc->d ? D : C]),
                         .c = matrixOf(&arrays[C]),
                         .bias = matrixOf(&arrays[BIAS]),
                         .aux = matrixOf(&arrays[AUX]),
                         .type = desc->output,
                         .activation = desc->activation,
                         .alpha = multiplies(desc) ? inSumType(desc, desc->alpha) : 0,
                         .beta = inSumType(desc, desc->beta),
                         .rows = arrays[C].rows,
                         .columns = arrays[C].length};
    result.packWidth = packWidthOf(&result);
    return result;
}

static ambiRowSums biasGradientOf(const ambiGemmDesc *desc, const Array *arrays) {
    const ambiMatrix sums = matrixOf(&arrays[BIAS_GRADIENT]);
    if (desc->biasGradientOf == ambiBiasGradientOfResult) {
        const Array *result = &arrays[desc->d ? D : C];
        return (ambiRowSums){operandOf(result, false), result->rows, desc->output, sums};
    }
    const int operand = desc->biasGradientOf == ambiBiasGradientOfA ? A : B;
    return (ambiRowSums){inputOf(desc, arrays, operand), desc->k, desc->input, sums};
}

ambiError_t ambiCheckCall(ambiCall *call, const ambiGemmDesc *desc, const void *a, const void *b, void *c,
                          bool willRun) {
    if (!desc) return REFUSE("desc is NULL");
    AMBI_TRY(checkRanges(desc));
    AMBI_TRY(checkTypes(desc));

    Array arrays[ARRAYS];
    describeOperands(arrays, desc, a, b);
    describeResults(arrays, desc, c);
    describeScales(arrays, desc);
    for (int i = 0; i < ARRAYS; i++) {
        arrays[i].indirect = desc->pointerArrays && i <= D;
        if (desc->batchCount < 2) arrays[i].batchStride = 0;
        if (arrays[i].indirect) arrays[i].batchStride = 1;
        AMBI_TRY(checkArray(&arrays[i], desc->batchCount));
    }
    if (willRun) AMBI_TRY(checkOverlaps(arrays, desc->batchCount));

    const int left = desc->layout == ambiRowMajor ? A : B, right = left == A ? B : A;
    *call = (ambiCall){
        .product = {.a = inputOf(desc, arrays, left),
                    .b = inputOf(desc, arrays, right),
                    .result = resultOf(desc, arrays),
                    .input = desc->input,
                    .batches = batchesOfLaunch(desc->batchCount),
                    .k = multiplies(desc) ? desc->k : 0,
                    .guard.fallbackTiles = desc->fallbackTiles},
        .constraints = {desc->precision, NULL, desc->splitK, workspaceLimitOf(desc, arrays), 0},
        .biasGradient = biasGradientOf(desc, arrays),
    };
    return desc->variant ? findVariant(&call->constraints.variant, desc->variant) : ambiSuccess;
}
