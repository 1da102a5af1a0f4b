/* The ring of stages between the producer, which fills them by TMA, and the consumers, which multiply them.
 *
 *                   full[s]: its bytes have landed
 *     producer   ------------------------------------>   consumer 0: rows 0 to 63 of the tile
 *     two threads   stage s: [ A's box | B's boxes ]     consumer 1: rows 64 to 127, if the tile has them
 *                <------------------------------------
 *                   empty[s]: every consumer warp, in both blocks of a pair, is done with it
 *
 * The ring runs on from one task to the next, so the next tile's first stages land while this one is stored. */
#pragma once

#include "arguments.h"
#include "device/guard.h"
#include "device/scheduler.h"
#include "sm90/instructions.h"

namespace ambi::hopper {

using namespace ambi::sm90;
using gemm::Share;
using gemm::Task;

constexpr int rowBytes = AMBI_HOPPER_ROW_BYTES, warpRows = AMBI_HOPPER_WARP_ROWS;
constexpr int consumerRows = AMBI_HOPPER_CONSUMER_ROWS, groupThreads = AMBI_HOPPER_GROUP_THREADS;
/* Only NVIDIA's cards run this. ambi-port: ignore wave-size */
constexpr int warpThreads = 32, groupWarps = groupThreads / warpThreads, maxConsumers = 2;
constexpr int boxBytes = warpRows * rowBytes;

/* T is what wgmma multiplies. With several pieces to a value, a k-tile takes that many stages. */
template <class Element, int widest, int step, int piecesOfValue = 1> struct Config {
    using T = Element;
    static constexpr int maxWidth = widest, widthStep = step, pieces = piecesOfValue;
    static constexpr int stageDepth = rowBytes / sizeof(T);
    using Sums = float[maxWidth / 2];
};

struct alignas(1024) Shared {
    char stages[AMBI_HOPPER_STAGE_BYTES];
    char outgoing[groupWarps * maxConsumers][2][boxBytes];
    uint64_t full[AMBI_HOPPER_MAX_STAGES], empty[AMBI_HOPPER_MAX_STAGES];
};

/* A place in the ring. A narrow tile's k-tile takes less time than a few dozen dependent instructions, so this holds
 * addresses, and a step is only additions. */
struct Cursor {
    unsigned full;     /* the address of the stage's first barrier */
    unsigned position; /* of the stage, in whatever terms its user wants */
    unsigned parity = 0;
    unsigned firstFull, endFull, firstPosition, step;

    AMBI_DEVICE Cursor(unsigned shared, int stages, unsigned first, unsigned stride)
        : full(shared + offsetof(Shared, full)), position(first), firstFull(full),
          endFull(full + stages * Barrier::bytes), firstPosition(first), step(stride) {}

    static constexpr unsigned toEmpty = offsetof(Shared, empty) - offsetof(Shared, full);

    AMBI_DEVICE void advance() {
        full += Barrier::bytes;
        position += step;
        if (full != endFull) return;
        full = firstFull;
        position = firstPosition;
        parity ^= 1;
    }
};

/* By a shuffle, so that the compiler knows the value to be the same in all lanes, and does not work it out anew. */
AMBI_DEVICE unsigned uniform(unsigned value) { return ambiShflSync(AMBI_ALL_LANES, value, 0); }

AMBI_DEVICE const ambiTiling &tilingOf(const ambiHopperArguments &args) { return args.product.schedule.tiling; }
AMBI_DEVICE bool isPaired(const ambiHopperArguments &args) {
    return tilingOf(args).clusterM * tilingOf(args).clusterN == 2;
}
AMBI_DEVICE int firstRowOf(const ambiHopperArguments &args, const Task &task) {
    return (int)task.tileRow * tilingOf(args).tileM;
}
AMBI_DEVICE int firstColumnOf(const ambiHopperArguments &args, const Task &task) {
    return (int)task.tileColumn * tilingOf(args).tileN;
}

/* A fallback kernel passes over the tiles that have nothing for it. Both blocks of a pair must agree on that. */
template <class C>
AMBI_DEVICE bool takeTask(gemm::PersistentTasks &tasks, Task &task, const ambiHopperArguments &args) {
    while (tasks.take(task)) {
        if constexpr (C::pieces < 3) return true;
        const ambiTiling &tiling = tilingOf(args);
        const int rows = tiling.tileM * tiling.clusterM, columns = tiling.tileN * tiling.clusterN;
        if (gemm::Assignment(args.product.guard)
                .meets(task.batch, task.tileRow / tiling.clusterM * rows, task.tileColumn / tiling.clusterN * columns,
                       rows, columns))
            return true;
    }
    return false;
}

/* One operand's tile in one task. A pair's second block may lie wholly past the edge, and fetch nothing. */
template <class C, bool contiguousK> struct TileSource {
    const ambiTensorMap *map;
    int firstRow, rows, layer;
    bool multicasts;
    uint64_t policy;

    AMBI_DEVICE TileSource(const ambiHopperOperand &operand, int row, int batch, bool isShared)
        : map(row < operand.lastFirstRow ? &operand.whole : &operand.last), firstRow(row),
          rows(row < operand.lastFirstRow    ? operand.wholeRows
               : row == operand.lastFirstRow ? operand.lastRows
                                             : 0),
          layer(batch), multicasts(isShared), policy(cachePolicy(operand.passesOnce)) {}

    /* Where two blocks share the tile, each fetches half of every box, for both. */
    AMBI_DEVICE void fetch(unsigned tile, int k, Barrier landed) const {
        const int boxRows = contiguousK ? rows : C::stageDepth;
        const int half = multicasts ? (int)(blockIdx.x & 1) * (boxRows / 2) : 0;
        AMBI_UNROLL
        for (int box = 0; box < (contiguousK ? 1 : C::maxWidth / C::stageDepth); box++) {
            if (box * C::stageDepth >= rows) break;
            const int3 at = contiguousK ? make_int3(k, firstRow + half, layer)
                                        : make_int3(firstRow + box * C::stageDepth, k + half, layer);
            loadBox(tile + (box * boxRows + half) * rowBytes, *map, at, landed, multicasts, policy);
        }
    }
};

/* Where one operand is small, every block would ask for the same lines of it at once, and queue for one slice of the L2
 * cache. So the tiles along the other operand each start at a k-tile of their own, and wrap round. */
AMBI_DEVICE int staggerOf(const ambiHopperArguments &args, const Task &task) {
    constexpr unsigned starts = 16;
    if (!args.a.staggers && !args.b.staggers) return 0;
    const unsigned tile = args.a.staggers ? task.tileRow >> (tilingOf(args).clusterM - 1)
                                          : task.tileColumn >> (tilingOf(args).clusterN - 1);
    return (int)(tile % starts * task.kTiles / starts);
}

/* One thread fetches A's tiles, and one of another warp B's. */
template <class C, bool ofA, bool contiguousK>
AMBI_DEVICE void produce(unsigned shared, const ambiHopperArguments &args) {
    const ambiProduct &product = args.product;
    const ambiTiling &tiling = tilingOf(args);
    gemm::PersistentTasks tasks(product.schedule, blockIdx.x);
    Cursor cursor(shared, args.stages, shared + (ofA ? 0 : tiling.tileM * rowBytes), args.stageBytes);
    for (Task task; takeTask<C>(tasks, task, args);) {
        const TileSource<C, contiguousK> source(
            ofA ? args.a : args.b, ofA ? firstRowOf(args, task) : firstColumnOf(args, task),
            (ofA ? product.a : product.b).batchStride ? task.batch : 0, (ofA ? tiling.clusterN : tiling.clusterM) == 2);
        constexpr int kTileDepth = C::pieces * C::stageDepth;
        const int firstK = task.firstKTile * kTileDepth, kStep = task.kTileStep * kTileDepth;
        const int lastK = firstK + (task.kTiles - 1) * kStep;
        int k = firstK + staggerOf(args, task) * kStep;
        AMBI_NO_UNROLL
        for (int left = task.kTiles; left > 0; left--, k = k == lastK ? firstK : k + kStep) {
            AMBI_UNROLL
            for (int piece = 0; piece < C::pieces; piece++, cursor.advance()) {
                Barrier{cursor.full + Cursor::toEmpty}.wait(cursor.parity ^ 1);
                Barrier{cursor.full}.arriveExpecting(source.rows * rowBytes);
                source.fetch(cursor.position, k + piece * C::stageDepth, {cursor.full});
            }
        }
    }
}

} // namespace ambi::hopper
