/* Carries out a plan: pack, multiply, add the parts, and mend what splitting could not hold. */
#include <limits.h>

#include "plan.h"

ambiError_t ambiLaunchTiles(const ambiVariant *variant, const ambiProduct *product, ambiStream_t stream) {
    const int64_t tiles =
        ambiDivideUp(product->a.lines, variant->about.tileM) * ambiDivideUp(product->b.lines, variant->about.tileN);
    if (tiles > INT_MAX) return ambiFail(ambiErrorInvalidValue, "ambiGemm: C has more tiles than a grid has blocks");
    const ambiResult *c = &product->c;
    const ambiKernel *kernel = &variant->kernels[product->a.contiguousK + 2 * product->b.contiguousK];
    if (kernel[4].entry && ambiIsAligned(product, product->a) && ambiIsAligned(product, product->b) &&
        ambiStartsAligned(c->values, c->rowStride | product->b.lines, c->batchStride, c->type))
        kernel += 4;
    void *arguments = (void *)product;
    return ambiLaunchDescribed(kernel, ambiDim3((unsigned)tiles, (unsigned)product->parts, (unsigned)product->batches),
                               ambiDim3((unsigned)variant->about.threads, 1, 1), variant->sharedBytes, stream,
                               &arguments);
}

static ambiProduct transposed(ambiProduct product) {
    const ambiProduct before = product;
    product.a = before.b;
    product.b = before.a;
    product.c.rowStride = before.c.columnStride;
    product.c.columnStride = before.c.rowStride;
    return product;
}

/* Replaces operands by their packed copies. A split one has two FP16 pieces for each value. */
static ambiError_t pack(ambiProduct *product, const ambiPlan *plan, char *workspace, ambiStream_t stream) {
    const bool splits = plan->variant->reads == ambiReadsSplit;
    const int64_t length = ambiPackedLength(product) * (splits ? 2 : 1);
    ambiLineRange *ranges =
        splits ? (ambiLineRange *)(workspace + (size_t)(plan->packedBytes[0] + plan->packedBytes[1])) : NULL;
    if (splits) AMBI_TRY(ambiMemsetAsync(ranges, 0, (size_t)plan->rangeBytes, stream));
    /* Random data has a stray in about 20,000 values. */
    product->strayLimit = (unsigned)(4 + product->k / 1024);

    for (int i = 0; i < 2; i++) {
        ambiOperand *operand = i == 0 ? &product->a : &product->b;
        if (!plan->packs[i]) continue;
        const ambiOperand packed = {workspace + (i == 0 ? 0 : (size_t)plan->packedBytes[0]), operand->lines, length,
                                    operand->batchStride ? operand->lines * length : 0,      true,           ranges};
        AMBI_TRY((splits ? ambiSplitOperand : ambiPackOperand)(product, *operand, packed, stream));
        if (splits) ranges += operand->lines * ambiCopiesOf(product, *operand);
        *operand = packed;
    }
    if (plan->packs[0] && plan->packs[1]) product->k = length;
    if (splits) product->partDepth *= 2;
    return ambiSuccess;
}

static ambiError_t multiplyInParts(const ambiProduct *product, const ambiPlan *plan, char *workspace,
                                   ambiStream_t stream) {
    const int64_t pitch = ambiPartPitch(product->b.lines), partStride = product->a.lines * pitch;
    ambiProduct inParts = *product;
    inParts.c = (ambiResult){workspace + plan->workspaceBytes - (size_t)plan->partBytes,
                             ambiSumType(product),
                             pitch,
                             1,
                             partStride * plan->parts,
                             partStride,
                             1,
                             0};
    inParts.a.ranges = inParts.b.ranges = NULL; /* the parts stay scaled */
    AMBI_TRY(plan->variant->launch(plan->variant, &inParts, stream));
    return plan->variant->addParts(product, &inParts.c, stream);
}

ambiError_t ambiRunProduct(const ambiProduct *given, const ambiPlan *plan, char *workspace, ambiStream_t stream) {
    const ambiVariant *variant = plan->variant;
    ambiProduct product = plan->transposes ? transposed(*given) : *given;
    product.parts = plan->parts;
    product.partDepth = plan->parts == 1 ? ambiPackedLength(given)
                                         : ambiDivideUp(ambiDivideUp(given->k, variant->about.tileK), plan->parts) *
                                               variant->about.tileK;
    AMBI_TRY(pack(&product, plan, workspace, stream));
    AMBI_TRY(plan->parts == 1 ? variant->launch(variant, &product, stream)
                              : multiplyInParts(&product, plan, workspace, stream));
    if (variant->reads != ambiReadsSplit) return ambiSuccess;

    ambiProduct mended = *given;
    mended.a.ranges = product.a.ranges;
    mended.b.ranges = product.b.ranges;
    mended.strayLimit = product.strayLimit;
    return ambiLaunchTiles(&ambiGemm_fused_f32, &mended, stream);
}
