#include "trial.h"

#include <math.h>

enum { GUARD = 64, SCALE_BLOCK = 128, SCALE_KINDS = ambiScalePerBlock + 1 };

/* It is asked for each element, and a card takes a millisecond to give its properties. */
bool isSlowDevice(void) {
    static _Thread_local enum { UNKNOWN, EMULATED, CARD } device;
    if (device == UNKNOWN) device = isEmulated() ? EMULATED : CARD;
    return device == EMULATED;
}

Trial plainTrial(int64_t m, int64_t n, int64_t k) { return (Trial){.desc = {.m = m, .n = n, .k = k, .alpha = 1}}; }

void setLayout(Trial *trial, int bits) {
    trial->desc.transA = bits & 1 ? ambiTrans : ambiNoTrans;
    trial->desc.transB = bits & 2 ? ambiTrans : ambiNoTrans;
    trial->desc.layout = bits & 4 ? ambiColMajor : ambiRowMajor;
}

/* Scales that change along k take another path, so half the draws have none. Unscaled INT8 would overflow FP16. */
bool takesBlockScales(const Trial *trial) {
    enum { DEPTH = 2 * SCALE_BLOCK };
    static _Alignas(16) const float unread[4];
    const ambiGemmDesc desc = {.m = 1,
                               .n = 8,
                               .k = DEPTH,
                               .lda = DEPTH,
                               .ldb = 8,
                               .ldc = 8,
                               .alpha = 1,
                               .input = trial->desc.input,
                               .variant = trial->desc.variant,
                               .scaleA = {.values = unread, .kind = ambiScalePerRowBlock}};
    ambiGemmPlan plan;
    if (ambiGemmGetPlan(&plan, &desc, unread, unread, unread) == ambiSuccess) return true;
    (void)ambiGetLastError();
    return false;
}

static void varyScales(Trial *trial) {
    ambiGemmDesc *desc = &trial->desc;
    const int kinds = takesBlockScales(trial) && pick(2) ? SCALE_KINDS : ambiScalePerRow + 1;
    desc->scaleA = (ambiGemmScale){.kind = (ambiScaleKind)pick(kinds)};
    desc->scaleB = (ambiGemmScale){.kind = (ambiScaleKind)pick(kinds)};
    for (int i = 0; i < 2; i++)
        trial->isScaled[i] = desc->output != ambiI32 && (pick(5) || (desc->input == ambiI8 && desc->output == ambiF16));
}

void setMode(Trial *trial, int mode) {
    static const ambiGemmDesc modes[MODES] = {
        {.input = ambiF32},
        {.precision = ambiPrecisionReproducible},
        {.precision = ambiPrecisionSplit},
        {.precision = ambiPrecisionTF32},
        {.input = ambiF16, .output = ambiF16},
        {.input = ambiF16},
        {.input = ambiBF16, .output = ambiBF16},
        {.input = ambiBF16},
        {.input = ambiF64, .output = ambiF64},
        {.input = ambiF64, .output = ambiF64, .precision = ambiPrecisionReproducible},
        {.input = ambiF8E4M3, .output = ambiBF16},
        {.input = ambiF8E5M2},
        {.input = ambiI8, .output = ambiI32},
    };
    trial->desc.input = modes[mode].input;
    trial->desc.output = modes[mode].output;
    trial->desc.precision = modes[mode].precision;
    if (bytesOf(trial->desc.input) == 1) varyScales(trial);
}

void varyOutput(Trial *trial) {
    static const ambiDataType ofBytes[] = {ambiF32, ambiF16, ambiBF16, ambiI32, ambiI32};
    ambiGemmDesc *desc = &trial->desc;
    if (bytesOf(desc->input) == 2) desc->output = pick(3) ? desc->input : ambiF32;
    if (bytesOf(desc->input) != 1) return;
    desc->output = ofBytes[pick(desc->input == ambiI8 ? LENGTH(ofBytes) : 3)];
    varyScales(trial);
}

void forEachVariant(void (*test)(Trial trial, const ambiGemmVariant *variant)) {
    int ran = 0, count = 0, excused = 0;
    for (const ambiGemmVariant *variant; (variant = ambiGemmGetVariant(count)); count++) {
        Trial trial = plainTrial(1, 8, 8);
        trial.desc.lda = trial.desc.ldb = trial.desc.ldc = 8;
        trial.desc.variant = variant->name;
        trial.desc.input = trial.desc.output = variant->input;
        if (bytesOf(variant->input) == 1) trial.desc.output = variant->input == ambiI8 ? ambiI32 : ambiBF16;
        if (variant->precision != ambiPrecisionReproducible) trial.desc.precision = variant->precision;
        static _Alignas(16) char unread[16];
        ambiGemmPlan plan;
        if (ambiGemmGetPlan(&plan, &trial.desc, unread, unread, unread) != ambiSuccess) {
            ASSERT_DETAIL("another architecture");
            excused += strcmp(variant->family, "cpu") == 0; /* this processor lacks its instructions */
            continue;
        }
        test(trial, variant);
        ran++;
    }
    cr_log_info("%d of %d variants ran", ran, count);
    cr_assert(ran > 0 && (ran + excused == count || !onBackend("cpu")));
}

void setShape(Trial *trial, const ambiGemmVariant *variant, int64_t m, int64_t n, int64_t k) {
    if (variant->tileM == 1) {
        const int64_t lines = (n + 7) / 8 * 8;
        const bool rowMajor = trial->desc.layout == ambiRowMajor;
        m = rowMajor ? 1 : lines;
        n = rowMajor ? lines : 1;
        if (pick(2)) m = lines + 1 - m, n = lines + 1 - n;
        k = (k + 7) / 8 * 8;
        trial->offset = trial->padding = 0;
        trial->desc.batchCount = 0;
    }
    trial->desc.m = m;
    trial->desc.n = n;
    trial->desc.k = k;
}

/* Never an FP16 subnormal, which gfx90a's MFMA reads as zero. */
static double randomOperand(ambiDataType type) {
    const double value = randomUniform();
    if (isInteger(type)) return fmin(floor(128 * value), INT8_MAX);
    return type == ambiF16 && fabs(value) < 0x1p-14 ? 0 : value;
}

Matrix makeMatrix(const Trial *trial, ambiDataType type, int64_t rows, int64_t columns, ambiTranspose transpose,
                  bool shared) {
    const bool byRows = (trial->desc.layout == ambiRowMajor) == (transpose == ambiNoTrans);
    const int64_t length = byRows ? columns : rows, leading = (length > 1 ? length : 1) + trial->padding;
    const int64_t size = (byRows ? rows : columns) * leading + trial->padding, copies = shared ? 1 : batchesOf(trial);
    Matrix matrix = {type,
                     rows,
                     columns,
                     byRows ? leading : 1,
                     byRows ? 1 : leading,
                     shared ? 0 : size,
                     .first = GUARD + (size_t)trial->offset};
    matrix.count = matrix.first + (size_t)(copies * size) + GUARD;
    matrix.host = malloc(matrix.count * sizeof(double));
    AMBI_CHECK(ambiMalloc((void **)&matrix.device, matrix.count * bytesOf(type)));
    for (size_t i = 0; i < matrix.count; i++) matrix.host[i] = NAN;
    for (int64_t i = 0; i < copies * rows * columns; i++)
        *elementIn(&matrix, i / columns / rows, i / columns % rows, i % columns) =
            trial->integers ? round(4 * randomUniform()) : roundTo(type, randomOperand(type));
    return matrix;
}

/* They lie as by default, or by rows or by columns with gaps. Those of whole values are powers of two. */
static Matrix makeScales(const Trial *trial, ambiGemmScale *scale, int64_t rows) {
    const ambiScaleKind kind = scale->kind;
    const bool isDense = pick(2);
    const Trial form = {
        .desc = {.batchCount = trial->desc.batchCount, .layout = isDense || pick(2) ? ambiRowMajor : ambiColMajor},
        .padding = isDense ? 0 : pick(3),
        .offset = pick(4)};
    if (kind == ambiScalePerBlock) rows = (rows + SCALE_BLOCK - 1) / SCALE_BLOCK;
    const int64_t columns = kind >= ambiScalePerRowBlock ? (trial->desc.k + SCALE_BLOCK - 1) / SCALE_BLOCK : 1;
    const Matrix scales =
        makeMatrix(&form, ambiF32, kind == ambiScalePerTensor ? 1 : rows, columns, ambiNoTrans, pick(2));
    for (double *value = scales.host; value < scales.host + scales.count; value++) {
        if (trial->integers) *value = exp2(round(*value));
        else *value = (float)((1 + *value / 2) / (trial->desc.input == ambiI8 ? 128 : 1));
    }
    *scale = (ambiGemmScale){onDevice(&scales), kind, .stride = scales.batchStride};
    if (!isDense && scales.rowStride > 1) scale->rowStride = scales.rowStride;
    if (!isDense && (scales.columnStride > 1 || scales.rowStride == 1)) scale->kStride = scales.columnStride;
    return scales;
}

static double scaleAt(const Trial *trial, int which, int64_t batch, int64_t row, int64_t k) {
    if (!trial->isScaled[which]) return 1;
    const ambiScaleKind kind = which == 0 ? trial->desc.scaleA.kind : trial->desc.scaleB.kind;
    const int64_t scaleRow = kind == ambiScalePerTensor ? 0 : kind == ambiScalePerBlock ? row / SCALE_BLOCK : row;
    return *elementIn(&trial->scales[which], batch, scaleRow, kind >= ambiScalePerRowBlock ? k / SCALE_BLOCK : 0);
}

double scaledValue(const Trial *trial, int which, int64_t batch, int64_t row, int64_t k) {
    const double value = which == 0 ? *elementIn(&trial->a, batch, row, k) : *elementIn(&trial->b, batch, k, row);
    return value * scaleAt(trial, which, batch, row, k);
}

void openTrial(Trial *trial) {
    ambiGemmDesc *desc = &trial->desc;
    if (desc->output == ambiI32) desc->alpha = round(desc->alpha), desc->beta = round(desc->beta);
    trial->scales[0] = trial->isScaled[0] ? makeScales(trial, &desc->scaleA, desc->m) : (Matrix){0};
    trial->scales[1] = trial->isScaled[1] ? makeScales(trial, &desc->scaleB, desc->n) : (Matrix){0};
    trial->a = makeMatrix(trial, desc->input, desc->m, desc->k, desc->transA, false);
    trial->b = makeMatrix(trial, desc->input, desc->k, desc->n, desc->transB, trial->sharesB);
    trial->c = makeMatrix(trial, desc->output, desc->m, desc->n, ambiNoTrans, false);
    desc->lda = leadingOf(&trial->a), desc->strideA = trial->a.batchStride;
    desc->ldb = leadingOf(&trial->b), desc->strideB = trial->b.batchStride;
    desc->ldc = leadingOf(&trial->c), desc->strideC = trial->c.batchStride;
}

void uploadMatrix(const Matrix *matrix) {
    void *values = malloc(matrix->count * bytesOf(matrix->type));
    for (size_t i = 0; i < matrix->count; i++) storeElement(values, matrix->type, i, matrix->host[i]);
    AMBI_CHECK(ambiMemcpy(matrix->device, values, matrix->count * bytesOf(matrix->type), ambiMemcpyHostToDevice));
    free(values);
}

void uploadTrial(const Trial *trial) {
    uploadMatrix(&trial->a);
    uploadMatrix(&trial->b);
    uploadMatrix(&trial->c);
    for (int i = 0; i < 2; i++)
        if (trial->isScaled[i]) uploadMatrix(&trial->scales[i]);
    AMBI_CHECK(ambiDeviceSynchronize());
}

void enqueueTrial(const Trial *trial, ambiStream_t stream) {
    ASSERT_OK(ambiGemm(&trial->desc, onDevice(&trial->a), onDevice(&trial->b), onDevice(&trial->c), stream));
}

Matrix downloadMatrix(const Matrix *matrix) {
    Matrix result = *matrix;
    ASSERT_OK(ambiDeviceSynchronize());
    void *values = malloc(result.count * bytesOf(result.type));
    result.host = malloc(result.count * sizeof(double));
    AMBI_CHECK(ambiMemcpy(values, result.device, result.count * bytesOf(result.type), ambiMemcpyDeviceToHost));
    for (size_t i = 0; i < result.count; i++) result.host[i] = loadElement(values, result.type, i);
    free(values);
    return result;
}

Matrix downloadResult(const Trial *trial) { return downloadMatrix(&trial->c); }

void failAt(const Trial *trial, const char *what, int64_t row, int64_t column, double got, double wanted) {
    const ambiGemmDesc *d = &trial->desc;
    cr_assert_fail(
        "%s (%ld, %ld) is %.17g, not %.17g: %ld x %ld x %ld, types %d %d, precision %d, layout %d, trans %d %d, "
        "alpha %g, beta %g, batches %ld, padding %d, offset %d, variant %s, splitK %d, scales %d %d",
        what, row, column, got, wanted, d->m, d->n, d->k, d->input, d->output, d->precision, d->layout, d->transA,
        d->transB, d->alpha, d->beta, d->batchCount, trial->padding, trial->offset, d->variant ? d->variant : "any",
        d->splitK, trial->isScaled[0] ? (int)d->scaleA.kind : -1, trial->isScaled[1] ? (int)d->scaleB.kind : -1);
}

/* The error of one chain of FMAs, in the order of k. */
static double errorOfChain(const Trial *trial, const double *a, const double *b, double exact) {
    double chain = 0;
    for (int64_t k = 0; k < trial->desc.k; k++) {
        const double left = a[k * trial->a.columnStride], right = b[k * trial->b.rowStride];
        chain = trial->desc.input == ambiF64 ? fma(left, right, chain) : fmaf((float)left, (float)right, (float)chain);
    }
    return fabs(chain - exact);
}

Expected expectedAt(const Trial *trial, int64_t batch, int64_t row, int64_t column) {
    const ambiGemmDesc *desc = &trial->desc;
    const ambiDataType sumType = desc->output == ambiF64 || desc->output == ambiI32 ? desc->output : ambiF32;
    const double alpha = roundTo(sumType, desc->alpha), beta = roundTo(sumType, desc->beta);
    const double *a = elementIn(&trial->a, batch, row, 0), *b = elementIn(&trial->b, batch, 0, column);
    long double sum = 0;
    double magnitude = 0;
    for (int64_t first = 0; first < desc->k && alpha != 0; first += SCALE_BLOCK) {
        const double scale = scaleAt(trial, 0, batch, row, first) * scaleAt(trial, 1, batch, column, first);
        for (int64_t k = first; k < desc->k && k < first + SCALE_BLOCK; k++) {
            const double product = a[k * trial->a.columnStride] * b[k * trial->b.rowStride] * scale;
            sum += product;
            magnitude += fabs(product);
        }
    }
    const double kept = beta == 0 ? 0 : beta * *elementIn(&trial->c, batch, row, column);
    double relative =
        fmax(16, sqrt((double)desc->k)) * epsilonOf(sumType) + (desc->precision == ambiPrecisionTF32 ? 0x1p-10 : 0);
    /* NVIDIA's FP8 units keep about 14 bits as they add within a k-tile. */
    if (bytesOf(desc->input) == 1 && !isInteger(desc->input) && !isSlowDevice()) relative += 0x1p-9;
    /* Where such a chain itself breaks the bound, a split product need only keep the chain's own. */
    if (trial->isHard && errorOfChain(trial, a, b, (double)sum) > relative * magnitude)
        relative = (double)desc->k * epsilonOf(sumType);
    const double underflow = (double)desc->k * (sumType == ambiF32 ? 0x1p-149 : 0x1p-1074);
    return (Expected){(double)(alpha * sum + kept), relative * (fabs(alpha) * magnitude + fabs(kept)) + underflow};
}

double roundingOf(ambiDataType type, double value) {
    return (type == ambiF16 ? 0x1p-25 : 0) + epsilonOf(type) / 2 * fabs(value);
}

static void checkElement(const Trial *trial, int64_t batch, int64_t i, int64_t j, double got) {
    const ambiDataType type = trial->desc.output;
    const Expected wanted = expectedAt(trial, batch, i, j);
    const bool exact = isinf(wanted.value) || trial->integers || type == ambiI32;
    const bool isNear = fabs(got - wanted.value) <= wanted.bound + roundingOf(type, wanted.value);
    if (!(isnan(wanted.value) ? isnan(got) : exact ? got == roundTo(type, wanted.value) : isNear))
        failAt(trial, "element", i, j, got, wanted.value);
}

void freeTrial(Trial *trial) {
    const Matrix *const matrices[] = {&trial->a, &trial->b, &trial->c, &trial->scales[0], &trial->scales[1]};
    for (int i = 0; i < LENGTH(matrices); i++) {
        free(matrices[i]->host);
        AMBI_CHECK(ambiFree(matrices[i]->device));
    }
}

void closeTrial(Trial *trial) {
    const Matrix result = downloadResult(trial);
    for (int64_t n = 0; n < batchesOf(trial) * result.rows * result.columns; n++) {
        const int64_t batch = n / result.columns / result.rows, i = n / result.columns % result.rows,
                      j = n % result.columns;
        checkElement(trial, batch, i, j, *elementIn(&result, batch, i, j));
        *elementIn(&result, batch, i, j) = NAN;
    }
    for (size_t i = 0; i < result.count; i++)
        if (!isnan(result.host[i])) failAt(trial, "gap", (int64_t)i - (int64_t)result.first, 0, result.host[i], NAN);
    free(result.host);
    freeTrial(trial);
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
