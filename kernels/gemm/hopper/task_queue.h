/* A's producer posts a block's tasks to the consumers through shared memory. Finding a task takes
 * several divisions, during which a consumer's tensor cores would stand idle. A task with no k-tiles ends the queue. */
#pragma once

#include "device/byte_epilogue.h"
#include "pipeline.h"

namespace ambi::hopper {

/* One warp's place in the queue. */
class TaskQueue {
    Shared &shared;
    unsigned address;
    unsigned count = 0;

    AMBI_DEVICE Barrier barrierOf(size_t array, unsigned number) const {
        return {address + (unsigned)array + number % queuedTasks * Barrier::bytes};
    }
    AMBI_DEVICE Barrier posted(unsigned number) const { return barrierOf(offsetof(Shared, posted), number); }
    AMBI_DEVICE Barrier taken(unsigned number) const { return barrierOf(offsetof(Shared, taken), number); }
    AMBI_DEVICE Barrier fetched(unsigned number) const { return barrierOf(offsetof(Shared, fetched), number); }
    static AMBI_DEVICE unsigned parityOf(unsigned number) { return number / queuedTasks % 2; }

    AMBI_DEVICE Task peek() const {
        posted(count).wait(parityOf(count));
        return shared.queue[count % queuedTasks].task;
    }

  public:
    AMBI_DEVICE TaskQueue(Shared &memory, unsigned at) : shared(memory), address(at) {}

    /* Every lane has the same task. */
    AMBI_DEVICE void post(const Task &task) {
        taken(count).wait(parityOf(count) ^ 1);
        if (threadIdx.x % warpThreads == 0) shared.queue[count % queuedTasks].task = task;
        ambiSyncWave();
        posted(count++).arrive();
    }

    /* False at the end. */
    AMBI_DEVICE bool take(Task &task) {
        task = peek();
        ambiSyncWave();
        taken(count++).arrive();
        return task.kTiles > 0;
    }

    /* The poster says that it has asked for all of its last task, and another warp may wait for that. */
    AMBI_DEVICE void markFetched() const { fetched(count - 1).arrive(); }
    AMBI_DEVICE bool takeOnceFetched(Task &task) {
        if (peek().kTiles > 0) fetched(count).wait(parityOf(count));
        return take(task);
    }
};

/* Split FP64 skips some of its products, and a fallback kernel the tiles that have nothing for it. All blocks of a
 * worker must agree on that. */
template <class C> AMBI_DEVICE bool hasWork(const Task &task, const ambiHopperArguments &args) {
    if constexpr (isSame<typename C::T, int8_t>) return !gemm::isSkipped(args.product, task.batch);
    if constexpr (C::pieces < 3) return true;
    const ambiTiling &tiling = tilingOf(args);
    const int rows = tiling.tileM * tiling.clusterM, columns = tiling.tileN * tiling.clusterN;
    return gemm::Assignment(args.product.guard)
        .meets(task.batch, task.tileRow / tiling.clusterM * rows, task.tileColumn / tiling.clusterN * columns, rows,
               columns);
}

/* False once there are no more. */
template <class C>
AMBI_DEVICE bool findTask(Task &task, gemm::PersistentTasks &tasks, const ambiHopperArguments &args) {
    while (tasks.take(task))
        if (hasWork<C>(task, args)) return true;
    return false;
}

} // namespace ambi::hopper
