/* A producer is one warp, which fetches one operand's tiles into the ring of stages. */
#pragma once

#include "task_queue.h"

namespace ambi::hopper {

/* The blocks of a worker that need the same tile of an operand. Each fetches its part of every box, for all of them. */
struct Sharers {
    int shift; /* the logarithm of their number */
    int part;
    unsigned blocks; /* a bit for each */

    AMBI_DEVICE Sharers(const ambiTiling &tiling, bool ofA)
        : shift(gemm::shiftOf(ofA ? tiling.clusterN : tiling.clusterM)) {
        const uint2 place = gemm::placeInWorker(tiling, blockIdx.x);
        const unsigned all = (1u << gemm::blocksOfWorker(tiling)) - 1, firstColumn = (1u << tiling.clusterM) - 1;
        constexpr unsigned evenBlocks = 0x5;
        const unsigned firstRow = tiling.clusterM == 1 ? all : evenBlocks;
        part = (int)(ofA ? place.x : place.y);
        blocks = ofA ? firstRow << place.y : firstColumn << place.x * tiling.clusterM;
    }
};

/* One operand's tile in one task. Some of a worker's blocks may lie wholly past the edge, and fetch nothing. */
template <class C, bool contiguousK> struct TileSource {
    const ambiTensorMap *map;
    int firstRow, rows, layer;
    int firstInBox; /* of this block's part */

    AMBI_DEVICE TileSource(const ambiHopperOperand &operand, int row, int batch, Sharers sharers)
        : map(row < operand.lastFirstRow ? &operand.whole : &operand.last), firstRow(row),
          rows(row < operand.lastFirstRow    ? operand.wholeRows
               : row == operand.lastFirstRow ? operand.lastRows
                                             : 0),
          layer(batch), firstInBox(sharers.part * ((contiguousK ? rows : C::stageDepth) >> sharers.shift)) {}

    /* Calls f(the place in the tile, in bytes; the coordinates in the operand) for this block's part of each box.
     * The tile has rows. */
    template <class F> AMBI_DEVICE void forEachBox(int k, F f) const {
        AMBI_UNROLL
        for (int box = 0; box < (contiguousK ? 1 : C::maxWidth / C::stageDepth); box++) {
            if (box > 0 && box * C::stageDepth >= rows) break;
            f((box * C::stageDepth + firstInBox) * rowBytes,
              contiguousK ? make_int3(k, firstRow + firstInBox, layer)
                          : make_int3(firstRow + box * C::stageDepth, k + firstInBox, layer));
        }
    }
};

template <class C, class Source, class Copy>
AMBI_DEVICE void fetchKTiles(const Source &source, int k, int kStep, int kTiles, Cursor &cursor, Copy copy) {
    AMBI_NO_UNROLL
    do {
        AMBI_UNROLL
        for (int piece = 0; piece < C::pieces; piece++, cursor.advance()) {
            Barrier{cursor.full + Cursor::toEmpty}.wait(cursor.parity ^ 1);
            Barrier{cursor.full}.arriveExpecting(source.rows * rowBytes);
            source.forEachBox(k + piece * C::stageDepth,
                              [&](int place, int3 at) { copy(cursor.position + place, at, Barrier{cursor.full}); });
        }
        k += kStep;
    } while (--kTiles > 0);
}

/* A block must outlast the signals that the worker's other blocks send it. A cluster barrier would not do, since it may
 * overtake them. */
AMBI_DEVICE void awaitLastReleases(Cursor cursor, int stages) {
    AMBI_NO_UNROLL
    for (int i = 0; i < stages; i++, cursor.advance()) Barrier{cursor.full + Cursor::toEmpty}.wait(cursor.parity ^ 1);
}

/* Each producer finds its own tasks, and so has its first copy ready while the barriers are still being set up. */
template <class C, bool ofA, bool contiguousK>
AMBI_DEVICE void produce(TaskQueue queue, unsigned shared, const ambiHopperArguments &args) {
    const ambiHopperOperand &operand = ofA ? args.a : args.b;
    const ambiTiling &tiling = tilingOf(args);
    const Sharers sharers(tiling, ofA);
    const bool passesOnce = operand.passesOnce;
    Cursor cursor(shared, args.stages, shared + sizeof(Shared) + (ofA ? 0 : tiling.tileM * rowBytes), args.stageBytes);
    gemm::PersistentTasks tasks(args.product.schedule, blockIdx.x);
    if (isSame<typename C::T, int8_t> && args.product.result.moduli) awaitPreviousKernel(); /* for hasWork */
    bool isFirst = true;
    for (Task task; findTask<C>(task, tasks, args); isFirst = false) {
        const TileSource<C, contiguousK> source(operand, ofA ? firstRowOf(args, task) : firstColumnOf(args, task),
                                                (ofA ? args.product.a : args.product.b).batchStride ? task.batch : 0,
                                                sharers);
        constexpr int kTileDepth = C::pieces * C::stageDepth;
        const int firstK = task.firstKTile * kTileDepth, kStep = task.kTileStep * kTileDepth;
        if (C::pieces == 1 && isFirst) {
            /* The cache is coherent, so it does no harm if the kernel before this one has yet to write these. */
            const int early = source.rows ? min(task.kTiles, operand.earlyKTiles) : 0;
            AMBI_NO_UNROLL
            for (int i = 0; i < early; i++)
                source.forEachBox(firstK + i * kStep, [&](int, int3 at) { prefetchBox(*source.map, at, passesOnce); });
        }
        if (isFirst) awaitCluster();
        if (ofA) queue.post(task);
        if (isFirst) awaitPreviousKernel();
        /* A loop for each kind of copy, since each branch in it would cost a narrow tile a tenth of its time. */
        const auto fetchAll = [&](auto copy) { fetchKTiles<C>(source, firstK, kStep, task.kTiles, cursor, copy); };
        const auto load = [&](auto once) {
            fetchAll([&](unsigned to, int3 at, Barrier landed) { loadBox(to, *source.map, at, landed, once.value); });
        };
        const auto multicast = [&](auto once) {
            fetchAll([&](unsigned to, int3 at, Barrier landed) {
                multicastBox(to, *source.map, at, landed, sharers.blocks, once.value);
            });
        };
        if (source.rows == 0) fetchAll([](unsigned, int3, Barrier) {});
        else if (sharers.shift) passesOnce ? multicast(Constant<true>()) : multicast(Constant<false>());
        else passesOnce ? load(Constant<true>()) : load(Constant<false>());
        if (ofA) queue.markFetched();
    }
    if (isFirst) awaitCluster();
    if (ofA) queue.post(Task{});
    else if (blocksOfWorker(args) > 1) awaitLastReleases(cursor, args.stages);
}

} // namespace ambi::hopper
