/* The steps of a call: check the arguments, plan, and run the plan. */
#pragma once

#include "card.h"

AMBI_BEGIN_C

typedef struct {
    ambiPrecision precision;
    const ambiVariant *variant; /* or NULL, to choose */
    int splitK;                 /* or 0, to choose */
    size_t workspaceLimit;
    unsigned can; /* what the variant must be able to do */
} ambiConstraints;

/* A bias's gradient is the sum over k of each of these rows. */
typedef struct {
    ambiOperand rows;
    int64_t k;
    ambiDataType type;
    ambiMatrix sums; /* with no values if no gradient is wanted */
} ambiRowSums;

/* The product has k = 0 if there is nothing to multiply, and at most AMBI_MAX_BATCHES of the call's batch. */
typedef struct {
    ambiProduct product;
    ambiConstraints constraints;
    ambiRowSums biasGradient;
} ambiCall;

/* Only a call that will run is checked for matrices that overlap: a query for a plan may pass any addresses. */
ambiError_t ambiCheckCall(ambiCall *call, const ambiGemmDesc *desc, const void *a, const void *b, void *c,
                          bool willRun);

/* The workspace holds these in order. Each is a multiple of 256 bytes, but for the last. */
typedef struct {
    double packed[2], guard, sums;
} ambiWorkspaceParts;

/* How split FP64 cuts up a product. */
typedef struct {
    int64_t rows[2], k; /* of a panel of A, and of B */
    int staying;        /* the operand whose panel stays while the other's pass by */
    double plainCost;   /* as in ambiResidueGuard */
} ambiPanels;

typedef struct ambiPlan {
    const ambiVariant *variant;
    bool swapsOperands; /* what follows is after that */
    bool packs[2];
    ambiTiling tiling;
    const ambiVariant *widePieces, *fmas; /* a split product's fallbacks; it may lack the first */
    ambiPanels panels;
    ambiWorkspaceParts parts;
    size_t workspaceBytes;
    double cycles;
} ambiPlan;

typedef void ambiPlanVisitor(void *context, const ambiPlan *plan);

/* Shows `visit` each plan worth considering that keeps the constraints. Returns why a forced variant has none, if that
 * is plain from the start, or else NULL. */
const char *ambiForEachPlan(const ambiProduct *product, const ambiConstraints *constraints, const ambiCard *card,
                            ambiPlanVisitor *visit, void *context);

/* The cheapest of those. ambiPlanProduct asks for the current device, and remembers the answers. */
ambiError_t ambiChoosePlan(ambiPlan *plan, const ambiProduct *product, const ambiConstraints *constraints,
                           const ambiCard *card);
ambiError_t ambiPlanProduct(ambiPlan *plan, const ambiProduct *product, const ambiConstraints *constraints);

/* Shows `visit` the plan with each tiling worth considering. The product has its operands in the plan's order. */
void ambiForEachTiling(ambiPlan plan, const ambiProduct *product, const ambiConstraints *constraints,
                       const ambiCard *card, ambiPlanVisitor *visit, void *context);

/* Fills in the plan's parts and workspaceBytes. */
void ambiPlanWorkspace(ambiPlan *plan, const ambiProduct *product, const ambiCard *card);

ambiError_t ambiRunPlan(const ambiProduct *given, const ambiPlan *plan, const ambiCard *card, char *workspace,
                        ambiStream_t stream);

/* The plan's kernels alone, on operands that are already what the variant needs, and have `kTiles` k-tiles. */
ambiError_t ambiMultiply(ambiProduct *product, const ambiVariant *variant, ambiTiling tiling, int64_t kTiles,
                         const ambiCard *card, void *sums, ambiStream_t stream);

/* The product with its operands in the plan's order. */
ambiProduct ambiOrient(const ambiProduct *product, bool swapsOperands);

static inline ambiTiling ambiWholeTilesOf(const ambiVariant *variant) {
    const ambiTiling tiling = {ambiWholeTiles, variant->about.tileM, variant->about.tileN, 1, 1, 1, 0};
    return tiling;
}

/* The clusters of this many blocks that run at once. A cluster must lie within one group of units, and groups differ
 * in size, so clusters past two leave an eleventh of the units idle. */
static inline int ambiCountClusters(int units, int blocks) { return (blocks > 2 ? units * 10 / 11 : units) / blocks; }

static inline int ambiCountWorkers(int units, const ambiTiling *tiling) {
    return ambiCountClusters(units, tiling->clusterM * tiling->clusterN);
}

/* The tiles that workers take, over the whole batch. */
static inline double ambiCountTiles(const ambiProduct *product, const ambiTiling *tiling) {
    return (double)ambiDivideUp(product->a.rows, (int64_t)tiling->tileM * tiling->clusterM) *
           (double)ambiDivideUp(product->b.rows, (int64_t)tiling->tileN * tiling->clusterN) * product->batches;
}

static inline ambiOperand ambiPackedOperand(ambiOperand from, const void *to, int64_t length) {
    const int64_t batchStride = from.batchStride ? from.rows * length : 0;
    const ambiOperand packed = {to, from.rows, length, batchStride, true, false, from.scales};
    return packed;
}

/* A row of a slice's result, in sums. */
static inline int64_t ambiSlicePitch(int64_t columns) { return ambiRoundUp(columns, 4); }

/* Stream-K's blocks each have a tile of partial sums, after a flag of 8 bytes for each 16 of its rows. */
enum { AMBI_STREAM_FLAG_BYTES = 128 };
static inline size_t ambiStreamBytesPerBlock(const ambiTiling *tiling) {
    return AMBI_STREAM_FLAG_BYTES + sizeof(float) * (size_t)tiling->tileM * (size_t)tiling->tileN;
}

AMBI_END_C
