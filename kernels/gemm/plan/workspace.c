/* The size of each part of a plan's workspace. Sizes are doubles, since a product that is only being planned may be
 * too large for any memory. */
#include <math.h>

#include "split.h"

enum { PART_ALIGNMENT = 256 };

static double aligned(double bytes) { return PART_ALIGNMENT * ceil(bytes / PART_ALIGNMENT); }

static double packedBytes(const ambiPlan *plan, const ambiProduct *product, ambiOperand operand) {
    const int valueBytes = plan->widePieces ? AMBI_WIDE_PIECES * AMBI_PIECE_BYTES : ambiBytesOf(product->input);
    const double values = (double)operand.rows * (double)ambiPackedLength(product) * ambiCopiesOf(product, operand);
    return aligned(values * valueBytes);
}

static double sumBytes(const ambiTiling *tiling, const ambiProduct *product) {
    if (tiling->policy == ambiStreamK)
        return (double)ambiStreamBytesPerBlock(tiling) * tiling->streamWorkers * tiling->clusterM * tiling->clusterN;
    if (tiling->policy != ambiSplitK) return 0;
    const double sums = (double)product->a.rows * (double)ambiSlicePitch(product->b.rows) * product->batches;
    return sums * tiling->slices * ambiBytesOf(ambiTypes[product->input].sum);
}

void ambiPlanWorkspace(ambiPlan *plan, const ambiProduct *product, const ambiCard *card) {
    ambiWorkspaceParts *parts = &plan->parts;
    parts->packed[0] = plan->packs[0] ? packedBytes(plan, product, product->a) : 0;
    parts->packed[1] = plan->packs[1] ? packedBytes(plan, product, product->b) : 0;
    parts->guard = plan->variant->needs & ambiNeedsPieces ? aligned(ambiGuardBytes(product, card)) : 0;
    parts->sums = sumBytes(&plan->tiling, product);
    const double bytes = parts->packed[0] + parts->packed[1] + parts->guard + parts->sums;
    plan->workspaceBytes = bytes < (double)PTRDIFF_MAX ? (size_t)bytes : SIZE_MAX;
}
