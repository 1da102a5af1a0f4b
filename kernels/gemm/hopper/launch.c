/* Describes the matrices to TMA, lays out the stages, and launches at most one persistent block on each SM. */
#include <stdatomic.h>

#include "launch.h"
#include "plan/split.h"

static const double cacheBytes = 50 << 20;

static int elementBytesOf(const ambiVariant *variant) {
    return variant->needs & ambiNeedsPieces ? AMBI_PIECE_BYTES : ambiBytesOf(variant->about.input);
}

int ambiHopperRowsFetched(const ambiVariant *variant, bool contiguousK, int tileRows, int sharers) {
    const int squareRows = AMBI_HOPPER_ROW_BYTES / elementBytesOf(variant);
    return (int)ambiRoundUp(tileRows, !contiguousK  ? squareRows
                                      : sharers > 1 ? sharers * AMBI_HOPPER_SWIZZLED_ROWS
                                                    : 1);
}

/* `sharers` blocks fetch each tile between them. */
static ambiError_t describeOperand(ambiHopperOperand *maps, const ambiVariant *variant, const ambiProduct *product,
                                   ambiOperand operand, int tileRows, int sharers) {
    const int elementBytes = elementBytesOf(variant), copies = ambiCopiesOf(product, operand);
    maps->lastFirstRow = (int)(operand.rows / tileRows * tileRows);
    maps->wholeRows = ambiHopperRowsFetched(variant, operand.contiguousK, tileRows, sharers);
    maps->lastRows =
        ambiHopperRowsFetched(variant, operand.contiguousK, (int)operand.rows - maps->lastFirstRow, sharers);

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

/* Whether the kernel can apply the epilogue to the sums as they lie in registers. */
static bool finishesInRegisters(const ambiVariant *variant, const ambiResult *result) {
    if (result->type == ambiI32) return onlyScales(result) && result->alpha == 1;
    if (onlyScales(result)) return true;
    const bool mayKeepElements = variant->needs & ambiNeedsPieces && result->beta != 0; /* those in doubt */
    const bool needsExactGelu = result->activation == ambiActivationGelu && ambiBytesOf(result->type) != 2;
    const bool addsOneThing = result->beta == 0 || (!result->bias.values && !result->activation);
    return addsOneThing && !mayKeepElements && !needsExactGelu && !result->transposed && !result->aux.values &&
           result->packWidth >= 2;
}

ambiStorePath ambiHopperStorePath(const ambiVariant *variant, const ambiProduct *product) {
    const ambiResult *result = &product->result;
    if (result->type == ambiI8) return ambiStoreBoxes; /* residues */
    if (!finishesInRegisters(variant, result)) return ambiStoreElements;
    /* TMA may write the whole of the 16 bytes in which a row ends. */
    const int64_t strides = result->d.pitch | result->d.batchStride | result->columns;
    if (ambiSuitsWideAccess(result->d.values, strides, result->type)) return ambiStoreBoxes;
    return onlyScales(result) && !result->transposed && !result->d.indirect ? ambiStoreRuns : ambiStoreElements;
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

    arguments->cutsBoxes = ambiHopperCutsBoxes(product, tiling->tileN, elementBytes);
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

static int stageBytesOf(int tileM, int rowsOfB) {
    return (tileM + (int)ambiRoundUp(rowsOfB, AMBI_HOPPER_SWIZZLED_ROWS)) * AMBI_HOPPER_ROW_BYTES;
}

int ambiHopperCountStages(const ambiVariant *variant, int tileM, int rowsOfB, int trays) {
    const int allTrayBytes = tileM / AMBI_HOPPER_WARP_ROWS * trays * AMBI_HOPPER_TRAY_BYTES;
    const int room = (int)variant->sharedBytes - AMBI_HOPPER_CONTROL_BYTES - allTrayBytes;
    const int fitting = room / stageBytesOf(tileM, rowsOfB);
    return fitting < AMBI_HOPPER_MAX_STAGES ? fitting : AMBI_HOPPER_MAX_STAGES;
}

/* With a second tray a warp need not wait for its stores. That is worth a stage only where k is short. */
static void layOutStages(ambiHopperArguments *arguments, const ambiVariant *variant) {
    enum { SHORT_K_TILES = 8 };
    const ambiProduct *product = &arguments->product;
    const ambiSchedule *schedule = &product->schedule;
    const int tileM = schedule->tiling.tileM, rowsOfB = arguments->b.wholeRows;
    const int warpBytes = schedule->tiling.tileN * AMBI_HOPPER_WARP_ROWS * ambiBytesOf(product->result.type);
    const bool isFree =
        ambiHopperCountStages(variant, tileM, rowsOfB, 2) == ambiHopperCountStages(variant, tileM, rowsOfB, 1);
    const bool pays = warpBytes > AMBI_HOPPER_TRAY_BYTES && schedule->kTiles <= SHORT_K_TILES &&
                      schedule->tasks > schedule->workers && !(variant->needs & ambiNeedsPieces);
    arguments->trays = isFree || pays ? 2 : 1;
    arguments->stageBytes = stageBytesOf(tileM, rowsOfB);
    arguments->stages = ambiHopperCountStages(variant, tileM, rowsOfB, arguments->trays);
}

/* An operand that is large and read once, such as a layer's weights, is seldom in the cache already. Its first k-tiles
 * keep memory busy between one kernel and the next. Where the other operand is thin, memory is the limit throughout, so
 * half the cache is filled that way. */
static void planEarlyFetch(ambiHopperOperand *maps, double bytes, int sharers, int64_t otherRows) {
    enum { BLOCK_BYTES = 64 << 10, MEMORY_BOUND_BLOCK_BYTES = 224 << 10, THIN_ROWS = 128 };
    if (bytes < cacheBytes / 3) return;
    const bool isMemoryBound = bytes > 0.8 * cacheBytes && otherRows <= THIN_ROWS;
    const int kTileBytes = maps->wholeRows / sharers * AMBI_HOPPER_ROW_BYTES;
    maps->earlyKTiles = (isMemoryBound ? MEMORY_BOUND_BLOCK_BYTES : BLOCK_BYTES) / kTileBytes;
}

static void chooseCacheUse(ambiHopperArguments *arguments, const ambiVariant *variant) {
    const ambiProduct *product = &arguments->product;
    const ambiSchedule *schedule = &product->schedule;
    const ambiTiling *tiling = &schedule->tiling;
    for (int i = 0; i < 2; i++) {
        const bool hasOneReader = (i == 0 ? schedule->tilesN : schedule->tilesM) == 1;
        if (!hasOneReader) continue;
        const ambiOperand operand = i == 0 ? product->a : product->b, other = i == 0 ? product->b : product->a;
        const double values = (double)operand.rows * (double)product->k * ambiCopiesOf(product, operand);
        const double bytes = values * elementBytesOf(variant);
        ambiHopperOperand *maps = i == 0 ? &arguments->a : &arguments->b;
        maps->passesOnce = bytes > cacheBytes;
        planEarlyFetch(maps, bytes, i == 0 ? tiling->clusterN : tiling->clusterM, other.rows);
    }
    /* In one round of slices, all of B's readers run together. Letting it go leaves the cache to the slices' sums. */
    if (tiling->policy == ambiSplitK && schedule->tasks <= schedule->workers) arguments->b.passesOnce = true;
}

static ambiError_t launch(const ambiVariant *variant, const ambiProduct *product, ambiStream_t stream) {
    const ambiSchedule *schedule = &product->schedule;
    const ambiTiling *tiling = &schedule->tiling;
    const ambiResult *result = &product->result;
    const ambiKernel *kernel = &variant->kernels[ambiLayoutForm(product)];
    AMBI_TRY(
        ambiFuncSetAttribute(kernel->entry, ambiFuncAttributeMaxDynamicSharedMemorySize, (int)variant->sharedBytes));

    ambiHopperArguments arguments = {.product = *product,
                                     .storePath = ambiHopperStorePath(variant, product),
                                     .onlyScales = onlyScales(result),
                                     .scalesFirst = onlyScales(result) && result->alpha != 1,
                                     .readsTiles =
                                         result->beta != 0 || result->activation >= ambiActivationReluGradient};
    AMBI_TRY(describeOperand(&arguments.a, variant, product, product->a, tiling->tileM, tiling->clusterN));
    AMBI_TRY(describeOperand(&arguments.b, variant, product, product->b, tiling->tileN, tiling->clusterM));
    arguments.prefetches = !arguments.onlyScales || product->a.scales.values || product->b.scales.values;
    if (arguments.storePath == ambiStoreBoxes) AMBI_TRY(describeResult(&arguments));
    layOutStages(&arguments, variant);
    chooseCacheUse(&arguments, variant);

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
    const bool transposesResidues = product->result.type == ambiI8 && product->result.transposed;
    return !transposesResidues && product->b.scales.rowStride < sizeLimit && sizes < sizeLimit && strides < strideLimit;
}

const ambiVariantKind ambiHopperKind = {.launch = launch,
                                        .accepts = accepts,
                                        .estimate = ambiEstimateHopper,
                                        .pack = ambiPackOperandsOnHopper,
                                        .addSlices = ambiAddSlicesOnHopper};
