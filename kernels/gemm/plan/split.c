/* A split product is always the same row of kernels, since the host never learns what the data is like. Each kernel
 * reads the guard, and returns at once if it has nothing to do:
 *
 *     split the operands   makes FP16 pieces and each row's summary, and sees if the data is plainly hard
 *     FP16 pieces          unless it is; lists the elements that it cannot vouch for as doubts
 *     settle the doubts    a few, by one dot product each; for more, makes BF16 pieces in place of the FP16 ones
 *     wide pieces          the tiles with doubts, or all if the data was plainly hard
 *     FMAs                 those of them with an Inf, a NaN or a huge value, or all if there are no wide pieces
 */
#include "split.h"

#include <limits.h>
#include <math.h>

enum {
    DOUBTS_PER_TILE = 10, /* up to here, dot products are quicker than the tiles' fallback */
    DOUBTS_PER_UNIT = 16,
    MAX_DOUBTS = 1 << 20,
    ARRAY_ALIGNMENT = 16,
    SCALED_BITS = 15, /* a scaled value is below 2 to this power */
    NORM_BITS = 30,   /* of ambiRowSummary's norm, leaving one for rounding up */
};

/* Launching the wide kernel costs every call a little, so it is left out where FMAs could not take long. */
static const double leastCyclesForWidePieces = 4e5;

/* With this share of its values underflowing, an operand is hard. */
static const double hardShare = 0.25;

bool ambiCanBeSplit(const ambiProduct *product) {
    return product->k <= AMBI_MAX_SPLIT_K && product->a.rows <= INT_MAX && product->b.rows <= INT_MAX;
}

/* The guard's arrays, in bytes from its start. Those before `doubts` start as zeros. */
typedef struct {
    double summaries[2], tileStates, pending, doubts, end;
    double doubtCapacity;
} Layout;

static int64_t summaryStride(ambiOperand operand) { return ambiRoundUp(operand.rows, AMBI_SUMMARY_ALIGNMENT); }

static bool updatesInPlace(const ambiResult *result) {
    /* Two arrays of pointers may name the same matrices. */
    return result->beta != 0 && (result->d.values == result->c.values || result->d.indirect);
}

static double after(double start, double bytes) { return ARRAY_ALIGNMENT * ceil((start + bytes) / ARRAY_ALIGNMENT); }

static double summaryBytes(const ambiProduct *product, ambiOperand operand) {
    const double rows = (double)summaryStride(operand) * ambiCopiesOf(product, operand);
    return (rows + AMBI_SUMMARY_PADDING) * sizeof(ambiRowSummary);
}

static Layout layOut(const ambiProduct *product, const ambiCard *card) {
    const double tiles = (double)ambiDivideUp(product->a.rows, AMBI_FALLBACK_TILE) *
                         (double)ambiDivideUp(product->b.rows, AMBI_FALLBACK_TILE) * product->batches;
    const double pendingBytes = tiles * AMBI_FALLBACK_TILE * AMBI_FALLBACK_TILE / CHAR_BIT;
    Layout layout = {.doubtCapacity = fmin(DOUBTS_PER_TILE * tiles + DOUBTS_PER_UNIT * card->units, MAX_DOUBTS)};
    layout.summaries[0] = after(0, sizeof(ambiSplitTotals));
    layout.summaries[1] = after(layout.summaries[0], summaryBytes(product, product->a));
    layout.tileStates = after(layout.summaries[1], summaryBytes(product, product->b));
    layout.pending = after(layout.tileStates, tiles * sizeof(unsigned));
    layout.doubts = after(layout.pending, updatesInPlace(&product->result) ? pendingBytes : 0);
    layout.end = after(layout.doubts, layout.doubtCapacity * sizeof(ambiDoubt));
    return layout;
}

double ambiGuardBytes(const ambiProduct *product, const ambiCard *card) { return layOut(product, card).end; }

void ambiPlanFallbacks(ambiPlan *plan, const ambiProduct *product, const ambiCard *card) {
    const ambiConstraints constraints = {.precision = ambiPrecisionDefault, .splitK = 1, .can = ambiCanRedoTiles};
    ambiPlan onFmas = {0};
    (void)ambiChoosePlan(&onFmas, product, &constraints, card); /* every family has fused_f32 */
    plan->fmas = onFmas.variant;
    plan->widePieces = onFmas.cycles >= leastCyclesForWidePieces ? plan->variant->widePieces : NULL;
}

/* The bound on an element's error is max(16, sqrt(k)) epsilon S, where S is its sum of |a| |b|. Each operand's pieces
 * may use a sixteenth of it, and the additions an eighth. The products left out and the matrix unit's truncation cost
 * the same at any k. Underflows get the rest, and at least a quarter. */
static void shareErrorBound(ambiGuard *guard, int64_t k) {
    const double epsilon = 0x1p-23, underflowLoss = 0x1p-25; /* half of FP16's smallest step */
    const double bound = fmax(16, sqrt((double)k)) * epsilon;
    const double fixedCosts = 16 * epsilon, forUnderflows = fmax(bound / 4, bound * 3 / 4 - fixedCosts);
    guard->normUnit = (float)exp2(fmax(0, ceil(log2((double)k)) + SCALED_BITS - NORM_BITS));
    guard->witnessPerNorm = (float)(guard->normUnit * underflowLoss / forUnderflows);
    guard->tolerance = (float)(bound / 16);
}

static ambiGuard makeGuard(const ambiProduct *product, const ambiPlan *plan, const Layout *layout, char *memory) {
    ambiGuard guard = {
        .totals = (ambiSplitTotals *)memory,
        .tileStates = (unsigned *)(memory + (size_t)layout->tileStates),
        .pending = updatesInPlace(&product->result) ? (unsigned *)(memory + (size_t)layout->pending) : NULL,
        .doubts = (ambiDoubt *)(memory + (size_t)layout->doubts),
        .doubtCapacity = (unsigned)layout->doubtCapacity,
        .tilesM = (int)ambiDivideUp(product->a.rows, AMBI_FALLBACK_TILE),
        .tilesN = (int)ambiDivideUp(product->b.rows, AMBI_FALLBACK_TILE),
        .hasWidePieces = plan->widePieces != NULL,
        .stage = ambiByHalves,
        .fallbackTiles = product->guard.fallbackTiles,
    };
    for (int i = 0; i < 2; i++) {
        const ambiOperand operand = i == 0 ? product->a : product->b;
        const int tileRows = i == 0 ? plan->fmas->about.tileM : plan->fmas->about.tileN;
        const double copies = ambiCopiesOf(product, operand);
        guard.summaries[i] = (ambiRowSummary *)(memory + (size_t)layout->summaries[i]);
        guard.summaryStrides[i] = operand.batchStride ? summaryStride(operand) : 0;
        guard.hardUnderflows[i] = (float)(hardShare * (double)operand.rows * (double)product->k * copies);
        guard.tileShares[i] = (float)(1 / ((double)ambiDivideUp(operand.rows, tileRows) * copies));
    }
    shareErrorBound(&guard, product->k);
    return guard;
}

/* The product of the operands' pieces, which both kinds keep at the start of the workspace. */
static ambiProduct inPieces(const ambiProduct *product, const ambiPlan *plan, char *workspace, int pieces) {
    ambiProduct split = *product;
    split.k = pieces * ambiPackedLength(product);
    split.a = ambiPackedOperand(product->a, workspace, split.k);
    split.b = ambiPackedOperand(product->b, workspace + (size_t)plan->parts.packed[0], split.k);
    return split;
}

static ambiError_t redoTiles(ambiProduct *product, const ambiVariant *variant, ambiSplitStage stage, int64_t k,
                             const ambiCard *card, ambiStream_t stream) {
    ambiTiling tiling = ambiWholeTilesOf(variant);
    if (variant->can & ambiCanMulticast && product->a.rows > tiling.tileM && card->units > 1) tiling.clusterM = 2;
    product->guard.stage = stage;
    return ambiMultiply(product, variant, tiling, ambiDivideUp(k, variant->about.tileK), card, NULL, stream);
}

ambiError_t ambiRunSplit(const ambiProduct *given, const ambiPlan *plan, const ambiCard *card, char *workspace,
                         ambiStream_t stream) {
    char *guardMemory = workspace + (size_t)(plan->parts.packed[0] + plan->parts.packed[1]);
    const Layout layout = layOut(given, card);
    ambiProduct product = *given;
    product.guard = makeGuard(given, plan, &layout, guardMemory);
    ambiProduct halves = inPieces(&product, plan, workspace, AMBI_HALF_PIECES);
    ambiProduct wide = inPieces(&product, plan, workspace, AMBI_WIDE_PIECES);

    AMBI_TRY(ambiMemsetAsync(guardMemory, 0, (size_t)layout.doubts, stream));
    AMBI_TRY(ambiSplitOperands(&product, (ambiOperand[]){halves.a, halves.b}, stream));
    AMBI_TRY(ambiMultiply(&halves, plan->variant, plan->tiling, ambiDivideUp(given->k, plan->variant->about.tileK),
                          card, guardMemory + (size_t)plan->parts.guard, stream));
    AMBI_TRY(ambiSettleDoubts(&product, (ambiOperand[]){wide.a, wide.b}, card->units, stream));
    if (plan->widePieces) AMBI_TRY(redoTiles(&wide, plan->widePieces, ambiByWidePieces, given->k, card, stream));
    return redoTiles(&product, plan->fmas, ambiByFmas, given->k, card, stream);
}
