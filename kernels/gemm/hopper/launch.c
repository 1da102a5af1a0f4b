/* Describes the matrices to TMA, lays out the stages, and launches at most one persistent block on each SM. */
#include <stdatomic.h>

#include "arguments.h"

static const double cacheBytes = 50 << 20;

static int elementBytesOf(const ambiVariant *variant) { return variant->about.precision == ambiPrecisionTF32 ? 4 : 2; }

int ambiHopperRowsFetched(const ambiVariant *variant, bool contiguousK, int tileRows, int sharers) {
    const int squareRows = AMBI_HOPPER_ROW_BYTES / elementBytesOf(variant);
    return (int)ambiRoundUp(tileRows, !contiguousK ? squareRows : sharers > 1 ? AMBI_HOPPER_HALVED_ROWS : 1);
}

/* `sharers` blocks fetch each tile between them, and `readers` workers need it. */
static ambiError_t describeOperand(ambiHopperOperand *maps, const ambiVariant *variant, const ambiProduct *product,
                                   ambiOperand operand, int tileRows, int sharers, unsigned readers) {
    const int elementBytes = elementBytesOf(variant), copies = ambiCopiesOf(product, operand);
    maps->lastFirstRow = (int)(operand.rows / tileRows * tileRows);
    maps->wholeRows = ambiHopperRowsFetched(variant, operand.contiguousK, tileRows, sharers);
    maps->lastRows =
        ambiHopperRowsFetched(variant, operand.contiguousK, (int)operand.rows - maps->lastFirstRow, sharers);
    maps->passesOnce = readers == 1 && (double)operand.rows * (double)product->k * elementBytes * copies > cacheBytes;

    const int boxRows = operand.contiguousK ? maps->wholeRows : AMBI_HOPPER_ROW_BYTES / elementBytes;
    ambiTensor tensor = {.values = operand.values,
                         .elementBytes = elementBytes,
                         .roundsToTf32 = variant->about.precision == ambiPrecisionTF32,
                         .rank = 3,
                         .sizes = {operand.contiguousK ? product->k : operand.rows,
                                   operand.contiguousK ? operand.rows : product->k, copies},
                         .strides = {operand.pitch, operand.batchStride},
                         .boxRowBytes = AMBI_HOPPER_ROW_BYTES,
                         .boxRows = boxRows / sharers};
    AMBI_TRY(ambiMapTensor(&maps->whole, &tensor));
    maps->last = maps->whole;
    if (!operand.contiguousK || !maps->lastRows) return ambiSuccess;
    tensor.boxRows = maps->lastRows / sharers;
    return ambiMapTensor(&maps->last, &tensor);
}

static bool onlyScales(const ambiResult *result) {
    return result->beta == 0 && !result->bias.values && !result->activation;
}

bool ambiHopperStoresByTma(const ambiVariant *variant, const ambiProduct *product) {
    const ambiResult *result = &product->result;
    /* TMA may write the whole of the 16 bytes in which a row ends. */
    const int64_t strides = result->d.pitch | result->d.batchStride | result->columns;
    if (!ambiSuitsWideAccess(result->d.values, strides, result->type)) return false;
    if (onlyScales(result)) return true;
    const bool mayKeepElements = variant->needs & ambiNeedsPieces && result->beta != 0; /* those in doubt */
    const bool needsExactGelu = result->activation == ambiActivationGelu && ambiBytesOf(result->type) != 2;
    const bool addsOneThing = result->beta == 0 || (!result->bias.values && !result->activation);
    return addsOneThing && !mayKeepElements && !needsExactGelu && !result->transposed && !result->aux.values &&
           result->packWidth >= 2;
}

static ambiError_t describeResult(ambiHopperArguments *arguments) {
    const ambiProduct *product = &arguments->product;
    const ambiResult *result = &product->result;
    const ambiTiling *tiling = &product->schedule.tiling;
    const bool inSlices = tiling->policy == ambiSplitK;
    const int elementBytes = ambiBytesOf(result->type), boxColumns = AMBI_HOPPER_ROW_BYTES / elementBytes;
    ambiTensor tensor = {
        .values = result->d.values,
        .elementBytes = elementBytes,
        .rank = 4,
        .sizes = {result->columns, result->rows, (int64_t)product->batches * (inSlices ? tiling->slices : 1), 1},
        .strides = {result->d.pitch, inSlices ? result->sliceStride : result->d.batchStride, 0},
        .boxRowBytes = result->transposed ? AMBI_HOPPER_WARP_ROWS * elementBytes : AMBI_HOPPER_ROW_BYTES,
        .boxRows = result->transposed ? boxColumns : AMBI_HOPPER_WARP_ROWS};
    arguments->resultPassesOnce =
        (double)result->rows * (double)result->columns * product->batches * elementBytes > cacheBytes;
    AMBI_TRY(ambiMapTensor(&arguments->edge, &tensor));

    arguments->cutsBoxes = tiling->tileN % boxColumns != 0 && product->b.rows > tiling->tileN;
    if (!arguments->cutsBoxes) return ambiSuccess;
    tensor.sizes[result->transposed ? 1 : 0] = tiling->tileN;
    tensor.sizes[3] = product->b.rows / tiling->tileN;
    tensor.strides[2] = tiling->tileN * (result->transposed ? result->d.pitch : 1);
    return ambiMapTensor(&arguments->inner, &tensor);
}

/* The counter is mixed so that no value is likely to be what the workspace happens to hold, and none is 0. */
static uint64_t newFlagValue(void) {
    static atomic_ullong calls;
    const uint64_t goldenRatio = 0x9E3779B97F4A7C15;
    return (atomic_fetch_add(&calls, 1) + 1) * goldenRatio;
}

static void layOutStages(ambiHopperArguments *arguments) {
    const ambiTiling *tiling = &arguments->product.schedule.tiling;
    const int swizzledRows = 8; /* a stage starts on a whole group of them */
    const int rows = tiling->tileM + (int)ambiRoundUp(arguments->b.wholeRows, swizzledRows);
    const int fitting = AMBI_HOPPER_STAGE_BYTES / (rows * AMBI_HOPPER_ROW_BYTES);
    arguments->stageBytes = rows * AMBI_HOPPER_ROW_BYTES;
    arguments->stages = fitting < AMBI_HOPPER_MAX_STAGES ? fitting : AMBI_HOPPER_MAX_STAGES;
}

static void chooseCacheUse(ambiHopperArguments *arguments) {
    const double smallBytes = 8 << 20;
    const ambiProduct *product = &arguments->product;
    const ambiSchedule *schedule = &product->schedule;
    const bool aIsSmaller = product->a.rows <= product->b.rows;
    const double smallerBytes =
        (double)(aIsSmaller ? product->a : product->b).rows * (double)product->k * ambiBytesOf(product->input);
    (aIsSmaller ? &arguments->b : &arguments->a)->staggers = smallerBytes <= smallBytes && product->batches == 1;
    /* In one round of slices, all of B's readers run together. Letting it go leaves the cache to the slices' sums. */
    if (schedule->tiling.policy == ambiSplitK && schedule->tasks <= schedule->workers) arguments->b.passesOnce = true;
}

static ambiError_t launch(const ambiVariant *variant, const ambiProduct *product, ambiStream_t stream) {
    const ambiSchedule *schedule = &product->schedule;
    const ambiTiling *tiling = &schedule->tiling;
    const ambiKernel *kernel = &variant->kernels[ambiLayoutForm(product)];
    AMBI_TRY(
        ambiFuncSetAttribute(kernel->entry, ambiFuncAttributeMaxDynamicSharedMemorySize, (int)variant->sharedBytes));

    ambiHopperArguments arguments = {.product = *product,
                                     .storesByTma = ambiHopperStoresByTma(variant, product),
                                     .onlyScales = onlyScales(&product->result)};
    AMBI_TRY(
        describeOperand(&arguments.a, variant, product, product->a, tiling->tileM, tiling->clusterN, schedule->tilesN));
    AMBI_TRY(
        describeOperand(&arguments.b, variant, product, product->b, tiling->tileN, tiling->clusterM, schedule->tilesM));
    if (arguments.storesByTma) AMBI_TRY(describeResult(&arguments));
    layOutStages(&arguments);
    chooseCacheUse(&arguments);

    unsigned workers = schedule->tasks < schedule->workers ? schedule->tasks : schedule->workers;
    if (schedule->streamedTiles) {
        arguments.readyFlag = newFlagValue();
        if (workers < (unsigned)tiling->streamWorkers) workers = (unsigned)tiling->streamWorkers;
    }
    const unsigned workerBlocks = (unsigned)(tiling->clusterM * tiling->clusterN);
    const unsigned clusterBlocks = tiling->policy == ambiClusterSplitK ? (unsigned)tiling->slices : workerBlocks;
    void *pointer = &arguments;
    return ambiLaunchEarly(kernel, ambiDim3(workers * workerBlocks, 1, 1),
                           ambiDim3((unsigned)variant->about.threads, 1, 1), clusterBlocks, variant->sharedBytes,
                           stream, &pointer);
}

/* A tensor map's coordinates are ints, and its strides have 40 bits. */
static bool accepts(const ambiVariant *variant, const ambiProduct *product) {
    (void)variant;
    const int64_t sizeLimit = INT64_C(1) << 30, strideLimit = INT64_C(1) << 38;
    const int64_t sizes =
        product->a.rows | product->b.rows | product->k | product->a.pitch | product->b.pitch | product->result.d.pitch;
    const int64_t strides = product->a.batchStride | product->b.batchStride | product->result.d.batchStride;
    return sizes < sizeLimit && strides < strideLimit;
}

const ambiVariantKind ambiHopperKind = {
    .launch = launch, .accepts = accepts, .estimate = ambiEstimateHopper, .addSlices = ambiAddSlicesOnHopper};
