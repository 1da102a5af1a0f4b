/* The Hopper GEMM: persistent blocks, in which producers fetch by TMA while consumers multiply with wgmma. */
#pragma once

#include "consumer.h"
#include "partial_sums.h"
#include "producer.h"
#include "store.h"
#include "witnesses.h"

namespace ambi::hopper {

constexpr size_t sharedBytes = 227 << 10;
constexpr int producers = 2; /* warps */
constexpr int maxThreads = groupThreads * (maxConsumers + 1);
constexpr int producerRegisters = 40, consumerRegisters = 232; /* of the 3 times 168 that a block starts with */

/* Sums a task's FP16 pieces and stream-K's contributions to it, looking for witnesses on the way: often at first, since
 * most elements have one at once and the search then ends. */
template <class C, class Consumer>
AMBI_DEVICE void sumHalves(typename C::Sums &sums, Consumer &consumer, const Task &task, const WarpTile &tile,
                           unsigned worker) {
    constexpr int longestStretch = 16;
    const ambiHopperArguments &args = consumer.args;
    const int rows = (int)args.product.a.rows - tile.row;
    const bool settles = task.share != Share::Contributes && tilingOf(args).policy != ambiSplitK && rows > 0;
    Witnesses<C> witnesses(args.product.guard, task.batch, tile.row, tile.column, settles ? rows : 0, tile.columns);
    unsigned contributor = task.share == Share::Finishes && rows > 0 ? task.firstContributor : worker;
    AMBI_NO_UNROLL
    for (int done = 0; done < task.kTiles || contributor < worker;) {
        if (done < task.kTiles) {
            const int stretch = min(min(max(done, 1), longestStretch), task.kTiles - done);
            consumer.sum(sums, tile.columns, stretch);
            done += stretch;
        } else {
            Contribution(args, contributor++, consumer.warp).addTo(sums, tile.columns);
        }
        witnesses.lookIn(sums);
    }
    if (settles) witnesses.settle(sums);
}

/* With addsKTiles the sums start as zeros. Returns whether the warp has a result to store. */
template <class C, class Consumer>
AMBI_DEVICE bool sumTask(typename C::Sums &sums, Consumer &consumer, const Task &task, const WarpTile &tile,
                         unsigned worker) {
    const ambiHopperArguments &args = consumer.args;
    const int warp = consumer.warp;
    const bool consumerIsInside = tile.row - warp % groupWarps * warpRows < args.product.a.rows && tile.columns > 0;
    const bool isInside = consumerIsInside && tile.row < args.product.a.rows;
    if (!consumerIsInside) consumer.skip(task.kTiles);
    else if constexpr (C::pieces == 2) sumHalves<C>(sums, consumer, task, tile, worker);
    else if constexpr (C::scalesBlocks) consumer.addScaledKTiles(sums, task, tile);
    else consumer.sum(sums, tile.columns, task.kTiles);

    if constexpr (C::pieces == 3) {
        AMBI_UNROLL
        for (float &sum : sums) sum *= gemm::powerOfTwo(-2 * gemm::wideExponent);
        return isInside;
    }
    if constexpr (C::pieces == 1)
        if (tilingOf(args).policy == ambiClusterSplitK)
            return addAcrossCluster(sums, consumer.shared, args, warp, task.slice, isInside ? tile.columns : 0) &&
                   isInside;
    if (!isInside) return false;
    if (task.share == Share::Contributes) {
        Contribution(args, worker, warp).make(sums, tile.columns);
        return false;
    }
    if (C::pieces == 1 && task.share == Share::Finishes) {
        AMBI_NO_UNROLL
        for (unsigned other = task.firstContributor; other < worker; other++)
            Contribution(args, other, warp).addTo(sums, tile.columns);
    }
    return true;
}

template <class C, bool contiguousKA, bool contiguousKB>
AMBI_DEVICE void consume(Shared &shared, unsigned address, const ambiHopperArguments &args, int warp) {
    Consumer<C, contiguousKA, contiguousKB> consumer(shared, address, args, warp);
    Storer<C> storer(args, shared, warp);
    TaskQueue queue(shared, address);
    const unsigned worker = gemm::workerOf(tilingOf(args), blockIdx.x);
    awaitCluster();
    awaitPreviousKernel();
    for (Task task; queue.take(task);) {
        const WarpTile tile = tileOfWarp(args, task, warp);
        typename C::Sums sums = {};
        if constexpr (!C::addsKTiles) leaveUndefined(sums);
        if (sumTask<C>(sums, consumer, task, tile, worker)) storer.store(sums, tile);
        ambiSyncWave(); /* so that the compiler knows the warp to be whole in the next K loop */
    }
}

/* Ping-pong: each consumer has every other tile, whole. */
template <class C, bool contiguousKA, bool contiguousKB>
AMBI_DEVICE void consumeInTurns(Shared &shared, unsigned address, const ambiHopperArguments &args, int warp) {
    Consumer<C, contiguousKA, contiguousKB> consumer(shared, address, args, warp % groupWarps);
    Storer<C> storer(args, shared, warp);
    TaskQueue queue(shared, address);
    Turn turn(address, warp / groupWarps);
    awaitCluster();
    awaitPreviousKernel();
    bool isOwn = warp < groupWarps;
    for (Task task; queue.take(task); isOwn = !isOwn) {
        if (!isOwn) {
            consumer.stepOver(task.kTiles);
            continue;
        }
        WarpTile tile = tileOfWarp(args, task, consumer.warp);
        typename C::Sums upper, lower;
        leaveUndefined(upper);
        leaveUndefined(lower);
        turn.await();
        consumer.sumWholeTile(upper, lower, tile.columns, task.kTiles, turn);
        AMBI_NO_UNROLL
        for (int half = 0; half < 2 && tile.row < args.product.a.rows && tile.columns > 0; half++) {
            storer.store(upper, tile);
            tile.row += consumerRows;
            AMBI_UNROLL
            for (int i = 0; i < C::maxWidth / 2; i++) upper[i] = lower[i];
        }
    }
}

/* Asks the caches for what a tile's epilogue will read, a few k-tiles before it does. */
template <class C> AMBI_DEVICE void prefetchTiles(TaskQueue queue, const ambiHopperArguments &args) {
    for (Task task; queue.takeOnceFetched(task);)
        if (task.share != Share::Contributes) Storer<C>::prefetch(args, tileOfWarp(args, task, 0));
}

/* The warps of the block's first group of threads. The other groups are consumers. */
enum Role { ProducesA = -groupWarps, ProducesB, PrefetchesMaps, PrefetchesTiles };

template <class C, bool contiguousKA, bool contiguousKB>
AMBI_DEVICE void serveConsumers(Shared &shared, unsigned address, const ambiHopperArguments &args, int role) {
    const TaskQueue queue(shared, address);
    if (role == ProducesA) return produce<C, true, contiguousKA>(queue, address, args);
    if (role == ProducesB) return produce<C, false, contiguousKB>(queue, address, args);
    awaitCluster();
    if (role == PrefetchesTiles && args.prefetches) prefetchTiles<C>(queue, args);
}

/* One thread sets up an array of barriers at constant offsets. Lanes that each took one would go in turn, and take ten
 * times as long. */
template <int count> AMBI_DEVICE void setUpBarriers(unsigned first, unsigned arrivals) {
    if (!isElected()) return;
    AMBI_UNROLL
    for (unsigned i = 0; i < count; i++) Barrier{first + i * Barrier::bytes}.setUp(arrivals);
    publishBarriers();
}

/* The first consumer's warps share the work. */
template <class C> AMBI_DEVICE void setUpBarriers(unsigned address, const ambiHopperArguments &args, int warp) {
    constexpr int stages = AMBI_HOPPER_MAX_STAGES;
    const unsigned consumerWarps = (unsigned)tilingOf(args).tileM / warpRows;
    const unsigned readersOfStage = C::takesTurns ? groupWarps : consumerWarps;
    if (warp == 0) setUpBarriers<stages>(address + offsetof(Shared, full), producers);
    if (warp == 1) setUpBarriers<stages>(address + offsetof(Shared, empty), readersOfStage * blocksOfWorker(args));
    if (warp == 2) setUpBarriers<2 * queuedTasks>(address + offsetof(Shared, posted), 1); /* and `fetched` */
    if (warp == 3) setUpBarriers<queuedTasks>(address + offsetof(Shared, taken), consumerWarps + args.prefetches);
    if (warp == 3 && C::takesTurns) setUpBarriers<maxConsumers>(address + offsetof(Shared, turns), groupWarps);
}

template <class C, bool contiguousKA, bool contiguousKB>
__global__ void __launch_bounds__(maxThreads, 1) multiplyOnHopper(const AMBI_GRID_CONSTANT ambiHopperArguments args) {
    char *start = ambiDynamicShared<char>();
    auto &shared = *reinterpret_cast<Shared *>(start + (-sharedAddress(start) & (alignof(Shared) - 1)));
    const unsigned address = uniform(sharedAddress(&shared));
    const int warp = (int)uniform(threadIdx.x / warpThreads) - groupWarps;
    setUpBarriers<C>(address, args, warp);
    if (warp == PrefetchesMaps && isElected()) {
        prefetchMap(args.a.lastFirstRow ? args.a.whole : args.a.last);
        prefetchMap(args.b.lastFirstRow ? args.b.whole : args.b.last);
        if (args.storePath == ambiStoreBoxes) prefetchMap(args.cutsBoxes ? args.inner : args.edge);
    }
    letNextKernelStart();
    if constexpr (C::pieces > 1) {
        awaitPreviousKernel();
        if (gemm::Assignment(args.product.guard).isEmpty()) return;
    }

    ambiSyncWave();
    arriveAtCluster(); /* each warp waits for the others, and so for the barriers, as late as it can */
    if (warp < 0) {
        shrinkRegistersTo<producerRegisters>();
        serveConsumers<C, contiguousKA, contiguousKB>(shared, address, args, warp);
        ambiSyncWave();
        if (tilingOf(args).policy == ambiClusterSplitK) passClusterBarriers();
    } else {
        growRegistersTo<consumerRegisters>();
        if constexpr (C::takesTurns) consumeInTurns<C, contiguousKA, contiguousKB>(shared, address, args, warp);
        else consume<C, contiguousKA, contiguousKB>(shared, address, args, warp);
    }
    awaitStoreSources<0>();
}

constexpr unsigned canAlways = ambiCanSplitK | ambiCanStreamK | ambiCanMulticast;
constexpr unsigned canUnlessSplit = canAlways | ambiCanSplitKInCluster | ambiCanSwapOperands;

/* hopper/cost.c has the other figures, which are the same for all. */
template <class C>
constexpr ambiVariantSpeed speedOf = {/* blocksPerUnit */ 1, /* fmasPerCycle */ 4096.0f / sizeof(typename C::T) /
                                                                 (C::pieces * (C::pieces + 1) / 2),
                                      /* kTileCycles */ 0, /* rampDepth */ 0};

} // namespace ambi::hopper

#define AMBI_HOPPER_KERNEL(name, ...)                                                                                  \
    AMBI_DESCRIBE_KERNEL("ambiGemm " #name, maxThreads, ambiHopperArguments, multiplyOnHopper<__VA_ARGS__>)

/* A row of a table of variants. `About` has the variant's description, and its Config. */
// clang-format off
#define AMBI_HOPPER_ROW(name, About, tileM, widePieces, ...)                                                           \
    {{#name, "nvidia", About::summary, warpThreads,                                                                    \
      tileM, About::Kernel::maxWidth, About::Kernel::stageDepth, groupThreads * (tileM / consumerRows + 1),            \
      About::input, About::precision},                                                                                 \
     "sm_90", About::needs, About::can, About::Kernel::widthStep, speedOf<About::Kernel>, &ambiHopperKind, widePieces, \
     sharedBytes,                                                                                                      \
     {__VA_ARGS__}}
// clang-format on
