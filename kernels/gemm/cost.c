#include "cost.h"

#include <math.h>

#include "pairing.h"

/* Fitted on an H100. Rates are for each unit, with all units at work. */
static const double CACHE_BYTES_PER_CYCLE = 55, MEMORY_BYTES_PER_CYCLE = 12.5;
static const double PART_BYTES_PER_CYCLE = 9; /* counting a part once, though it is written and read back */
enum {
    CACHED_BYTES = 32 << 20,   /* operands past this come from memory */
    LONE_BYTES_PER_CYCLE = 55, /* the most that one unit can draw from there */
    SLOW_TURN = 5,             /* and how much longer it then waits in each turn */
    KERNEL_CYCLES = 4300,      /* for each launch past the first */
    WORKSPACE_CYCLES = 1500,
    SPLIT_CYCLES = 22600, /* for clearing the ranges, two searches for the largest value, and mending */
    SLOW_WAVE = 3,        /* how much slower a variant shaped for the other wave size is taken to be */
    SLOW_MODEL = 100,     /* and an emulated instruction */
};

static double inputBytesOf(const ambiProduct *product) {
    return (double)(product->a.lines + product->b.lines) * (double)product->k * ambiBytesOf(product->input);
}

/* A tile's lines, weighted by what its runs cost when they start off the cache's 128-byte lines. */
static double linesFetched(const ambiProduct *product, const ambiPlan *plan, int which, int tileLines) {
    const ambiOperand operand = ambiPlannedOperand(plan, product, which);
    const double lines = fmin((double)operand.lines, tileLines);
    if (plan->packs[which] || operand.pitch % (128 / ambiBytesOf(product->input)) == 0) return lines;
    return lines * (ambiSplitsSectors(product, operand) ? 2.43 : 1.34);
}

static double multiplyCycles(const ambiProduct *product, const ambiPlan *plan, const ambiCard *card) {
    const ambiGemmVariant *tile = &plan->variant->about;
    const ambiVariantSpeed *speed = &plan->variant->speed;
    const double m = (double)ambiPlannedOperand(plan, product, 0).lines,
                 n = (double)ambiPlannedOperand(plan, product, 1).lines;
    const double tilesM = ceil(m / tile->tileM), tilesN = ceil(n / tile->tileN);
    const double layers = (double)product->batches * plan->parts, blocks = tilesM * tilesN * layers;
    const double blocksOnUnit = ceil(blocks / card->units), rounds = ceil(blocksOnUnit / speed->blocksPerUnit);
    const double turns = ceil(ceil((double)product->k / tile->tileK) / plan->parts), depth = turns * tile->tileK;

    /* A unit that is not full has fewer waves to cover its stalls. */
    const double rate = speed->fmasPerCycle * (0.73 + 0.27 * blocksOnUnit / (rounds * speed->blocksPerUnit));
    const double cyclesPerStep = blocksOnUnit * tile->tileM * tile->tileN / rate;

    const ambiPairing pairing =
        speed->pairsBlocks ? ambiPairBlocks(tile, tilesM, tilesN, layers, card->units) : (ambiPairing){0};
    const double lines = linesFetched(product, plan, 0, tile->tileM) / (1 + pairing.sharesA) +
                         linesFetched(product, plan, 1, tile->tileN) / (1 + pairing.sharesB);
    const double lineBytes = depth * ambiBytesOf(product->input);
    const double fetching = lines * lineBytes * blocks / card->units / CACHE_BYTES_PER_CYCLE;
    const double waiting = rounds * turns * speed->turnCycles;

    /* The three overlap, but not wholly: the total lies between the largest and the sum. */
    double looping = hypot(cyclesPerStep * depth, hypot(fetching, waiting));
    if (inputBytesOf(product) > CACHED_BYTES) {
        const double drawn = (fmin(m, tile->tileM) + fmin(n, tile->tileN)) * lineBytes * blocksOnUnit;
        looping = fmax(looping, fmax(drawn / LONE_BYTES_PER_CYCLE, waiting * SLOW_TURN));
    }
    const bool storesSingly = plan->parts == 1 && product->c.rowStride % (16 / ambiBytesOf(product->input));
    return looping + cyclesPerStep * speed->rampDepth * (storesSingly ? 3.75 : 1);
}

double ambiEstimateCycles(const ambiProduct *product, const ambiPlan *plan, const ambiCard *card) {
    const ambiVariant *variant = plan->variant;
    const bool splits = variant->reads == ambiReadsSplit;
    double cycles = multiplyCycles(product, plan, card);
    if (variant->archs && card->emulates) cycles *= SLOW_MODEL;
    if (variant->about.waveSize && variant->about.waveSize != card->waveSize) cycles *= SLOW_WAVE;

    const double packedBytes = (plan->packedBytes[0] + plan->packedBytes[1]) * (splits ? 3 : 2);
    /* However fast the kernel, the operands come from memory once. Blending keeps the faster kernel ahead. */
    cycles = fmax(cycles, 0.9 * inputBytesOf(product) / MEMORY_BYTES_PER_CYCLE / card->units + 0.1 * cycles);
    cycles += (packedBytes / MEMORY_BYTES_PER_CYCLE + plan->partBytes / PART_BYTES_PER_CYCLE) / card->units;
    return cycles + KERNEL_CYCLES * (plan->packs[0] + plan->packs[1] + (plan->parts > 1)) + splits * SPLIT_CYCLES +
           (plan->workspaceBytes ? WORKSPACE_CYCLES : 0);
}
