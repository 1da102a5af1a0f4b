#include "cost.h"

#include <math.h>

enum {
    OTHER_WAVE_COST = 3,  /* how much slower a variant shaped for the other wave size is taken to be */
    EMULATION_COST = 100, /* and one whose instruction the CPU emulates */
    PACKING_PASSES = 2,   /* an operand is read and written */
    SPLITTING_PASSES = 3, /* and read once more, for its largest values */
};

/* On the CPU, host code beats any GPU kernel, whose estimate is of its time on a GPU. */
static const double hostCodeGain = 1e4;

/* Of the time of a product that memory limits, the share that its kernel's own speed decides. */
static const double kernelShare = 0.1;

double ambiBoundByMemory(double cycles, const ambiProduct *product, const ambiCard *card) {
    const double bytes = fmax(ambiInputBytes(product), ambiBytesFromMemory(product, card));
    const double streaming = bytes / card->model->memoryBytesPerCycle / card->units;
    return fmax(cycles, streaming + kernelShare * cycles);
}

/* A tile's rows, weighted by what their runs cost when they start off the cache's lines. */
static double rowsFetched(const ambiProduct *product, ambiOperand operand, bool packed, int tileRows,
                          const ambiCostModel *model) {
    const double rows = fmin((double)operand.rows, tileRows);
    if (packed || ambiStartsOnLines(product, operand)) return rows;
    return rows * (ambiSplitsSectors(product, operand) ? model->offSectorCost : model->offLineCost);
}

double ambiEstimateSkeleton(const ambiProduct *product, const ambiPlan *plan, const ambiCard *card) {
    const ambiCostModel *model = card->model;
    const ambiVariantSpeed *speed = &plan->variant->speed;
    const ambiTiling *tiling = &plan->tiling;
    const int tileK = plan->variant->about.tileK, inputBytes = ambiBytesOf(product->input);
    const double blocks = ambiCountTiles(product, tiling) * tiling->slices;
    const double rounds = ceil(blocks / card->units / speed->blocksPerUnit);
    const bool staysInPairs = model->keepsPairs && speed->blocksPerUnit == 2 && rounds > 1;
    const double blocksOnUnit = staysInPairs ? 2 * rounds : ceil(blocks / card->units);
    const double kTiles = ceil(ceil((double)product->k / tileK) / tiling->slices);
    const double depth = kTiles * tileK;

    /* A unit that is not full has fewer waves to cover its stalls. */
    const double fullness = blocksOnUnit / (rounds * speed->blocksPerUnit);
    const double rate = speed->fmasPerCycle * (model->loneBlockRate + (1 - model->loneBlockRate) * fullness);
    const double cyclesPerStep = blocksOnUnit * tiling->tileM * tiling->tileN / rate;

    const double rows = rowsFetched(product, product->a, plan->packs[0], tiling->tileM, model) +
                        rowsFetched(product, product->b, plan->packs[1], tiling->tileN, model);
    const double fetching = rows * depth * inputBytes * blocks / card->units / model->cacheBytesPerCycle;
    const double waiting = rounds * kTiles * speed->kTileCycles;

    /* The three overlap, but not wholly: the total lies between the largest and the sum. */
    double looping = hypot(cyclesPerStep * depth, hypot(fetching, waiting));
    if (ambiInputBytes(product) > model->cachedBytes) {
        const double rowsDrawn =
            fmin((double)product->a.rows, tiling->tileM) + fmin((double)product->b.rows, tiling->tileN);
        const double drawing = rowsDrawn * depth * inputBytes * blocksOnUnit / model->loneBytesPerCycle;
        looping = fmax(looping, fmax(drawing, waiting * model->memoryLatency));
    }
    const int storedBytes = inputBytes > 1 ? inputBytes : ambiBytesOf(product->result.type);
    const bool storesSingly = tiling->slices == 1 && product->result.d.pitch % (AMBI_WIDE_ACCESS / storedBytes);
    const double cycles = looping + cyclesPerStep * speed->rampDepth * (storesSingly ? model->scalarStoreCost : 1);

    return ambiBoundByMemory(cycles, product, card);
}

/* Packing, adding split-K's slices, and the launches and the workspace that those need. */
static double cyclesAround(const ambiProduct *product, const ambiPlan *plan, const ambiCard *card) {
    const ambiCostModel *model = card->model;
    const bool splits = plan->variant->needs & ambiNeedsPieces, addsSlices = plan->tiling.policy == ambiSplitK;
    const ambiOperand operands[] = {product->a, product->b};
    double packedValues = 0;
    for (int i = 0; i < 2; i++)
        if (plan->packs[i])
            packedValues +=
                (double)operands[i].rows * (double)ambiPackedLength(product) * ambiCopiesOf(product, operands[i]);
    const double movedBytes = packedValues * ambiBytesOf(product->input) * (splits ? SPLITTING_PASSES : PACKING_PASSES);

    double cycles = movedBytes / model->memoryBytesPerCycle / card->units;
    if (addsSlices) cycles += plan->parts.sums / model->sliceBytesPerCycle / card->units;
    cycles += model->kernelCycles * ((splits ? 2 : plan->packs[0] || plan->packs[1]) + addsSlices);
    if (addsSlices) cycles += model->sliceCycles * plan->tiling.slices;
    if (splits) cycles += model->guardCycles;
    return plan->workspaceBytes ? cycles + model->workspaceCycles : cycles;
}

/* The variants' own speeds are those of cards made for FP64. This is the same for all, so it leaves their order. */
static double slowFp64Cycles(const ambiProduct *product, const ambiCard *card) {
    if (product->input != ambiF64 || !card->slowFp64Rate) return 0;
    const double fmas = (double)product->a.rows * (double)product->b.rows * (double)product->k * product->batches;
    return fmas / card->slowFp64Rate / card->units;
}

double ambiEstimateCycles(const ambiProduct *product, const ambiPlan *plan, const ambiCard *card) {
    const ambiVariant *variant = plan->variant;
    double cycles = (variant->kind->estimate ? variant->kind->estimate : ambiEstimateSkeleton)(product, plan, card);
    if (variant->archs && card->emulates) cycles *= EMULATION_COST;
    if (variant->about.waveSize && variant->about.waveSize != card->waveSize) cycles *= OTHER_WAVE_COST;
    cycles += cyclesAround(product, plan, card) + slowFp64Cycles(product, card);
    return variant->kind->isHostCode ? cycles / hostCodeGain : cycles;
}
