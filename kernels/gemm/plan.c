/* Chooses a variant and a split of K, by a model of the time that each would take. Times are in cycles of one
 * unit (an SM or a compute unit); the constants were fitted on an H100. */
#include <math.h>

#include "product.h"

enum {
    FMAS_PER_CYCLE = 128,
    LOAD_CYCLES = 700, /* a tile's trip from memory: no turn of the K loop is shorter */
    RAMP_DEPTH = 24,   /* a block's start and its stores cost as much as this many steps of k */
    SECOND_KERNEL_CYCLES = 5000,
    PART_BYTES_PER_CYCLE = 10, /* a split's parts are written and read back */
    MAX_PARTS = 1024,
};

static double estimateCycles(const ambiProduct *product, const ambiGemmKernels *kernels, int parts, int units) {
    const ambiGemmVariant *tile = &kernels->about;
    const double tiles = (double)ambiDivideUp(product->m, tile->tileM) * (double)ambiDivideUp(product->n, tile->tileN);
    const double blocksOnUnit = ceil(tiles * parts / units), rounds = ceil(blocksOnUnit / kernels->blocksPerUnit);
    const double turns = (double)ambiDivideUp(ambiDivideUp(product->k, tile->tileK), parts);
    /* A unit that is not full has fewer waves to cover its stalls. */
    const double speed = kernels->speed * (0.85 + 0.15 * blocksOnUnit / (rounds * kernels->blocksPerUnit));
    const double arithmetic =
        blocksOnUnit * tile->tileM * tile->tileN * (turns * tile->tileK + RAMP_DEPTH) / (FMAS_PER_CYCLE * speed);
    const double cycles = fmax(arithmetic, rounds * (turns + 1) * LOAD_CYCLES);
    const double partBytes = (double)product->m * (double)product->n * parts * sizeof(float);
    return parts == 1 ? cycles : cycles + SECOND_KERNEL_CYCLES + partBytes / units / PART_BYTES_PER_CYCLE;
}

/* The number of parts, at most `wanted`, that leaves none empty. */
static int usableParts(const ambiProduct *product, const ambiGemmVariant *tile, int64_t wanted) {
    const int64_t turns = ambiDivideUp(product->k, tile->tileK);
    return (int)ambiDivideUp(turns, ambiDivideUp(turns, wanted < 1 ? 1 : wanted < MAX_PARTS ? wanted : MAX_PARTS));
}

typedef struct {
    ambiGemmPlan plan;
    double cycles;
} Choice;

static void consider(Choice *best, const ambiProduct *product, const ambiGemmVariant *variant, int units) {
    const ambiGemmKernels *kernels = ambiKernelsOf(variant);
    const int64_t tiles = ambiDivideUp(product->m, variant->tileM) * ambiDivideUp(product->n, variant->tileN);
    /* The splits worth trying put a whole number of blocks on each unit. */
    for (int blocksOnUnit = 0; blocksOnUnit <= 3 * kernels->blocksPerUnit; blocksOnUnit++) {
        const int parts =
            usableParts(product, variant, product->splitK ? product->splitK : (int64_t)blocksOnUnit * units / tiles);
        if (blocksOnUnit > 0 && (parts == 1 || product->splitK)) continue;
        const double cycles = estimateCycles(product, kernels, parts, units);
        if (cycles < best->cycles) *best = (Choice){{.variant = variant, .splitK = parts}, cycles};
    }
}

ambiError_t ambiPlanProduct(ambiGemmPlan *plan, const ambiProduct *product) {
    int device = 0, units = 0, waveSize = 0;
    ambiError_t status = ambiGetDevice(&device);
    if (status == ambiSuccess) status = ambiDeviceGetAttribute(&units, ambiDevAttrMultiProcessorCount, device);
    if (status == ambiSuccess) status = ambiDeviceGetAttribute(&waveSize, ambiDevAttrWarpSize, device);
    if (status != ambiSuccess) return status;

    Choice best = {.cycles = INFINITY};
    const ambiGemmVariant *variant = NULL;
    if (product->variant) consider(&best, product, product->variant, units);
    /* A variant shaped for the other wave size is right but slow, so it is the last resort. */
    for (int anyWave = 0; anyWave <= 1 && !best.plan.variant; anyWave++)
        for (int i = 0; (variant = ambiGemmGetVariant(i)); i++)
            if (anyWave || !variant->waveSize || variant->waveSize == waveSize)
                consider(&best, product, variant, units);

    *plan = best.plan;
    if (plan->splitK > 1 &&
        __builtin_mul_overflow(product->m * product->n, plan->splitK * sizeof(float), &plan->workspaceBytes))
        plan->workspaceBytes = SIZE_MAX;
    return ambiSuccess;
}
