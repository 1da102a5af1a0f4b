/* The time of Hopper's kernel for any tiling, in an SM's cycles. The figures were fitted to timings of random shapes on
 * an H100, so each also stands in for effects that the model lacks. */
#include "plan/cost.h"

#include <math.h>

#include "arguments.h"

static const struct {
    /* A k-tile. */
    double idleMathCost, busyMathCost; /* beside the data sheet's rate; a busy card lowers its clock */
    double oneConsumerCost, fromRegistersCost, piecesCost;
    double portBytes;  /* in a cycle, into one SM */
    double cacheBytes; /* in a cycle, from L2 for each SM of a busy card */
    double offLineCost, offSectorCost;
    double leastCycles;
    /* A tile. */
    double tileCycles, storeBytes, transposedCost, threadStoreCost, readCCycles;
    /* A launch. */
    double pairCycles, splitKCycles, clusterCycles, clusterBytes, streamCycles, streamBytes, memoryBytes;
} h100 = {
    .idleMathCost = 0.82,
    .busyMathCost = 1.02,
    .oneConsumerCost = 1.16,
    .fromRegistersCost = 1.13,
    .piecesCost = 0.9,
    .portBytes = 99,
    .cacheBytes = 34.7,
    .offLineCost = 1.2,
    .offSectorCost = 1.76,
    .leastCycles = 189,
    .tileCycles = 1022,
    .storeBytes = 31.5,
    .transposedCost = 1.13,
    .threadStoreCost = 6.0,
    .readCCycles = 2495,
    .pairCycles = 235,
    .splitKCycles = 1555,
    .clusterCycles = 2024,
    .clusterBytes = 20.8,
    .streamCycles = 2658,
    .streamBytes = 50.0,
    .memoryBytes = 13.3,
};

/* Of times that overlap, but not wholly: a little over the largest. */
static double overlapped(double first, double second) {
    return sqrt(sqrt(first * first * first * first + second * second * second * second));
}

typedef struct {
    double rows; /* that land in a stage */
    double cost; /* the same, as the L2 cache feels them */
} Fetch;

static Fetch fetchOf(const ambiProduct *product, const ambiPlan *plan, int which) {
    const ambiTiling *tiling = &plan->tiling;
    const ambiOperand operand = which == 0 ? product->a : product->b;
    const int tileRows = which == 0 ? tiling->tileM : tiling->tileN;
    const int sharers = which == 0 ? tiling->clusterN : tiling->clusterM;
    const bool contiguousK = operand.contiguousK || plan->packs[which];
    const bool hasOneTile = operand.rows <= tileRows;
    const int rows =
        ambiHopperRowsFetched(plan->variant, contiguousK, hasOneTile ? (int)operand.rows : tileRows, sharers);

    /* Where k is not contiguous, a tile's own start decides its runs' alignment too. */
    const int64_t starts = plan->packs[which] ? 0 : operand.pitch | (contiguousK || hasOneTile ? 0 : tileRows);
    const int64_t startBytes = starts * ambiBytesOf(product->input);
    const double cost = startBytes % AMBI_SECTOR_BYTES       ? h100.offSectorCost
                        : startBytes % AMBI_CACHE_LINE_BYTES ? h100.offLineCost
                                                             : 1;
    return (Fetch){rows, rows * cost / sharers};
}

/* `busy` is the share of the card's time that has work. */
static double kTileCycles(const ambiProduct *product, const ambiPlan *plan, double busy) {
    const ambiVariant *variant = plan->variant;
    const ambiTiling *tiling = &plan->tiling;
    const bool splits = variant->needs & ambiNeedsPieces;
    const bool fromRegisters =
        variant->about.precision == ambiPrecisionTF32 && !product->a.contiguousK && !plan->packs[0];
    const double rows = fmin(tiling->tileM, (double)ambiRoundUp(product->a.rows, AMBI_HOPPER_CONSUMER_ROWS));
    const double columns = fmin(tiling->tileN, (double)ambiRoundUp(product->b.rows, variant->widthStep));
    double math = rows * columns * variant->about.tileK / variant->speed.fmasPerCycle;
    math *= h100.idleMathCost + (h100.busyMathCost - h100.idleMathCost) * busy;
    if (tiling->tileM == AMBI_HOPPER_CONSUMER_ROWS) math *= h100.oneConsumerCost;
    if (fromRegisters) math *= h100.fromRegistersCost;
    if (splits) math *= h100.piecesCost;

    const Fetch a = fetchOf(product, plan, 0), b = fetchOf(product, plan, 1);
    const double rowBytes = AMBI_HOPPER_ROW_BYTES * (splits ? 2 : 1);
    const double landing = (a.rows + b.rows) * rowBytes / h100.portBytes;
    const double fetching = (a.cost + b.cost) * rowBytes * busy / h100.cacheBytes;
    return overlapped(overlapped(math, h100.leastCycles), overlapped(landing, fetching));
}

static double sumsOfTile(const ambiProduct *product, const ambiTiling *tiling) {
    return fmin(tiling->tileM, (double)product->a.rows) * fmin(tiling->tileN, (double)product->b.rows);
}

static double storeCycles(const ambiProduct *product, const ambiPlan *plan) {
    const ambiResult *result = &product->result;
    const double sums = sumsOfTile(product, &plan->tiling);
    if (plan->tiling.policy == ambiSplitK) return h100.tileCycles + sums * sizeof(float) / h100.storeBytes;
    const double cost = !ambiHopperStoresByTma(plan->variant, product) ? h100.threadStoreCost
                        : result->transposed                           ? h100.transposedCost
                                                                       : 1;
    const double storing = sums * ambiBytesOf(result->type) / h100.storeBytes * cost;
    return h100.tileCycles + storing + (result->beta != 0 ? h100.readCCycles : 0);
}

/* What the policy adds once. */
static double joiningCycles(const ambiProduct *product, const ambiTiling *tiling, double lastRound) {
    const double bytes = sumsOfTile(product, tiling) * sizeof(float);
    if (tiling->policy == ambiSplitK) return h100.splitKCycles;
    if (tiling->policy == ambiClusterSplitK)
        return h100.clusterCycles + bytes * (tiling->slices - 1) / tiling->slices / h100.clusterBytes;
    if (tiling->policy != ambiStreamK) return 0;
    const double sharers = tiling->streamWorkers / lastRound;
    const double contributions = sharers == floor(sharers) ? sharers - 1 : ceil(sharers);
    return h100.streamCycles + bytes * contributions / h100.streamBytes;
}

double ambiEstimateHopper(const ambiProduct *product, const ambiPlan *plan, const ambiCard *card) {
    const ambiTiling *tiling = &plan->tiling;
    const int workerBlocks = tiling->clusterM * tiling->clusterN, workers = card->units / workerBlocks;
    const double tiles = ambiCountTiles(product, tiling), lastRound = fmod(tiles, workers);
    const double kTiles = (double)ambiDivideUp(product->k, plan->variant->about.tileK);
    const double rounds = ceil(tiles * tiling->slices / workers);
    const double steps = tiling->policy == ambiStreamK
                             ? (rounds - 1) * kTiles + ceil(lastRound * kTiles / tiling->streamWorkers)
                             : rounds * ceil(kTiles / tiling->slices);
    const double busy = tiles * kTiles / (steps * workers);
    const double working = steps * kTileCycles(product, plan, busy) + rounds * storeCycles(product, plan);
    const double streaming = ambiBytesFromMemory(product, card) / h100.memoryBytes / card->units;
    return overlapped(working, streaming) + joiningCycles(product, tiling, lastRound) +
           (workerBlocks > 1 ? h100.pairCycles : 0);
}
