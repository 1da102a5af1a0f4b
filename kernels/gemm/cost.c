#include "cost.h"

#include <math.h>

/* Fitted on an H100. Rates are for each unit, with all units at work. */
enum {
    CACHE_BYTES_PER_CYCLE = 36,
    LONE_BYTES_PER_CYCLE = 55, /* the most that one unit can draw */
    MEMORY_BYTES_PER_CYCLE = 11,
    PART_BYTES_PER_CYCLE = 6, /* counting a part once, though it is written and read back */
    KERNEL_CYCLES = 4500,     /* for each launch past the first */
    WORKSPACE_CYCLES = 1500,
    SPLIT_CYCLES = 40000,    /* for clearing the ranges, two searches for the largest value, and mending */
    CACHED_BYTES = 32 << 20, /* operands past this come from memory, which lengthens the wait for them */
    SLOW_WAVE = 3,           /* how much slower a variant shaped for the other wave size is taken to be */
    SLOW_MODEL = 100,        /* and an emulated instruction */
};

static double inputBytesOf(const ambiProduct *product) {
    return (double)(product->a.lines + product->b.lines) * (double)product->k * ambiBytesOf(product->input);
}

static double multiplyCycles(const ambiProduct *product, const ambiPlan *plan, const ambiCard *card) {
    const ambiGemmVariant *tile = &plan->variant->about;
    const ambiVariantSpeed *speed = &plan->variant->speed;
    const double m = (double)ambiPlannedOperand(plan, product, 0).lines,
                 n = (double)ambiPlannedOperand(plan, product, 1).lines;
    const double tilesM = ceil(m / tile->tileM), tilesN = ceil(n / tile->tileN);
    const double blocks = tilesM * tilesN * product->batches * plan->parts;
    const double blocksOnUnit = ceil(blocks / card->units), rounds = ceil(blocksOnUnit / speed->blocksPerUnit);
    const double turns = ceil(ceil((double)product->k / tile->tileK) / plan->parts), depth = turns * tile->tileK;

    /* A unit that is not full has fewer waves to cover its stalls. */
    const double rate = speed->fmasPerCycle * (0.85 + 0.15 * blocksOnUnit / (rounds * speed->blocksPerUnit));
    const double cyclesPerStep = blocksOnUnit * tile->tileM * tile->tileN / rate;

    const double linesA = fmin(m, tile->tileM), linesB = fmin(n, tile->tileN);
    const double paired = speed->pairsBlocks ? fmax(tilesN > 1 ? linesA : 0, tilesM > 1 ? linesB : 0) / 2 : 0;
    const double lineBytes = depth * ambiBytesOf(product->input);
    const double fetching = lineBytes * fmax((linesA + linesB - paired) * blocks / card->units / CACHE_BYTES_PER_CYCLE,
                                             (linesA + linesB) * blocksOnUnit / LONE_BYTES_PER_CYCLE);
    const double waiting = rounds * turns * speed->turnCycles * (inputBytesOf(product) > CACHED_BYTES ? 2.5 : 1);
    return fmax(fmax(cyclesPerStep * depth, fetching), waiting) + cyclesPerStep * speed->rampDepth;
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
