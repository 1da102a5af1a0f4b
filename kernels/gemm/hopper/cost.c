/* The time of Hopper's kernel for any tiling, in an SM's cycles. The figures were fitted to timings of random shapes on
 * an H100 and an H200, so each also stands in for effects that the model lacks. */
#include "plan/cost.h"

#include <math.h>

#include "launch.h"
#include "plan/split.h"

static const struct {
    /* A k-tile. */
    double idleMathCost, busyMathCost; /* beside the data sheet's rate, with few SMs at work and with all */
    double oneConsumerCost, fromRegistersCycles, piecesCost, blockScalesCost;
    double sharedRowCycles; /* for wgmma to read a row of either operand's tile */
    double portBytes;       /* in a cycle, into one SM */
    double cacheBytes;      /* in a cycle, from L2 for each SM of a busy card */
    double offLineCost, offSectorCost;
    double driftCost;              /* of stream-K's workers, which are at different k and so share less of the cache */
    double leastCycles, boxCycles; /* of a producer's loop */
    double cacheLatency, memoryLatency;
    double sharingGains[5]; /* of multicast, by the number of sharers; the cache merges some requests anyway */
    double manySlicesCost;  /* of split-K over more than two blocks of a cluster */
    /* A tile. */
    double tileCycles, storeBytes, transposedCost, cutBoxesCost, runStoreCost, threadStoreCost, readCCycles;
    double runCycles;           /* for each row that rows.h sends */
    double geluCycles;          /* for each element */
    double multicastTileCycles; /* since a worker's blocks wait for each other's stores */
    /* Where consumers take turns: one of them stores a tile alone, and mostly while the other multiplies. */
    double loneStoreCost, hiddenStoreCost, turnCycles;
    double spillCost; /* of the general epilogue, for which it lacks the registers */
    /* A launch. */
    double earlyStartCycles;         /* that it gains on a kernel that waits for the last one to end */
    double crowdCycles;              /* where every SM starts and stores at once */
    double splitKCycles, packCycles; /* beside the planner's figure for another kernel, since these start early too */
    double packCrowdCycles;          /* since a block cannot start on an SM that still packs */
    double multicastCycles, clusterCycles, clusterBytes, streamCycles, streamBytes;
    double transposedSlicesCycles;
    double noRoomCycles; /* where it takes over half the SMs, so that the next kernel cannot wait on the rest */
    double memoryBytes, drawBytes; /* in a cycle from memory: for each SM of the card, and the most for one */
    /* The share of the matrices that comes from memory rises evenly between these sizes. Where many SMs are left idle,
     * blocks change places between calls, and less stays in the half of the cache that is near them. */
    double cachedBytes, uncachedBytes, uncachedBytesIfIdle, idleBelow;
} h100 = {
    .idleMathCost = 1.48,
    .busyMathCost = 1,
    .oneConsumerCost = 1.1,
    .fromRegistersCycles = 53.3,
    .piecesCost = 0.902,
    .blockScalesCost = 1.3,
    .sharedRowCycles = 1.04,
    .portBytes = 78.6,
    .cacheBytes = 42,
    .offLineCost = 1.04,
    .offSectorCost = 1.49,
    .driftCost = 1.45,
    .leastCycles = 62.1,
    .boxCycles = 96.4,
    .cacheLatency = 310,
    .memoryLatency = 1320,
    .sharingGains = {[1] = 1, [2] = 1.78, [4] = 4},
    .manySlicesCost = 1.23,
    .tileCycles = 1010,
    .storeBytes = 33.6,
    .transposedCost = 1.55,
    .cutBoxesCost = 1.33,
    .runStoreCost = 1.35,
    .threadStoreCost = 11.1,
    .readCCycles = 1200,
    .runCycles = 22,
    .multicastTileCycles = 71.8,
    .geluCycles = 0.0589,
    .loneStoreCost = 1.42,
    .hiddenStoreCost = 1.02,
    .spillCost = 1.83,
    .turnCycles = 99.7,
    .earlyStartCycles = 1470,
    .crowdCycles = 997,
    .multicastCycles = 82.9,
    .splitKCycles = -1140,
    .packCrowdCycles = 6920,
    .packCycles = -4950,
    .clusterCycles = 1070,
    .clusterBytes = 27.4,
    .streamCycles = 1980,
    .streamBytes = 42.9,
    .memoryBytes = 16,
    .drawBytes = 29,
    .transposedSlicesCycles = 9780,
    .noRoomCycles = 328,
    .cachedBytes = 3 << 20,
    .uncachedBytes = 46 << 20,
    .uncachedBytesIfIdle = 40 << 20,
    .idleBelow = 0.573,
};

/* Of times that overlap, but not wholly: a little over the largest. */
static double overlapped(double first, double second) {
    return sqrt(sqrt(first * first * first * first + second * second * second * second));
}

typedef struct {
    double rows; /* that land in a stage */
    double cost; /* the same, as the L2 cache feels them */
    double boxes;
    int stageRows; /* that a stage has room for */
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
    return (Fetch){.rows = rows,
                   .cost = rows * cost / h100.sharingGains[sharers],
                   .boxes = contiguousK ? 1 : (double)rows / plan->variant->about.tileK,
                   .stageRows = ambiHopperRowsFetched(plan->variant, contiguousK, tileRows, sharers)};
}

/* How a plan loads the card. All three are from 0 to 1. */
typedef struct {
    double busy;       /* of the SMs' time */
    double fromMemory; /* of the matrices' bytes */
    double drifting;   /* of the k-tiles */
} Load;

static double mathCycles(const ambiProduct *product, const ambiPlan *plan, double busy) {
    const ambiVariant *variant = plan->variant;
    const ambiTiling *tiling = &plan->tiling;
    const bool splits = variant->needs & ambiNeedsPieces;
    const bool fromRegisters =
        variant->about.precision == ambiPrecisionTF32 && !product->a.contiguousK && !plan->packs[0];
    const double consumers = ceil(fmin(tiling->tileM, (double)product->a.rows) / AMBI_HOPPER_CONSUMER_ROWS);
    const double columns = fmin(tiling->tileN, (double)ambiRoundUp(product->b.rows, variant->widthStep));
    const double multiplying = AMBI_HOPPER_CONSUMER_ROWS * columns * variant->about.tileK / variant->speed.fmasPerCycle;
    const int products = splits ? AMBI_HALF_PIECES * (AMBI_HALF_PIECES + 1) / 2 : 1;
    const double reading = (AMBI_HOPPER_CONSUMER_ROWS + columns) * products * h100.sharedRowCycles;

    double cycles = consumers * fmax(multiplying, reading);
    cycles *= h100.idleMathCost + (h100.busyMathCost - h100.idleMathCost) * busy;
    if (consumers == 1) cycles *= h100.oneConsumerCost;
    if (fromRegisters) cycles += h100.fromRegistersCycles;
    if (splits) cycles *= h100.piecesCost;
    if (variant->can & ambiCanScaleBlocks) cycles *= h100.blockScalesCost;
    return cycles;
}

static double kTileCycles(const ambiProduct *product, const ambiPlan *plan, Load load) {
    const ambiTiling *tiling = &plan->tiling;
    const int stagesOfKTile = plan->variant->needs & ambiNeedsPieces ? AMBI_HALF_PIECES : 1;
    const Fetch a = fetchOf(product, plan, 0), b = fetchOf(product, plan, 1);
    const double rowBytes = AMBI_HOPPER_ROW_BYTES * stagesOfKTile;
    const double landing = (a.rows + b.rows) * rowBytes / h100.portBytes;
    const double drift = 1 + (h100.driftCost - 1) * load.drifting * load.fromMemory;
    const double fetching = (a.cost + b.cost) * rowBytes * load.busy * drift / h100.cacheBytes;
    const double asking = h100.leastCycles + h100.boxCycles * fmax(a.boxes, b.boxes);

    const int stages = ambiHopperCountStages(plan->variant, tiling->tileM, b.stageRows, /* trays */ 1);
    const double waiting = (h100.cacheLatency + h100.memoryLatency * load.fromMemory) * stagesOfKTile / stages;
    const double moving = overlapped(overlapped(landing, fetching), overlapped(asking, waiting));
    const double cycles = overlapped(mathCycles(product, plan, load.busy), moving);
    return tiling->policy == ambiClusterSplitK && tiling->slices > 2 ? cycles * h100.manySlicesCost : cycles;
}

static double sumsOfTile(const ambiProduct *product, const ambiTiling *tiling) {
    return fmin(tiling->tileM, (double)product->a.rows) * fmin(tiling->tileN, (double)product->b.rows);
}

static double storeCycles(const ambiProduct *product, const ambiPlan *plan) {
    const ambiResult *result = &product->result;
    const ambiTiling *tiling = &plan->tiling;
    const bool inSlices = tiling->policy == ambiSplitK;
    const int elementBytes = inSlices ? (int)sizeof(float) : ambiBytesOf(result->type);
    double storing = sumsOfTile(product, tiling) * elementBytes / h100.storeBytes;
    const ambiStorePath path = inSlices ? ambiStoreBoxes : ambiHopperStorePath(plan->variant, product);
    if (path == ambiStoreElements) {
        storing *= h100.threadStoreCost * (plan->variant->can & ambiCanOverlapStores ? h100.spillCost : 1);
    } else if (path == ambiStoreRuns) {
        storing = storing * h100.runStoreCost + h100.runCycles * tiling->tileM;
    } else {
        if (!inSlices && result->transposed) storing *= h100.transposedCost;
        if (ambiHopperCutsBoxes(product, tiling->tileN, elementBytes)) storing *= h100.cutBoxesCost;
    }
    if (!inSlices && result->activation == ambiActivationGelu) storing += sumsOfTile(product, tiling) * h100.geluCycles;
    if (tiling->clusterM * tiling->clusterN > 1) storing += h100.multicastTileCycles;
    return h100.tileCycles + storing + (!inSlices && result->beta != 0 ? h100.readCCycles : 0);
}

/* What the policy adds once. */
static double joiningCycles(const ambiProduct *product, const ambiTiling *tiling, double lastRound) {
    const double bytes = sumsOfTile(product, tiling) * sizeof(float);
    if (tiling->policy == ambiSplitK)
        return h100.splitKCycles + (product->result.transposed ? h100.transposedSlicesCycles : 0);
    if (tiling->policy == ambiClusterSplitK)
        return h100.clusterCycles + bytes * (tiling->slices - 1) / tiling->slices / h100.clusterBytes;
    if (tiling->policy != ambiStreamK) return 0;
    const double sharers = tiling->streamWorkers / lastRound;
    const double contributions = sharers == floor(sharers) ? sharers - 1 : ceil(sharers);
    return h100.streamCycles + bytes * contributions / h100.streamBytes;
}

/* Added to the planner's own figure for packing. */
static double packingCycles(const ambiPlan *plan, double occupied) {
    const bool packs = (plan->packs[0] || plan->packs[1]) && !(plan->variant->needs & ambiNeedsPieces);
    return packs ? h100.packCycles + h100.packCrowdCycles * occupied : 0;
}

static double shareFromMemory(double bytes, double occupied) {
    const double uncached = occupied < h100.idleBelow ? h100.uncachedBytesIfIdle : h100.uncachedBytes;
    return fmin(fmax((bytes - h100.cachedBytes) / (uncached - h100.cachedBytes), 0), 1);
}

double ambiEstimateHopper(const ambiProduct *product, const ambiPlan *plan, const ambiCard *card) {
    const ambiTiling *tiling = &plan->tiling;
    const bool streams = tiling->policy == ambiStreamK;
    const int workerBlocks = tiling->clusterM * tiling->clusterN, workers = ambiCountWorkers(card->units, tiling);
    const double tiles = ambiCountTiles(product, tiling), lastRound = fmod(tiles, workers);
    const double kTiles = (double)ambiDivideUp(product->k, plan->variant->about.tileK);
    const double rounds = ceil(tiles * tiling->slices / workers);
    const double streamed = streams ? ceil(lastRound * kTiles / tiling->streamWorkers) : 0;
    const double steps = streams ? (rounds - 1) * kTiles + streamed : rounds * ceil(kTiles / tiling->slices);

    const double launched = fmin(fmax(tiles * tiling->slices, tiling->streamWorkers), workers);
    const double occupied = launched * workerBlocks / card->units;
    const double resultBytes = (double)product->a.rows * (double)product->b.rows * ambiBytesOf(product->result.type);
    const double bytes = (ambiInputBytes(product) + resultBytes) * product->batches;
    const Load load = {.busy = tiles * kTiles * workerBlocks / (steps * card->units),
                       .fromMemory = shareFromMemory(bytes, occupied),
                       .drifting = streams && fmod(tiling->streamWorkers, lastRound) != 0 ? streamed / steps : 0};

    /* Nothing overlaps the last tile's stores. */
    const bool takesTurns = plan->variant->can & ambiCanOverlapStores;
    const double storing = storeCycles(product, plan) * (takesTurns ? h100.loneStoreCost : 1);
    const double looping = steps * kTileCycles(product, plan, load), storingBetween = (rounds - 1) * storing;
    const double working = takesTurns
                               ? overlapped(looping, storingBetween * h100.hiddenStoreCost) + rounds * h100.turnCycles
                               : looping + storingBetween;
    const double streaming =
        load.fromMemory * bytes / card->units * overlapped(1 / h100.memoryBytes, 1 / (h100.drawBytes * load.busy));
    const double starting = h100.crowdCycles * load.busy + (occupied > 0.5 ? h100.noRoomCycles : 0) +
                            (workerBlocks > 1 ? h100.multicastCycles : 0) - h100.earlyStartCycles;
    return fmax(starting + overlapped(working, streaming) + storing + joiningCycles(product, tiling, lastRound), 1) +
           packingCycles(plan, occupied);
}
