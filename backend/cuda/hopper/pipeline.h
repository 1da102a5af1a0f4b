/* The ring of stages between the producer, which fills them by TMA, and the consumers, and the tasks that both
 * walk in the same order. */
#pragma once

#include "arguments.h"
#include "instructions.h"
#include "numbers.h"

namespace ambi::hopper {

constexpr int rowBytes = AMBI_HOPPER_ROW_BYTES, warpRows = AMBI_HOPPER_WARP_ROWS;

/* T is what wgmma multiplies. Each consumer, a group of four warps, takes 64 rows. */
template <class Element, int tileM, int tileN, bool splitsFloats = false> struct Config {
    using T = Element;
    static constexpr bool splits = splitsFloats;
    static constexpr int m = tileM, n = tileN, depth = rowBytes / sizeof(T);
    /* The parts of K take its spans in rotation, so that blocks running together read neighbouring memory. */
    static constexpr int spanTurns = splits ? 2 : 1;
    static constexpr int consumers = m / 64, threads = 128 * (consumers + 1);
    static constexpr int stageBytes = (m + n) * rowBytes;
    /* The rest of the 227 KiB is for the barriers, for alignment, and two boxes of C for each consumer warp. */
    static constexpr int stages = gemm::least((225 * 1024 - 2 * m * rowBytes) / stageBytes, 12);
};

template <class C> struct alignas(1024) Shared {
    struct Stage {
        char a[C::m * rowBytes], b[C::n * rowBytes];
    } stages[C::stages];
    char outgoing[4 * C::consumers][2][warpRows * rowBytes];
    Barrier full[C::stages], empty[C::stages];
};

template <class C> struct Cursor {
    int stage = 0;
    unsigned parity = 0;

    AMBI_DEVICE void advance() {
        if (++stage < C::stages) return;
        stage = 0;
        parity ^= 1;
    }
};

struct Task {
    int row, column, batch, part, turns;
};

AMBI_DEVICE unsigned clusterBlocks(const ambiHopperArguments &args) { return args.clusterM * args.clusterN; }

template <class C, class F> AMBI_DEVICE void forEachTask(const ambiHopperArguments &args, F f) {
    const ambiProduct &product = args.product;
    const unsigned shift = clusterBlocks(args) - 1, member = blockIdx.x & shift, tiles = args.tilesM * args.tilesN;
    for (unsigned number = blockIdx.x >> shift; number < args.tasks; number += gridDim.x >> shift) {
        const unsigned layer = number / tiles, part = layer % product.parts;
        const uint2 place = gemm::placeOfTile(number % tiles, args.tilesM, args.tilesN, args.clusterM == 2 ? 8 : 16);
        const unsigned spans = (unsigned)((product.k - 1) / (C::depth * C::spanTurns) + 1);
        f(Task{(int)(place.y * args.clusterM + (member & (args.clusterM - 1))) * C::m,
               (int)(place.x * args.clusterN + (member & (args.clusterN - 1))) * C::n, (int)(layer / product.parts),
               (int)part, (int)((spans - part - 1) / product.parts + 1) * C::spanTurns});
    }
}

/* One operand's tile in one task. A pair's second block may lie wholly past the edge, and fetch nothing. */
template <class C, int tileLines, bool contiguousK> struct TileSource {
    const CUtensorMap *map;
    int firstLine, lines, layer;
    bool paired;
    uint64_t policy;

    AMBI_DEVICE TileSource(const ambiHopperOperand &operand, int line, int batch, bool isPaired, bool passesOnce)
        : map(line < operand.lastFirstLine ? &operand.whole : &operand.last), firstLine(line),
          lines(line < operand.lastFirstLine    ? tileLines
                : line == operand.lastFirstLine ? operand.lastLines
                                                : 0),
          layer(batch), paired(isPaired), policy(cachePolicy(passesOnce)) {}

    /* Where two blocks share the tile, each fetches half of the rows of every box, for both. */
    AMBI_DEVICE void fetch(char *tile, int k, Barrier &landed) const {
        const int boxRows = contiguousK ? lines : C::depth,
                  firstRow = paired ? (int)(blockIdx.x & 1) * (boxRows / 2) : 0;
        AMBI_UNROLL
        for (int box = 0; box < (contiguousK ? 1 : tileLines / C::depth); box++) {
            if (box * C::depth >= lines) break;
            const int3 at = contiguousK ? make_int3(k, firstLine + firstRow, layer)
                                        : make_int3(firstLine + box * C::depth, k + firstRow, layer);
            loadBox(sharedAddress(tile) + (box * boxRows + firstRow) * rowBytes, *map, at, landed, paired, policy);
        }
    }
};

template <class C, bool contiguousKA, bool contiguousKB>
AMBI_DEVICE void produce(Shared<C> &shared, const ambiHopperArguments &args) {
    const ambiProduct &product = args.product;
    Cursor<C> cursor;
    forEachTask<C>(args, [&](const Task &task) {
        const TileSource<C, C::m, contiguousKA> a(args.a, task.row, product.a.batchStride ? task.batch : 0,
                                                  args.clusterN == 2, false);
        const TileSource<C, C::n, contiguousKB> b(args.b, task.column, product.b.batchStride ? task.batch : 0,
                                                  args.clusterM == 2, args.streamsB);
        for (int turn = 0; turn < task.turns; turn++, cursor.advance()) {
            const int k =
                ((turn / C::spanTurns * product.parts + task.part) * C::spanTurns + turn % C::spanTurns) * C::depth;
            Barrier &full = shared.full[cursor.stage];
            shared.empty[cursor.stage].wait(cursor.parity ^ 1);
            full.arriveExpecting((a.lines + b.lines) * rowBytes);
            a.fetch(shared.stages[cursor.stage].a, k, full);
            b.fetch(shared.stages[cursor.stage].b, k, full);
        }
    });
}

} // namespace ambi::hopper
