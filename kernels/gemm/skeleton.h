/* The GEMM kernel that every variant shares. It owns the K loop, the barriers, the edges, alpha and beta; the
 * variant's Config picks the tile operation, the staging policy and the numbers. */
#pragma once

#include "fma_op.h"
#include "staging.h"

namespace ambi::gemm {

template <class Config> struct Stage {
    SharedTile<Config::block.m, Config::block.k> a;
    SharedTile<Config::block.n, Config::block.k> b;
};

struct Corner {
    int64_t row, column;
};

/* Blocks walk down bands of a few tile rows, so that those running together share operands in the L2 cache. */
template <class Config> AMBI_DEVICE Corner cornerOfBlock(const ambiGemmArguments &args) {
    constexpr unsigned bandRows = 8;
    const unsigned firstRow = blockIdx.x / args.tilesN / bandRows * bandRows;
    const unsigned rows = least(bandRows, args.tilesM - firstRow), inBand = blockIdx.x - firstRow * args.tilesN;
    return {(int64_t)(firstRow + inBand % rows) * Config::block.m, (int64_t)(inBand / rows) * Config::block.n};
}

template <int width, class Op> AMBI_DEVICE void storeSums(const Op &op, const ambiGemmArguments &args, Corner corner) {
    float *tile = args.c + blockIdx.y * args.partStride + corner.row * args.ldc + corner.column;
    const int rowsLeft = (int)least<int64_t>(args.m - corner.row, 1 << 20);
    const int columnsLeft = (int)least<int64_t>(args.n - corner.column, 1 << 20);
    AMBI_UNROLL
    for (int i = 0; i < Op::rows; i++) {
        AMBI_UNROLL
        for (int j = 0; j < Op::columns; j += width) {
            if (op.rowOf(i) >= rowsLeft || op.columnOf(j) >= columnsLeft) continue;
            auto *target = reinterpret_cast<Pack<width> *>(tile + op.rowOf(i) * args.ldc + op.columnOf(j));
            Pack<width> result = {};
            if (args.beta != 0) result = *target;
            AMBI_UNROLL
            for (int e = 0; e < width; e++)
                result.values[e] = args.alpha * op.sums[i][j + e] + args.beta * result.values[e];
            *target = result;
        }
    }
}

template <class Config, bool contiguousKA, bool contiguousKB, bool aligned>
__global__ void AMBI_LAUNCH_BOUNDS(FmaOp<Config>::threads, Config::blocksPerUnit)
    multiplyTiles(ambiGemmArguments args) {
    using Op = FmaOp<Config>;
    constexpr int depth = Config::block.k, width = aligned ? 4 : 1;
    constexpr Schedule schedule = Config::schedule(contiguousKA, contiguousKB, aligned);
    constexpr bool fetchesAtTop = schedule.fetch == AtLoopTop;
    using SourceA = Source<Config::block.m, depth, Op::threads, contiguousKA, width>;
    using SourceB = Source<Config::block.n, depth, Op::threads, contiguousKB, width>;

    const Corner corner = cornerOfBlock<Config>(args);
    const int64_t firstK = blockIdx.y * args.partDepth, partDepth = least(args.partDepth, args.k - firstK);
    typename Config::Staging::template Carrier<SourceA> a{{args.a, corner.row, args.m, firstK}};
    typename Config::Staging::template Carrier<SourceB> b{{args.b, corner.column, args.n, firstK}};
    Stage<Config> *current = ambiDynamicShared<Stage<Config>>(), *next = current + 1;

    /* The short tile goes first, so that every tile in the loop is whole. */
    int unfetched = (int)((partDepth - 1) / depth);
    const int firstDepth = (int)(partDepth - (int64_t)unfetched * depth);
    a.template fetch<false>(firstDepth);
    b.template fetch<false>(firstDepth);

    const auto fetchNext = [&] {
        if (unfetched-- <= 0) return;
        a.template fetch<true>(depth);
        b.template fetch<true>(depth);
    };
    const auto land = [&](Stage<Config> &stage) {
        a.land(stage.a);
        b.land(stage.b);
        if constexpr (!fetchesAtTop) fetchNext();
    };
    land(*current);
    __syncthreads();

    Op op;
    typename Op::Fragments fragments[2];
    op.read(fragments[0], *current, 0);
    AMBI_NO_UNROLL
    do {
        if constexpr (fetchesAtTop) fetchNext();
        AMBI_UNROLL
        for (int k = 0; k < depth; k++) {
            if (k == depth - schedule.landEarly) land(*next);
            if (k == depth - 1) { /* the last step's fragments are in registers, and cover the wait */
                __syncthreads();
                Stage<Config> *spent = current;
                current = next;
                next = spent;
            }
            op.read(fragments[(k + 1) % 2], *current, (k + 1) % depth);
            op.template multiply<schedule.sweep>(fragments[k % 2]);
            ambiScheduleFence();
        }
    } while (unfetched >= (fetchesAtTop ? 0 : -1));
    storeSums<width>(op, args, corner);
}

} // namespace ambi::gemm
