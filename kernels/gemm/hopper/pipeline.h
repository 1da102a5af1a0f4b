/* The ring of stages between the producers, which fill them by TMA, and the consumers, which multiply them.
 *
 *                   full[s]: its bytes have landed
 *     producers  ------------------------------------>   consumer 0: rows 0 to 63 of the tile
 *     two warps     stage s: [ A's box | B's boxes ]     consumer 1: rows 64 to 127, if the tile has them
 *                <------------------------------------
 *                   empty[s]: every consumer warp, in all blocks of the worker, is done with it
 *
 * The ring runs on from one task to the next, so the next tile's first stages land while this one is stored. */
#pragma once

#include "arguments.h"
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
constexpr int stageSteps = 4, stepBytes = rowBytes / stageSteps; /* of wgmma along k */
constexpr int queuedTasks = 8;

template <int number> struct Constant { static constexpr int value = number; };

/* T is what wgmma multiplies. With several pieces to a value, a k-tile takes that many stages. */
template <class Element, int widest, int step, int piecesOfValue = 1> struct Config {
    using T = Element;
    static constexpr int maxWidth = widest, widthStep = step, pieces = piecesOfValue;
    static constexpr int stageDepth = rowBytes / sizeof(T);
    using Sum = SumOf<T>;
    using Sums = Sum[maxWidth / 2];
    /* wgmma keeps few bits as it adds FP8 products, so each k-tile's sums are added apart, as those of pieces are. */
    static constexpr bool addsKTiles = pieces > 1 || (sizeof(T) == 1 && isSame<Sum, float>);
    static constexpr bool scalesBlocks = false;
    static constexpr bool takesTurns = false; /* each consumer has every other tile, not half the rows of each */
};

/* The start of shared memory. The stages follow it, and then the consumer warps' trays. */
struct alignas(1024) Shared {
    uint64_t full[AMBI_HOPPER_MAX_STAGES], empty[AMBI_HOPPER_MAX_STAGES];
    uint64_t posted[queuedTasks], fetched[queuedTasks], taken[queuedTasks];
    uint64_t turns[maxConsumers];
    struct alignas(AMBI_WIDE_ACCESS) {
        Task task;
    } queue[queuedTasks];

    AMBI_DEVICE char *stages() { return reinterpret_cast<char *>(this + 1); }
};
static_assert(sizeof(Shared) + alignof(Shared) <= AMBI_HOPPER_CONTROL_BYTES);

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

/* Consumers that take turns multiply one after the other, so that one stores its tile while the other multiplies. */
class Turn {
    unsigned barriers;
    unsigned consumer, parity;

  public:
    /* A barrier's phase before its first counts as ended, so the first consumer need not wait. */
    AMBI_DEVICE Turn(unsigned shared, unsigned own)
        : barriers(shared + offsetof(Shared, turns)), consumer(own), parity(own == 0) {}

    AMBI_DEVICE void await() {
        Barrier{barriers + consumer * Barrier::bytes}.wait(parity);
        parity ^= 1;
    }

    AMBI_DEVICE void pass() const { Barrier{barriers + (consumer ^ 1) * Barrier::bytes}.arrive(); }
};

/* By a shuffle, so that the compiler knows the value to be the same in all lanes, and does not work it out anew. */
AMBI_DEVICE unsigned uniform(unsigned value) { return ambiShflSync(AMBI_ALL_LANES, value, 0); }

AMBI_DEVICE const ambiTiling &tilingOf(const ambiHopperArguments &args) { return args.product.schedule.tiling; }
AMBI_DEVICE int blocksOfWorker(const ambiHopperArguments &args) { return gemm::blocksOfWorker(tilingOf(args)); }
AMBI_DEVICE int firstRowOf(const ambiHopperArguments &args, const Task &task) {
    return (int)task.tileRow * tilingOf(args).tileM;
}
AMBI_DEVICE int firstColumnOf(const ambiHopperArguments &args, const Task &task) {
    return (int)task.tileColumn * tilingOf(args).tileN;
}

} // namespace ambi::hopper
