/* The GEMM kernel that the variants share. It owns the K loop, the barriers, the edges, alpha and beta; the
 * variant's Config picks the tile operation, the staging policy and the numbers. */
#pragma once

#include "staging.h"
#include "writer.h"

namespace ambi::gemm {

template <class Config> using OpOf = typename Config::template Op<Config>;

template <class Config, bool contiguousKA, bool contiguousKB> struct StageOf {
    typename OpOf<Config>::template Tile<Config::block.m, contiguousKA> a;
    typename OpOf<Config>::template Tile<Config::block.n, contiguousKB> b;
};

template <class Config> AMBI_DEVICE Corner cornerOfBlock(const ambiProduct &product) {
    const auto tilesM = (unsigned)((product.a.lines - 1) / Config::block.m + 1),
               tilesN = (unsigned)((product.b.lines - 1) / Config::block.n + 1);
    const uint2 place = placeOfTile(blockIdx.x, tilesM, tilesN, 8);
    return {(int64_t)place.y * Config::block.m, (int64_t)place.x * Config::block.n};
}

template <class Config> AMBI_DEVICE bool hasWildLine(const ambiProduct &product, Corner corner) {
    static_assert(OpOf<Config>::threads >= Config::block.m && OpOf<Config>::threads >= Config::block.n);
    const auto isWildIn = [&](const ambiOperand &operand, int64_t first, unsigned lines) {
        return threadIdx.x < lines && first + threadIdx.x < operand.lines &&
               isWild(rangeOf(operand, (int)blockIdx.z, first + threadIdx.x), product.strayLimit);
    };
    return __syncthreads_or(isWildIn(product.a, corner.row, Config::block.m) ||
                            isWildIn(product.b, corner.column, Config::block.n));
}

template <class Config, bool contiguousKA, bool contiguousKB, bool aligned>
AMBI_DEVICE void runKLoop(OpOf<Config> &op, const ambiProduct &product, Corner corner) {
    using Op = OpOf<Config>;
    using Input = typename Config::Input;
    constexpr int depth = Config::block.k, width = aligned ? 16 / sizeof(Input) : 1;
    constexpr Schedule schedule = Config::schedule(contiguousKA, contiguousKB, aligned);
    constexpr Fetch fetch = schedule.fetch;
    using Staging = typename Config::Staging;
    using Stage = StageOf<Config, contiguousKA, contiguousKB>;
    using SourceA = Source<Input, decltype(Stage::a), Op::threads, contiguousKA, width, Staging::wrapsAtEdge>;
    using SourceB = Source<Input, decltype(Stage::b), Op::threads, contiguousKB, width, Staging::wrapsAtEdge>;

    const int64_t firstK = blockIdx.y * product.partDepth, partDepth = least(product.partDepth, product.k - firstK);
    typename Staging::Copies copies;
    typename Staging::template Carrier<SourceA> a({product.a, corner.row, firstK}, true, copies);
    typename Staging::template Carrier<SourceB> b({product.b, corner.column, firstK}, false, copies);
    Stage *const stages = ambiDynamicShared<Stage>(), *current = stages, *next = stages + 1;

    /* The short tile goes first, so that every tile in the loop is whole. */
    int unfetched = (int)((partDepth - 1) / depth);
    const int firstDepth = (int)(partDepth - (int64_t)unfetched * depth);
    a.template fetch<false>(current->a, firstDepth);
    b.template fetch<false>(current->b, firstDepth);
    copies.endGroup();

    const auto fetchNext = [&](Stage &stage) {
        if (unfetched-- > 0) {
            a.template fetch<true>(stage.a, depth);
            b.template fetch<true>(stage.b, depth);
        }
        copies.endGroup();
    };
    a.land(current->a);
    b.land(current->b);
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
            if (step == Op::steps - schedule.landEarly) {
                a.land(next->a);
                b.land(next->b);
                if constexpr (fetch == AfterLanding) fetchNext(*current);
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
            op.template multiply<schedule.sweep>(fragments[step % 2]);
            ambiScheduleFence();
        }
    } while (unfetched >= -fetchedAhead);
}

/* Whether each row of C is whole packs of that many elements, aligned as they would be in FP64. */
AMBI_DEVICE bool takesPacks(const ambiProduct &product, int width) {
    const ambiResult &c = product.c;
    return c.columnStride == 1 && (uintptr_t)c.values % (sizeof(double) * width) == 0 &&
           ((c.rowStride | c.batchStride | c.partStride | product.b.lines) & (width - 1)) == 0;
}

template <class Config, int width>
AMBI_DEVICE void writeTile(const OpOf<Config> &op, const ambiProduct &product, Corner corner) {
    const Writer<typename Config::Input, Config::role> writer(product, (int)blockIdx.z, (int)blockIdx.y);
    const int rowsLeft = (int)least<int64_t>(product.a.lines - corner.row, Config::block.m);
    const int columnsLeft = (int)least<int64_t>(product.b.lines - corner.column, Config::block.n);
    op.template forEachOutput<width>([&](int row, int column, const typename OpOf<Config>::Sum *sums) {
        if (row < rowsLeft && column < columnsLeft)
            writer.template write<width>(corner.row + row, corner.column + column, sums);
    });
}

template <class Config, bool contiguousKA, bool contiguousKB, bool aligned>
__global__ void AMBI_LAUNCH_BOUNDS(OpOf<Config>::threads, Config::speed.blocksPerUnit)
    multiplyTiles(ambiProduct product) {
    using Op = OpOf<Config>;
    if constexpr (Op::available) {
        const Corner corner = cornerOfBlock<Config>(product);
        if constexpr (Config::role == Role::Mends) {
            if (product.a.ranges && !hasWildLine<Config>(product, corner)) return;
            if (product.a.ranges && product.fallbackTiles && threadIdx.x == 0) atomicAdd(product.fallbackTiles, 1u);
        }
        Op op;
        runKLoop<Config, contiguousKA, contiguousKB, aligned>(op, product, corner);

        constexpr int width = Op::template outputWidth<aligned>;
        if constexpr (Op::mayBeUnaligned && width > 1)
            if (!takesPacks(product, width)) return writeTile<Config, 1>(op, product, corner);
        writeTile<Config, width>(op, product, corner);
    } else {
        (void)product;
        __trap(); /* the planner never picks a variant on an architecture that it does not list */
    }
}

} // namespace ambi::gemm
