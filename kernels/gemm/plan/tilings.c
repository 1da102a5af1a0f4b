/* The tilings worth considering for one variant: its tile's widths, the policies for k, and the clusters. There are
 * too many to price them all, so each is here because it fills the card in a whole number of rounds. */
#include <limits.h>
#include <math.h>

#include "plan.h"

enum {
    MAX_SLICES = 1024,
    MAX_ROUNDS_OF_SLICES = 3,
    MAX_CLUSTER_SLICES = 4,
    MAX_WORKER_BLOCKS = 4,
    MAX_STREAMED_PARTS = 4,     /* of one tile: its last worker adds the others' sums alone */
    LEAST_STREAMED_K_TILES = 4, /* for each worker */
    EXTRA_ROUNDS = 2,           /* that narrower tiles may take, beyond the widest tile's */
    ROUND_WIDTH = 64,           /* multiples of this waste no part of a fetched box */
    MAX_WIDTHS = 32,
};

typedef struct {
    ambiPlan plan;
    const ambiProduct *product;
    const ambiConstraints *constraints;
    int units;
    int64_t kTiles;
    ambiPlanVisitor *visit;
    void *context;
} Walk;

static void visitTiling(Walk *walk, ambiTiling tiling) {
    walk->plan.tiling = tiling;
    walk->visit(walk->context, &walk->plan);
}

/* The number of slices, at most `wanted`, that leaves none empty. */
static int usableSlices(const Walk *walk, double wanted) {
    if (wanted < 2) return 1;
    return (int)ambiDivideUp(walk->kTiles, ambiDivideUp(walk->kTiles, (int64_t)fmin(wanted, MAX_SLICES)));
}

static int workersOf(const Walk *walk, ambiTiling tiling) { return ambiCountWorkers(walk->units, &tiling); }

static void trySplitK(Walk *walk, ambiTiling tiling) {
    const int forced = walk->constraints->splitK, blocksPerUnit = walk->plan.variant->speed.blocksPerUnit;
    const double tiles = ambiCountTiles(walk->product, &tiling);
    tiling.policy = ambiSplitK;
    for (int blocksOnUnit = 1; blocksOnUnit <= MAX_ROUNDS_OF_SLICES * blocksPerUnit; blocksOnUnit++) {
        const int slices = usableSlices(walk, forced ? forced : blocksOnUnit * workersOf(walk, tiling) / tiles);
        if (slices <= tiling.slices) continue;
        tiling.slices = slices;
        visitTiling(walk, tiling);
    }
}

static void tryClusterSplitK(Walk *walk, ambiTiling tiling) {
    const int forced = walk->constraints->splitK;
    const double tiles = ambiCountTiles(walk->product, &tiling);
    tiling.policy = ambiClusterSplitK;
    for (tiling.slices = 2; tiling.slices <= MAX_CLUSTER_SLICES; tiling.slices++) {
        const int room = ambiCountClusters(walk->units, tiling.slices);
        const bool wanted = !forced || usableSlices(walk, forced) == tiling.slices;
        if (wanted && tiles <= room && tiling.slices <= walk->kTiles) visitTiling(walk, tiling);
    }
}

static void tryStreamK(Walk *walk, ambiTiling tiling) {
    const int workers = workersOf(walk, tiling);
    const int lastRound = (int)fmod(ambiCountTiles(walk->product, &tiling), workers);
    if (tiling.clusterM * tiling.clusterN > 2) return;      /* it gains nothing on the same in pairs */
    if (walk->kTiles * workers * workers > INT_MAX) return; /* the kernel shares them out in 32 bits */
    tiling.policy = ambiStreamK;
    for (int parts = 2; parts <= MAX_STREAMED_PARTS && tiling.streamWorkers < workers && lastRound; parts++) {
        tiling.streamWorkers = parts * lastRound < workers ? parts * lastRound : workers;
        if (lastRound * walk->kTiles >= (int64_t)LEAST_STREAMED_K_TILES * tiling.streamWorkers)
            visitTiling(walk, tiling);
    }
}

static void tryPolicies(Walk *walk, ambiTiling tiling) {
    const unsigned can = walk->plan.variant->can;
    visitTiling(walk, tiling);
    if (walk->constraints->precision == ambiPrecisionReproducible || walk->constraints->splitK == 1) return;
    if (can & ambiCanSplitK) trySplitK(walk, tiling);
    if (can & ambiCanSplitKInCluster && tiling.clusterM * tiling.clusterN == 1) tryClusterSplitK(walk, tiling);
    if (can & ambiCanStreamK && !walk->constraints->splitK) tryStreamK(walk, tiling);
}

typedef struct {
    int values[MAX_WIDTHS], count;
} Widths;

/* Adds the narrowest tile that covers B's rows in `tilesN` columns of tiles, if the variant has it. */
static void addWidth(Widths *widths, const Walk *walk, double tilesN) {
    const ambiVariant *variant = walk->plan.variant;
    if (tilesN < 1) return;
    const double width = ceil((double)walk->product->b.rows / floor(tilesN) / variant->widthStep) * variant->widthStep;
    if (width > variant->about.tileN) return;
    for (int i = 0; i < widths->count; i++)
        if (widths->values[i] == (int)width) return;
    widths->values[widths->count++] = (int)width;
}

static void tryWidths(Walk *walk, ambiTiling tiling) {
    const ambiVariant *variant = walk->plan.variant;
    const ambiProduct *product = walk->product;
    if (!variant->widthStep) {
        tryPolicies(walk, tiling);
        return;
    }
    Widths widths = {0};
    for (int width = variant->about.tileN; width >= ROUND_WIDTH; width -= ROUND_WIDTH)
        if (width < product->b.rows && width % variant->widthStep == 0) widths.values[widths.count++] = width;
    addWidth(&widths, walk, ceil((double)product->b.rows / variant->about.tileN / tiling.clusterN) * tiling.clusterN);

    const int workers = workersOf(walk, tiling);
    const double tilesM = (double)ambiDivideUp(product->a.rows, (int64_t)tiling.tileM * tiling.clusterM);
    const double workersForRow = workers / (tilesM * product->batches);
    const double leastRounds = ceil(ambiCountTiles(product, &tiling) / workers);
    for (int extra = 0; extra <= EXTRA_ROUNDS; extra++)
        addWidth(&widths, walk, floor((leastRounds + extra) * workersForRow) * tiling.clusterN);
    addWidth(&widths, walk, floor(workersForRow / 2) * tiling.clusterN); /* for two halves of k */
    if (variant->can & ambiCanSplitKInCluster && tiling.clusterM * tiling.clusterN == 1)
        for (int slices = 3; slices <= MAX_CLUSTER_SLICES; slices++)
            addWidth(&widths, walk, ambiCountClusters(walk->units, slices) / (tilesM * product->batches));
    for (int i = 0; i < widths.count; i++) {
        tiling.tileN = widths.values[i];
        if (product->b.rows > (int64_t)tiling.tileN * (tiling.clusterN - 1)) tryPolicies(walk, tiling);
    }
}

void ambiForEachTiling(ambiPlan plan, const ambiProduct *product, const ambiConstraints *constraints,
                       const ambiCard *card, ambiPlanVisitor *visit, void *context) {
    const ambiVariant *variant = plan.variant;
    Walk walk = {plan,  product, constraints, card->units, ambiDivideUp(product->k, variant->about.tileK),
                 visit, context};
    const int mostBlocks = variant->can & ambiCanMulticast ? MAX_WORKER_BLOCKS : 1;
    ambiTiling tiling = ambiWholeTilesOf(variant);
    for (tiling.clusterM = 1; tiling.clusterM <= mostBlocks; tiling.clusterM *= 2) {
        if (product->a.rows <= (int64_t)tiling.tileM * (tiling.clusterM - 1)) break;
        for (tiling.clusterN = 1; tiling.clusterM * tiling.clusterN <= mostBlocks; tiling.clusterN *= 2)
            if (workersOf(&walk, tiling) > 0) tryWidths(&walk, tiling);
    }
}
