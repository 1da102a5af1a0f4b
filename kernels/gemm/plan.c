/* Chooses the variant, the packing and the split of K that the cost model finds fastest. */
#include <limits.h>
#include <math.h>

#include "cost.h"

enum {
    MAX_PARTS = 1024,
    LEAST_SPLIT_DEPTH = 256, /* below it, a chain of FMAs is more accurate than three FP16 products */
};

static bool servesPrecision(const ambiVariant *variant, const ambiProduct *product, const ambiWishes *wishes) {
    const ambiPrecision offered = variant->about.precision;
    if (offered == ambiPrecisionSplit && product->k < LEAST_SPLIT_DEPTH && !wishes->variant) return false;
    return offered == wishes->precision || offered == ambiPrecisionReproducible ||
           (offered == ambiPrecisionDefault && wishes->precision != ambiPrecisionReproducible);
}

static bool isBelow(const ambiProduct *product, int64_t limit) {
    return (product->a.lines | product->b.lines | product->k | product->a.pitch | product->b.pitch |
            product->c.rowStride) < limit;
}

static bool startsAligned(const ambiProduct *product, ambiOperand operand) {
    return ambiStartsAligned(operand.values, operand.pitch, operand.batchStride, product->input);
}

static bool planVector(ambiPlan *plan, const ambiProduct *product) {
    plan->transposes = product->a.lines != 1;
    const ambiOperand vector = ambiPlannedOperand(plan, product, 0), matrix = ambiPlannedOperand(plan, product, 1);
    const bool dense = (vector.contiguousK || vector.pitch == 1) &&
                       ambiStartsAligned(vector.values, 0, vector.batchStride, product->input);
    return vector.lines == 1 && ambiIsAligned(product, matrix) && (dense || !matrix.contiguousK);
}

/* Makes k contiguous in one operand, the smaller if it comes to packing, and has that one be B. */
static void planOneContiguousK(ambiPlan *plan, const ambiProduct *product) {
    bool packsA = plan->packs[0], packsB = plan->packs[1];
    if (!packsA && !packsB && !product->a.contiguousK && !product->b.contiguousK)
        *(product->a.lines < product->b.lines ? &packsA : &packsB) = true;
    plan->transposes = !packsB && !product->b.contiguousK;
    plan->packs[plan->transposes] = packsA;
    plan->packs[!plan->transposes] = packsB;
}

/* False if the variant cannot take these operands, even packed. */
static bool planOperands(ambiPlan *plan, const ambiProduct *product) {
    const ambiReads reads = plan->variant->reads;
    const ambiOperand operands[] = {product->a, product->b};
    for (int i = 0; i < 2; i++) {
        if (reads == ambiReadsAligned) plan->packs[i] = !ambiIsAligned(product, operands[i]);
        if (reads == ambiReadsAlignedK)
            plan->packs[i] = !operands[i].contiguousK || !ambiIsAligned(product, operands[i]);
        if (reads == ambiReadsStarts || reads == ambiReadsStartsAndKB)
            plan->packs[i] = !startsAligned(product, operands[i]);
        if (reads == ambiReadsSplit) plan->packs[i] = true;
    }
    /* A packed run has the length k, which must then be aligned too, or padded in both. */
    if (reads == ambiReadsAligned && (plan->packs[0] || plan->packs[1]) &&
        product->k * ambiBytesOf(product->input) % 16)
        plan->packs[0] = plan->packs[1] = true;
    if (reads == ambiReadsStartsAndKB) planOneContiguousK(plan, product);
    if (reads == ambiReadsVector) return planVector(plan, product);
    if (reads == ambiReadsInts) return isBelow(product, INT_MAX);
    return reads == ambiReadsAnything || reads == ambiReadsAligned || reads == ambiReadsAlignedK ||
           isBelow(product, 1 << 30);
}

static double alignedBytes(double bytes) { return 256 * ceil(bytes / 256); }

static void planWorkspace(ambiPlan *plan, const ambiProduct *product) {
    const ambiOperand operands[] = {ambiPlannedOperand(plan, product, 0), ambiPlannedOperand(plan, product, 1)};
    double allLines = 0;
    for (int i = 0; i < 2; i++) {
        const double lines = plan->packs[i] ? (double)operands[i].lines * ambiCopiesOf(product, operands[i]) : 0;
        plan->packedBytes[i] = alignedBytes(lines * (double)ambiPackedLength(product) * ambiBytesOf(product->input));
        allLines += lines;
    }
    plan->rangeBytes = plan->variant->reads == ambiReadsSplit ? alignedBytes(allLines * sizeof(ambiLineRange)) : 0;
    plan->partBytes = plan->parts == 1 ? 0
                                       : (double)operands[0].lines * (double)ambiPartPitch(operands[1].lines) *
                                             product->batches * plan->parts * ambiBytesOf(ambiSumType(product));
    const double bytes = plan->packedBytes[0] + plan->packedBytes[1] + plan->rangeBytes + plan->partBytes;
    plan->workspaceBytes = bytes < 0x1p63 ? (size_t)bytes : SIZE_MAX;
}

/* The number of parts, at most `wanted`, that leaves none empty. */
static int usableParts(const ambiProduct *product, const ambiGemmVariant *tile, double wanted) {
    if (wanted < 2) return 1;
    const int64_t turns = ambiDivideUp(product->k, tile->tileK);
    return (int)ambiDivideUp(turns, ambiDivideUp(turns, wanted < MAX_PARTS ? (int64_t)wanted : MAX_PARTS));
}

typedef struct {
    const ambiProduct *product;
    const ambiWishes *wishes;
    ambiCard card;
    ambiPlan best;
    double bestCycles;
} Search;

static void considerParts(Search *search, ambiPlan plan, int parts) {
    plan.parts = parts;
    planWorkspace(&plan, search->product);
    if (plan.workspaceBytes > search->wishes->workspaceLimit) return;
    double cycles = ambiEstimateCycles(search->product, &plan, &search->card);
    if (search->wishes->splitK && parts == 1) cycles *= 1e6; /* a forced split yields only for lack of memory */
    if (cycles >= search->bestCycles) return;
    search->best = plan;
    search->bestCycles = cycles;
}

static void considerSplits(Search *search, ambiPlan plan) {
    const ambiProduct *product = search->product;
    const ambiVariant *variant = plan.variant;
    const ambiGemmVariant *tile = &variant->about;
    considerParts(search, plan, 1);
    if (search->wishes->precision == ambiPrecisionReproducible || variant->reads == ambiReadsInts) return;
    if (search->wishes->splitK) {
        considerParts(search, plan, usableParts(product, tile, search->wishes->splitK));
        return;
    }
    /* The splits worth trying put a whole number of blocks on each unit. */
    const double m = (double)ambiPlannedOperand(&plan, product, 0).lines,
                 n = (double)ambiPlannedOperand(&plan, product, 1).lines;
    const double tiles = ceil(m / tile->tileM) * ceil(n / tile->tileN) * product->batches;
    for (int blocksOnUnit = 1, tried = 1; blocksOnUnit <= 3 * variant->speed.blocksPerUnit; blocksOnUnit++) {
        const int parts = usableParts(product, tile, blocksOnUnit * search->card.units / tiles);
        if (parts > tried) considerParts(search, plan, tried = parts);
    }
}

/* Besides an operand that must be packed, one may be that the variant can read, but slowly. */
static void considerPackings(Search *search, ambiPlan plan) {
    const ambiProduct *product = search->product;
    const bool mustA = plan.packs[0], mustB = plan.packs[1], hasChoice = plan.variant->reads == ambiReadsStarts;
    const bool mayA = mustA || (hasChoice && ambiSplitsSectors(product, product->a));
    const bool mayB = mustB || (hasChoice && ambiSplitsSectors(product, product->b));
    for (int packsA = mustA; packsA <= mayA; packsA++) {
        for (int packsB = mustB; packsB <= mayB; packsB++) {
            plan.packs[0] = packsA;
            plan.packs[1] = packsB;
            considerSplits(search, plan);
        }
    }
}

/* Returns why the variant cannot serve, if that is plain from the start. */
static const char *consider(Search *search, const ambiVariant *variant) {
    const ambiProduct *product = search->product;
    const ambiGemmVariant *tile = &variant->about;
    ambiPlan plan = {.variant = variant};
    if (tile->input != product->input) return "takes another input type";
    if (!servesPrecision(variant, product, search->wishes)) return "has another precision";
    if (!ambiRunsOn(variant, &search->card)) return "is for another architecture";
    if (!planOperands(&plan, product)) return "cannot take this shape or alignment";

    considerPackings(search, plan);
    return NULL;
}

ambiError_t ambiSearchForPlan(ambiPlan *plan, const ambiProduct *product, const ambiWishes *wishes) {
    Search search = {product, wishes, .bestCycles = INFINITY};
    AMBI_TRY(ambiDescribeCard(&search.card));
    if (wishes->variant) {
        const char *objection = consider(&search, wishes->variant);
        if (!search.best.variant)
            return ambiFail(ambiErrorNotSupported, "ambiGemm: variant %s %s", wishes->variant->about.name,
                            objection ? objection : "needs more workspace than there is");
    } else {
        /* Every family has a variant for each type that reads anything, and so needs no workspace. */
        const ambiVariant *variant = NULL;
        for (int i = 0; (variant = ambiVariantAt(i)); i++) consider(&search, variant);
    }
    *plan = search.best;
    return ambiSuccess;
}
