/* The host's side of the three kinds of portable kernel: how each is launched, and what it takes. */
#include <math.h>

#include "cost.h"

static ambiError_t launch(const ambiVariant *variant, const ambiKernel *kernel, dim3 grid, const ambiProduct *product,
                          ambiStream_t stream) {
    void *arguments = (void *)product;
    const dim3 block = ambiDim3((unsigned)variant->about.threads, 1, 1);
    return ambiLaunchDescribed(kernel, grid, block, variant->sharedBytes, stream, &arguments);
}

ambiError_t ambiLaunchTiles(const ambiVariant *variant, const ambiProduct *product, ambiStream_t stream) {
    const ambiSchedule *schedule = &product->schedule;
    const ambiKernel *kernel = &variant->kernels[ambiLayoutForm(product)];
    const bool operandsAligned = ambiIsAligned(product, product->a) && ambiIsAligned(product, product->b);
    const bool resultAligned = product->result.packWidth == 4 && product->result.columns % 4 == 0;
    /* A variant that has only kernels for aligned operands has had them packed, and takes any C. */
    if (!kernel->entry || (kernel[AMBI_ALL_ALIGNED].entry && operandsAligned && resultAligned))
        kernel += AMBI_ALL_ALIGNED;
    const dim3 grid =
        ambiDim3(schedule->tilesM * schedule->tilesN, (unsigned)schedule->tiling.slices, (unsigned)product->batches);
    return launch(variant, kernel, grid, product, stream);
}

const ambiVariantKind ambiSkeletonKind = {.launch = ambiLaunchTiles};

/* One row times an aligned matrix. Where the matrix has k contiguous, the row is read in 16-byte pieces too. */
static bool acceptsVector(const ambiVariant *variant, const ambiProduct *product) {
    (void)variant;
    const ambiOperand vector = product->a, matrix = product->b;
    const bool isDense = (vector.contiguousK || vector.pitch == 1) &&
                         ambiSuitsWideAccess(vector.values, vector.batchStride, product->input);
    return vector.rows == 1 && ambiIsAligned(product, matrix) && (isDense || !matrix.contiguousK);
}

/* One block alone reads each byte, so more of the matrix stays in the cache than of a tiled product's operands. */
static double estimateVector(const ambiProduct *product, const ambiPlan *plan, const ambiCard *card) {
    const double roomGained = 1.25, cacheOverMemory = 1.8; /* as an H100 has them */
    ambiCostModel model = *card->model;
    ambiCard roomier = *card;
    model.cachedBytes *= roomGained;
    model.memoryBytesPerCycle *= cacheOverMemory;
    if (ambiInputBytes(product) * product->batches <= model.cachedBytes) roomier.model = &model;
    return ambiEstimateSkeleton(product, plan, &roomier);
}

const ambiVariantKind ambiVectorKind = {
    .launch = ambiLaunchTiles, .accepts = acceptsVector, .estimate = estimateVector};

/* Each thread of a batched kernel has 4 by 4 sums. */
static int tilesPerBlock(const ambiVariant *variant) {
    return variant->about.threads * 16 / (variant->about.tileM * variant->about.tileN);
}

static ambiError_t launchBatched(const ambiVariant *variant, const ambiProduct *product, ambiStream_t stream) {
    const unsigned blocks = (unsigned)ambiDivideUp(product->schedule.tasks, tilesPerBlock(variant));
    return launch(variant, &variant->kernels[0], ambiDim3(blocks, 1, 1), product, stream);
}

static double estimateBatched(const ambiProduct *product, const ambiPlan *plan, const ambiCard *card) {
    const ambiVariant *variant = plan->variant;
    const ambiGemmVariant *tile = &variant->about;
    const double kTiles = ceil((double)product->k / tile->tileK);
    const double blocksOnUnit =
        ceil(ceil(ambiCountTiles(product, &plan->tiling) / tilesPerBlock(variant)) / card->units);
    const double fmas = blocksOnUnit * tilesPerBlock(variant) * tile->tileM * tile->tileN * tile->tileK * kTiles;
    const double waiting = ceil(blocksOnUnit / variant->speed.blocksPerUnit) * kTiles * variant->speed.kTileCycles;
    return ambiBoundByMemory(hypot(fmas / variant->speed.fmasPerCycle, waiting), product, card);
}

const ambiVariantKind ambiBatchedKind = {.launch = launchBatched, .estimate = estimateBatched};
