/* The checker's side of the runtime's two interfaces. It keeps each host thread's context as tasks and blocks start
 * and end. */
#include <string.h>

#include "accesses.h"
#include "host_memory.h"
#include "ordering.h"
#include "waits.h"

static void enter(Task *task, uint32_t actor) {
    Context *context = &ambiContext;
    if (context->task != task) memset(context->known, 0, sizeof context->known);
    context->task = task;
    context->actor = actor;
    context->launch = task ? (Actors){task->firstActor, task->actors} : (Actors){0};
    context->isDevice = task && task->type != ambiGraphNodeTypeHost;
}

static Allocation *allocationOfWord(const char *word) {
    const void *address;
    memcpy(&address, word, sizeof address);
    return ambiAllocationNear(address);
}

/* Code that the checker cannot see may write all that its arguments point to, and what a short list there does. */
static void assumeWritten(const char *data, size_t bytes) {
    enum { LONGEST_LIST = 1 << 16 };
    for (size_t i = 0; i + sizeof(void *) <= bytes; i += sizeof(void *)) {
        Allocation *given = allocationOfWord(data + i);
        if (!given) continue;
        given->isAllWritten = true;
        for (size_t j = 0; given->bytes <= LONGEST_LIST && j + sizeof(void *) <= given->bytes; j += sizeof(void *)) {
            Allocation *listed = allocationOfWord(given->start + j);
            if (listed) listed->isAllWritten = true;
        }
    }
}

static bool isSeen(ambiWork work) {
    if (work.dataKind == ambiDataGrid) return ((const ambiGrid *)work.data)->kernel.backend.checked;
    return work.type != ambiGraphNodeTypeKernel || work.dataKind == ambiDataFootprints;
}

static void taskStarts(uint64_t ticket, ambiWork work) {
    Task *task = ambiTaskAt(ticket);
    ambiStartTask(task);
    ambiContext.isInStream = true;
    enter(task, task->firstActor);
    if (!isSeen(work)) assumeWritten(work.data, work.bytes);
    /* A host function may tell the host, by means that the checker does not see, that the stream has come so far. */
    if (work.type == ambiGraphNodeTypeHost) ambiHostFollows(ticket);
}

static void taskEnds(uint64_t ticket) {
    ambiSettle();
    ambiSettleGuesses(ambiTaskAt(ticket));
    ambiForgetReleases(ambiTaskAt(ticket));
    enter(NULL, 0);
}

static void *allocate(size_t bytes, ambiMemoryType type, int device) {
    const MemoryKind kind = type == ambiMemoryTypeDevice ? DEVICE_MEMORY
                            : type == ambiMemoryTypeHost ? PINNED_MEMORY
                                                         : MANAGED_MEMORY;
    const Allocation *allocation = ambiCreateAllocation(bytes, kind, device);
    return allocation ? allocation->start : NULL;
}

static void initialised(void *start) { ambiAllocationNear(start)->isAllWritten = true; }

/* A free in a stream's order is a write of the whole, which is slow, and needless if no other task can be using it. */
static void release(void *start) {
    Allocation *allocation = ambiAllocationNear(start);
    if (ambiContext.isDevice && !ambiFollowsAllSince(allocation->madeAfter, ambiContext.task))
        ambiCheckAccess(start, allocation->bytes, WRITE, 0);
    ambiSettle();
    ambiReleaseAllocation(allocation);
}

const ambiRuntimeObserver ambiRuntimeChecker = {
    .taskEnqueued = ambiAddTask,
    .taskStarts = taskStarts,
    .taskEnds = taskEnds,
    .hostFollows = ambiHostFollows,
    .hostFollowsDevice = ambiHostFollowsDevice,
    .allocate = allocate,
    .initialised = initialised,
    .release = release,
    .registered = ambiWatchRegistered,
    .unregistered = ambiForgetRegistered,
    .transfers = ambiCheckTransfer,
    .uses = ambiCheckFootprint,
};

static void *blockStarts(const ambiGrid *grid, uint64_t number) {
    Context *context = &ambiContext;
    Task *task = ambiTaskAt(grid->ticket);
    ambiPrepareForBlocks();
    enter(task, task->firstActor + (uint32_t)(number % task->actors));
    context->isKernel = grid->kernel.backend.checked;
    context->isUnseen = !context->isKernel;
    context->waveShift = __builtin_ctz((unsigned)grid->kernel.backend.waveSize);
    context->arguments = (Range){(uintptr_t)grid->arguments, grid->kernel.backend.argumentBytes};
    context->block = (BlockState){0};
    context->dynamicShared->bytes = grid->sharedBytes;
    return context->dynamicShared->start;
}

static void blockEnds(void) {
    Context *context = &ambiContext;
    context->quickLeft = 0;
    ambiSettle();
    ambiSettleUnwritten();
    ambiNoteProgress();
    context->isKernel = context->isUnseen = false;
}

static void threadWaits(ambiCpuWaitKind kind, uintptr_t caller) {
    if (!ambiContext.isKernel) return;
    ambiSettle();
    if (kind < ambiCpuWaveSync) ambiCheckBarrier(caller);
    else ambiContext.waveCalls[ambiRunningRank()] = caller;
}

static void barrierOpens(void) {
    ambiContext.block.barrierCall = 0;
    ambiOrderAtBarrier();
}

static void lanesMeet(const ambiWave *wave, uint64_t lanes) {
    if (!ambiContext.isKernel) return;
    const ambiCpuWaitKind kind = wave->lanes[__builtin_ctzll(lanes)].wait.kind;
    if (kind == ambiCpuWaveStep) return;
    ambiCheckWaveCall(wave, lanes);
    ambiOrderLanes(wave, lanes, kind == ambiCpuWaveSync);
}

static void *createSharedArray(const char *name, size_t bytes) { return ambiCreateSharedArray(name, bytes)->start; }

static bool isShared(const void *address) {
    const Allocation *allocation = ambiAllocationNear(address);
    return allocation && allocation->kind == SHARED_MEMORY;
}

const ambiBlockObserver ambiBlockChecker = {
    .blockStarts = blockStarts,
    .blockEnds = blockEnds,
    .threadWaits = threadWaits,
    .barrierOpens = barrierOpens,
    .lanesMeet = lanesMeet,
    .gridMeets = ambiOrderAtGridBarrier,
    .mistakeMade = ambiReportMistake,
    .createSharedArray = createSharedArray,
    .isShared = isShared,
};
