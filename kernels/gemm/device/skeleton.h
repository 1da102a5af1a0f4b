/* The GEMM kernel that the portable variants share. It owns the K loop, the barriers and the edges; the variant's
 * Config picks the tile operation, the staging policy and the numbers. */
#pragma once

#include "byte_epilogue.h"
#include "phased_loop.h"
#include "scheduler.h"
#include "staging.h"
#include "variant.h"

namespace ambi::gemm {

template <class Config> using OpOf = typename Config::template Op<Config>;

template <class Config, bool contiguousKA, bool contiguousKB> struct StageOf {
    typename OpOf<Config>::template Tile<Config::block.m, contiguousKA> a;
    typename OpOf<Config>::template Tile<Config::block.n, contiguousKB> b;
};

template <class Config>
constexpr size_t dynamicSharedBytes = OpOf<Config>::isPhased
                                          ? 0
                                          : Config::Staging::stages * sizeof(StageOf<Config, false, false>);

template <class Config, bool contiguousKA, bool contiguousKB, bool aligned>
AMBI_DEVICE void runStagedLoop(OpOf<Config> &op, const ambiProduct &product, const Task &task) {
    using Op = OpOf<Config>;
    constexpr bool isOfBytes = sizeof(typename Config::Input) == 1;
    using Input = Choose<isOfBytes, AnyByte, typename Config::Input>; /* nvcc miscompiles valuesOf for FP8's structs */
    constexpr int depth = Config::block.k, width = aligned ? AMBI_WIDE_ACCESS / sizeof(Input) : 1;
    constexpr LoopOrder order = Config::order(contiguousKA, contiguousKB, aligned);
    constexpr Fetch fetch = order.fetch;
    using Staging = typename Config::Staging;
    using Stage = StageOf<Config, contiguousKA, contiguousKB>;
    using SourceA = Source<Input, decltype(Stage::a), Op::threads, contiguousKA, width, Staging::wrapsAtEdge>;
    using SourceB = Source<Input, decltype(Stage::b), Op::threads, contiguousKB, width, Staging::wrapsAtEdge>;

    /* An 8-bit type's k-tiles must stay on the blocks of its scales, so there the loop begins with the end of k. */
    const int64_t skipped = isOfBytes ? (int64_t)(task.kTiles - 1) * depth : 0;
    const int64_t firstK = (int64_t)task.firstKTile * depth;
    typename Staging::Copies copies;
    typename Staging::template Carrier<SourceA> a(
        {product.a, (int64_t)task.tileRow * Config::block.m, firstK + skipped}, true, copies);
    typename Staging::template Carrier<SourceB> b(
        {product.b, (int64_t)task.tileColumn * Config::block.n, firstK + skipped}, false, copies);
    Stage *const stages = ambiDynamicShared<Stage>(), *current = stages, *next = stages + 1;

    /* The short k-tile goes first, so that every one in the loop is whole. */
    int unfetched = task.kTiles - 1;
    const int firstDepth = (int)least<int64_t>(product.k - firstK - (int64_t)unfetched * depth, depth);
    a.template fetch<false>(current->a, firstDepth);
    b.template fetch<false>(current->b, firstDepth);
    if constexpr (isOfBytes) {
        a.source.rewind(skipped + firstDepth);
        b.source.rewind(skipped + firstDepth);
    }
    copies.endGroup();

    const auto fetchNext = [&](Stage &stage) {
        if (unfetched-- > 0) {
            a.template fetch<true>(stage.a, depth);
            b.template fetch<true>(stage.b, depth);
        }
        copies.endGroup();
    };
    a.store(current->a);
    b.store(current->b);
    constexpr int fetchedAhead = fetch == AtLoopTop ? 0 : Staging::stages - 1;
    AMBI_UNROLL
    for (int stage = 1; stage <= fetchedAhead; stage++) fetchNext(stages[stage]);
    copies.template wait<fetchedAhead>();
    __syncthreads();

    /* An operation that reads ahead has the last step's fragments in registers, to cover the barrier. */
    typename Op::Fragments fragments[2];
    if constexpr (Op::readsAhead) op.read(fragments[0], *current, 0);
    AMBI_NO_UNROLL
    do {
        if constexpr (fetch == AtLoopTop) fetchNext(*next);
        AMBI_UNROLL
        for (int step = 0; step < Op::steps; step++) {
            if constexpr (!Op::readsAhead) op.read(fragments[step % 2], *current, step);
            if (step == Op::steps - order.storeEarly) {
                a.store(next->a);
                b.store(next->b);
                if constexpr (fetch == AfterStoring) fetchNext(*current);
            }
            if (step == Op::steps - 1) {
                copies.template wait<Staging::stages - 2>();
                __syncthreads();
                Stage *spent = current;
                if constexpr (fetch == AfterBarrier) fetchNext(*spent);
                current = next;
                next = Staging::stages == 2 ? spent : next == stages + Staging::stages - 1 ? stages : next + 1;
            }
            if constexpr (Op::readsAhead) op.read(fragments[(step + 1) % 2], *current, (step + 1) % Op::steps);
            op.template multiply<order.sweep>(fragments[step % 2]);
            ambiScheduleFence();
        }
        if constexpr (isOfBytes) op.endKTile();
    } while (unfetched >= -fetchedAhead);
}

template <class Config, bool contiguousKA, bool contiguousKB, bool aligned>
AMBI_DEVICE void runKLoop(OpOf<Config> &op, const ambiProduct &product, const Task &task) {
    if constexpr (OpOf<Config>::isPhased) {
        static_assert(contiguousKA && contiguousKB && aligned, "a phased loop takes packed operands");
        const int64_t beforeLast = ((int64_t)task.firstKTile + task.kTiles - 1) * Config::block.k;
        PhasedLoop<Config, OpOf<Config>, StageOf<Config, true, true>> loop(op, product, task);
        loop.run(task.kTiles, (int)least<int64_t>(product.k - beforeLast, Config::block.k));
    } else {
        runStagedLoop<Config, contiguousKA, contiguousKB, aligned>(op, product, task);
    }
}

/* Sums FP16 pieces in a few stretches of k, and looks for witnesses after each. Bit i of the result is set if the
 * operation's ith sum has had one. */
template <class Config> AMBI_DEVICE uint64_t sumHalves(OpOf<Config> &op, const ambiProduct &product, const Task &task) {
    constexpr int stretches = 4;
    const ambiGuard &guard = product.guard;
    const ambiRowSummary *rows = summariesOf(guard, 0, task.batch) + (int64_t)task.tileRow * Config::block.m;
    const ambiRowSummary *columns = summariesOf(guard, 1, task.batch) + (int64_t)task.tileColumn * Config::block.n;
    const int endKTile = task.firstKTile + task.kTiles, stretchKTiles = (task.kTiles - 1) / stretches + 1;
    uint64_t witnessed = 0;
    Task stretch = task;
    AMBI_NO_UNROLL
    for (; stretch.firstKTile < endKTile; stretch.firstKTile += stretchKTiles) {
        stretch.kTiles = least(stretchKTiles, endKTile - stretch.firstKTile);
        runKLoop<Config, true, true, true>(op, product, stretch);
        __syncthreads();
        AMBI_NO_UNROLL
        for (int number = 0; number < OpOf<Config>::groups; number++) {
            const auto group = op.template group<1>(number);
            static_assert(OpOf<Config>::groups * decltype(group)::count <= 64, "a bit for each sum");
            AMBI_UNROLL
            for (int i = 0; i < group.count; i++) {
                const bool found =
                    isWitness(group.sums[i][0], {guard, rows[group.rows[i]]}, {guard, columns[group.columns[i]]});
                witnessed |= (uint64_t)found << (number * group.count + i);
            }
        }
    }
    return witnessed;
}

/* Turns a group of sums of pieces into true sums. Slices stay scaled until they are added. */
template <class Config, class Group>
AMBI_DEVICE void unscaleGroup(Group &group, const ambiProduct &product, const Task &task, uint64_t witnessed) {
    AMBI_UNROLL
    for (int i = 0; i < Group::count * Group::width; i++) {
        const int pack = i / Group::width, inPack = i % Group::width;
        float &sum = group.sums[pack][inPack];
        const int64_t row = (int64_t)task.tileRow * Config::block.m + group.rows[pack];
        const int64_t column = (int64_t)task.tileColumn * Config::block.n + group.columns[pack] + inPack;
        if constexpr (Config::pieces == 3) sum *= powerOfTwo(-2 * wideExponent);
        else if (gridDim.y == 1 && row < product.a.rows && column < product.b.rows)
            sum = vouchOrDoubt(product.guard, {task.batch, (int)row, (int)column}, sum, witnessed >> i & 1);
    }
}

template <class Config, bool aligned>
AMBI_DEVICE void storeTile(const OpOf<Config> &op, const ambiProduct &product, const Task &task, uint64_t witnessed) {
    using Op = OpOf<Config>;
    using Narrow = Choose<Config::pieces == 1, typename Config::Input, float>;
    const Epilogue<Narrow> epilogue(product, task.batch, task.slice, (int64_t)task.tileRow * Config::block.m,
                                    (int64_t)task.tileColumn * Config::block.n, Config::block.m, Config::block.n);
    if constexpr (Config::pieces == 1) {
        constexpr int width = Op::template outputWidth<aligned>;
        /* A phased operation has too many sums to unroll a store for each, so an unaligned C takes the loop below. */
        const bool needsLoop = isFused(product) || (Op::isPhased && !epilogue.takesPacksOf(width));
        if (!isSame<typename Op::Sum, float> || !needsLoop) {
            const auto store = [&](const auto &group) { epilogue.storePlain(group); };
            if constexpr (Op::takesUnalignedResult && !Op::isPhased && width > 1)
                if (!epilogue.takesPacksOf(width)) return op.template forEachGroup<1>(store);
            return op.template forEachGroup<width>(store);
        }
    }
    if constexpr (isSame<typename Op::Sum, float>) {
        const Assignment assignment(product.guard);
        AMBI_NO_UNROLL
        for (int number = 0; number < Op::groups; number++) {
            auto group = op.template group<Op::template outputWidth<true>>(number);
            if constexpr (Config::pieces > 1)
                unscaleGroup<Config>(group, product, task, witnessed >> number * group.count * group.width);
            epilogue.storeFused(group, assignment);
        }
    }
}

template <class Config, bool contiguousKA, bool contiguousKB, bool aligned>
__global__ void AMBI_LAUNCH_BOUNDS(OpOf<Config>::threads, Config::speed.blocksPerUnit)
    multiplyTiles(ambiProduct product) {
    using Op = OpOf<Config>;
    if constexpr (Op::available && sizeof(typename Config::Input) == 1) {
        const Task task = taskOfBlock(product.schedule);
        if (isSkipped(product, task.batch)) return;
        Op op(product, task);
        runKLoop<Config, contiguousKA, contiguousKB, aligned>(op, product, task);
        op.store();
    } else if constexpr (Op::available) {
        const Task task = taskOfBlock<Op::isPhased>(product.schedule);
        if constexpr (Config::pieces > 1 || Config::can & ambiCanRedoTiles) {
            static_assert(!isSame<typename Op::Sum, double> ||
                              (AMBI_FALLBACK_TILE % Config::block.m == 0 && AMBI_FALLBACK_TILE % Config::block.n == 0),
                          "an FP64 block is stored whole, so it must lie within one of the guard's tiles");
            const Assignment assignment(product.guard);
            if (!assignment.meets(task.batch, (int64_t)task.tileRow * Config::block.m,
                                  (int64_t)task.tileColumn * Config::block.n, Config::block.m, Config::block.n))
                return;
        }
        Op op;
        uint64_t witnessed = 0;
        if constexpr (Config::pieces == 2) witnessed = sumHalves<Config>(op, product, task);
        else runKLoop<Config, contiguousKA, contiguousKB, aligned>(op, product, task);
        storeTile<Config, aligned>(op, product, task, witnessed);
    } else {
        (void)product;
        __trap(); /* the planner never picks a variant on an architecture that it does not list */
    }
}

} // namespace ambi::gemm
