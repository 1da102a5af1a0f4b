/* Carries out a plan: pack, multiply, and add split-K's slices. */
#include <limits.h>

#include "residues/host.h"
#include "split.h"

ambiProduct ambiOrient(const ambiProduct *product, bool swapsOperands) {
    ambiProduct oriented = *product;
    if (swapsOperands) {
        oriented.a = product->b;
        oriented.b = product->a;
        oriented.result.transposed = true;
    }
    return oriented;
}

static ambiError_t makeSchedule(ambiProduct *product, ambiTiling tiling, int64_t kTiles, const ambiCard *card) {
    const double tiles = ambiCountTiles(product, &tiling);
    if (tiles * tiling.slices > INT_MAX)
        return ambiFail(ambiErrorInvalidValue, "ambiGemm: C has more tiles than a grid has blocks");
    ambiSchedule *schedule = &product->schedule;
    schedule->tiling = tiling;
    schedule->tilesM = (unsigned)ambiDivideUp(product->a.rows, (int64_t)tiling.tileM * tiling.clusterM);
    schedule->tilesN = (unsigned)ambiDivideUp(product->b.rows, (int64_t)tiling.tileN * tiling.clusterN);
    schedule->kTiles = (int)kTiles;
    schedule->chiplets = (unsigned)card->chiplets;
    schedule->workers = (unsigned)ambiCountWorkers(card->units, &tiling);
    schedule->streamedTiles = tiling.policy == ambiStreamK ? (unsigned)tiles % schedule->workers : 0;
    /* The last launch of a long batch may have fewer products than were planned for, and so another last round. */
    const unsigned streamWorkers = (unsigned)tiling.streamWorkers;
    if (schedule->streamedTiles > streamWorkers || schedule->streamedTiles * kTiles < streamWorkers)
        schedule->streamedTiles = 0;
    schedule->tasks = (unsigned)tiles * (unsigned)tiling.slices - schedule->streamedTiles;
    return ambiSuccess;
}

/* Where each slice's sums go: row-major in the product's own orientation, with no factor but the operands' scales. */
static ambiResult resultOfSlices(const ambiProduct *product, void *sums) {
    const int64_t pitch = ambiSlicePitch(product->b.rows), sliceStride = product->a.rows * pitch;
    const ambiDataType type = ambiTypes[product->result.type].sum;
    return (ambiResult){.d = {sums, pitch, sliceStride * product->schedule.tiling.slices, false},
                        .type = type,
                        .alpha = 1,
                        .rows = product->a.rows,
                        .columns = pitch,
                        .sliceStride = sliceStride,
                        .packWidth = 4};
}

ambiError_t ambiMultiply(ambiProduct *product, const ambiVariant *variant, ambiTiling tiling, int64_t kTiles,
                         const ambiCard *card, void *sums, ambiStream_t stream) {
    AMBI_TRY(makeSchedule(product, tiling, kTiles, card));
    product->partialSums = sums;
    if (tiling.policy != ambiSplitK) return variant->kind->launch(variant, product, stream);

    ambiProduct sliced = *product;
    sliced.result = resultOfSlices(product, sums);
    AMBI_TRY(variant->kind->launch(variant, &sliced, stream));
    return (variant->kind->addSlices ? variant->kind->addSlices : ambiAddSlices)(product, &sliced.result, stream);
}

/* Puts the packed operands in the product, and steps past them in the workspace. */
static ambiError_t pack(ambiProduct *product, const ambiPlan *plan, char **workspace, ambiStream_t stream) {
    const int64_t length = ambiPackedLength(product);
    ambiOperand packed[2] = {{0}};
    for (int i = 0; i < 2; i++) {
        if (!plan->packs[i]) continue;
        packed[i] = ambiPackedOperand(i == 0 ? product->a : product->b, *workspace, length);
        *workspace += (size_t)plan->parts.packed[i];
    }
    const ambiVariantKind *kind = plan->variant->kind;
    AMBI_TRY((kind->pack ? kind->pack : ambiPackOperands)(product, packed, stream));
    if (plan->packs[0]) product->a = packed[0];
    if (plan->packs[1]) product->b = packed[1];
    if (plan->packs[0] && plan->packs[1]) product->k = length;
    return ambiSuccess;
}

ambiError_t ambiRunPlan(const ambiProduct *given, const ambiPlan *plan, const ambiCard *card, char *workspace,
                        ambiStream_t stream) {
    ambiProduct product = ambiOrient(given, plan->swapsOperands);
    if (plan->variant->needs & ambiNeedsPieces) return ambiRunSplit(&product, plan, card, workspace, stream);
    if (plan->variant->needs & ambiNeedsResidues) return ambiRunResidues(&product, plan, card, workspace, stream);

    if (plan->packs[0] || plan->packs[1]) AMBI_TRY(pack(&product, plan, &workspace, stream));
    const int64_t kTiles = ambiDivideUp(given->k, plan->variant->about.tileK);
    return ambiMultiply(&product, plan->variant, plan->tiling, kTiles, card, workspace, stream);
}
