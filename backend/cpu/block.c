/* A block's scheduler. Threads start as iterations of the kernel's loop on one fiber. The first time that one
 * waits, it keeps that fiber, and the loop goes on in another. Fibers switch straight to each other. */
#include "block.h"

#include <sched.h>
#include <string.h>

#include "checker.h"
#include "fault.h"
#include "fiber.h"
#include "signals.h"
#include "wave.h"

enum { MAX_THREADS = AMBI_MAX_BLOCK_THREADS, IN_LOOP = -1 };

typedef struct {
    _Alignas(64) ambiFiber fiber;
    int rank; /* of the GPU thread that owns it, or IN_LOOP */
    uint3 index;
} Runner;

typedef struct {
    unsigned taken, added;
    Runner *items[MAX_THREADS];
} Queue;

typedef struct {
    _Alignas(1024) char dynamicShared[AMBI_CPU_MAX_SHARED_BYTES];
    Runner *current;
    const ambiGrid *grid;
    int prepared, idleCount, threads, waveShift;
    int unstarted;  /* the first thread that no loop has reached, or where the running loop began */
    bool isWatched; /* by the checker or a sanitizer */
    bool anyWaited; /* what follows is set up only then */
    int live, atBarrier, votes;
    Queue ready, yielded;
    ambiWave waves[MAX_THREADS / 32];
    Runner *idle[MAX_THREADS], *byRank[MAX_THREADS];
    Runner host, runners[MAX_THREADS];
} Worker;

__thread uint3 threadIdx, blockIdx;
__thread dim3 blockDim, gridDim;
__thread ambiCpuThreadState ambiCpuThread;
static __thread Worker *worker;

#define HOT static inline __attribute__((always_inline))

HOT void push(Queue *queue, Runner *runner) { queue->items[queue->added++ % MAX_THREADS] = runner; }
HOT Runner *pop(Queue *queue) {
    return queue->taken == queue->added ? NULL : queue->items[queue->taken++ % MAX_THREADS];
}

HOT ambiWave *waveOf(Worker *w, int rank) { return &w->waves[rank >> w->waveShift]; }
HOT int laneOf(const Worker *w, int rank) { return rank & ((1 << w->waveShift) - 1); }

/* Makes `next` the running thread, and returns the jump that completes the change. */
HOT ambiCpuJump handOver(Worker *w, Runner *next) {
    Runner *self = w->current;
    w->current = next;
    threadIdx = next->index;
    ambiCpuThread.hasWaited = true;
    if (next == self) return (ambiCpuJump){0};
    if (!w->isWatched) return (ambiCpuJump){next->fiber.context, &self->fiber.context};
    ambiFiberSwitch(&self->fiber, &next->fiber);
    return (ambiCpuJump){0};
}

/* Leaves every fiber where it stands; each starts afresh when it is next needed. */
static _Noreturn void abandon(ambiError_t status, const char *cause, ambiFaultKind kind, int waiting) {
    Worker *w = worker;
    if (waiting >= 0) threadIdx = w->byRank[waiting]->index;
    if (!ambiHasFaulted()) AMBI_TELL(ambiCheckFault, kind, cause, waiting);
    ambiRaiseFault(status, "%s, block (%u, %u, %u), thread (%u, %u, %u): %s", w->grid->kernel.name, blockIdx.x,
                   blockIdx.y, blockIdx.z, threadIdx.x, threadIdx.y, threadIdx.z, cause);
    w->prepared = w->idleCount = 0;
    ambiCpuMakeJump(handOver(w, &w->host));
    __builtin_unreachable();
}

void ambiAbandonBlock(ambiError_t status, const char *cause) { abandon(status, cause, ambiFaultOther, -1); }

HOT void wake(Worker *w, const ambiWave *wave, uint64_t lanes) {
    Runner **first = &w->byRank[(wave - w->waves) << w->waveShift];
    unsigned added = w->ready.added;
    AMBI_EACH_LANE (lane, lanes) w->ready.items[added++ % MAX_THREADS] = first[lane];
    w->ready.added = added;
}

static void openBarrier(Worker *w) {
    ambiCpuThread.barrierVotes = w->votes;
    w->atBarrier = w->votes = 0;
    for (ambiWave *wave = w->waves; wave <= waveOf(w, w->threads - 1); wave++) {
        wake(w, wave, wave->atBarrier);
        wave->atBarrier = 0;
    }
    if (ambiCheckBarrierOpens) ambiCheckBarrierOpens();
}

/* Threads from `first` up to `end` have returned, so nothing waits for them any more. */
HOT void retire(Worker *w, int first, int end) {
    if (first == end) return;
    for (int rank = first; rank < end; rank++) waveOf(w, rank)->live &= ~(1ULL << laneOf(w, rank));
    for (ambiWave *wave = waveOf(w, first); wave <= waveOf(w, end - 1); wave++)
        if (wave->calling) wake(w, wave, ambiWaveReconsider(wave));
    w->live -= end - first;
    if (w->atBarrier && w->atBarrier == w->live) openBarrier(w);
}

static void runLoops(void);

static Runner *freshRunner(Worker *w) {
    Runner *fresh = &w->runners[w->prepared];
    if (!ambiFiberPrepare(&fresh->fiber, runLoops)) return NULL;
    w->prepared++;
    return fresh;
}

static Runner *chooseWithNoneReady(Worker *w) {
    if (w->unstarted < w->threads) {
        Runner *fresh = freshRunner(w);
        if (!fresh) ambiAbandonBlock(ambiErrorLaunchOutOfResources, "no memory for the thread's stack");
        return fresh;
    }
    Runner *next = pop(&w->yielded);
    if (next) return next;
    for (int wave = 0; w->live > 0; wave++) {
        if (w->waves[wave].calling)
            abandon(ambiErrorLaunchFailure, "deadlock: a wave operation's mask names a lane that waits elsewhere",
                    ambiFaultDeadlock, (wave << w->waveShift) + __builtin_ctzll(w->waves[wave].calling));
    }
    return &w->host;
}

/* Woken threads come before new ones, so a kernel with only wave operations needs one wave of stacks. */
HOT Runner *chooseNext(Worker *w) {
    if (w->ready.taken != w->ready.added) return pop(&w->ready);
    return w->unstarted < w->threads && w->idleCount > 0 ? w->idle[--w->idleCount] : chooseWithNoneReady(w);
}

HOT uint3 indexOf(unsigned rank) {
    if (rank < blockDim.x) return make_uint3(rank, 0, 0);
    const unsigned row = rank / blockDim.x;
    return make_uint3(rank % blockDim.x, row % blockDim.y, row / blockDim.y);
}

static void runLoops(void) {
    Worker *w = worker;
    for (Runner *self = w->current;;) {
        const int first = w->unstarted;
        self->rank = IN_LOOP;
        ambiCpuThread.hasWaited = false;
        w->grid->kernel.backend.runThreads(w->grid->arguments, indexOf((unsigned)first));
        if (self->rank != IN_LOOP) {
            retire(w, self->rank, self->rank + 1);
        } else {
            w->unstarted = w->threads;
            if (w->anyWaited) retire(w, first, w->threads);
        }
        w->idle[w->idleCount++] = self;
        ambiCpuMakeJump(handOver(w, w->anyWaited ? chooseNext(w) : &w->host));
    }
}

static void setUpWaiting(Worker *w) {
    w->anyWaited = true;
    w->live = w->threads;
    w->atBarrier = w->votes = 0;
    w->ready.taken = w->ready.added;
    w->yielded.taken = w->yielded.added;
    const int waveSize = 1 << w->waveShift;
    for (int first = 0; first < w->threads; first += waveSize) {
        const int lanes = w->threads - first < waveSize ? w->threads - first : waveSize;
        ambiWave *wave = waveOf(w, first);
        wave->number = first >> w->waveShift;
        wave->live = ~0ULL >> (64 - lanes);
        wave->calling = wave->atBarrier = 0;
    }
}

static void claimRunner(Worker *w, Runner *self) {
    if (!w->anyWaited) setUpWaiting(w);
    self->index = threadIdx;
    self->rank = (int)(threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z));
    w->byRank[self->rank] = self;
    retire(w, w->unstarted, self->rank);
    w->unstarted = self->rank + 1;
}

/* The running thread is about to wait, so its fiber becomes its own. */
HOT int waitingRank(Worker *w) {
    if (w->current->rank == IN_LOOP) claimRunner(w, w->current);
    return w->current->rank;
}

ambiCpuJump ambiCpuReachBarrier(bool vote, int line) {
    Worker *w = worker;
    const int rank = waitingRank(w);
    ambiWave *wave = waveOf(w, rank);
    if (w->isWatched) AMBI_TELL(ambiCheckAtBarrier, w->atBarrier == 0, line, __builtin_return_address(0));
    wave->atBarrier |= 1ULL << laneOf(w, rank);
    w->votes += vote;
    if (wave->calling) wake(w, wave, ambiWaveReconsider(wave));
    if (++w->atBarrier == w->live) openBarrier(w);
    return handOver(w, chooseNext(w));
}

ambiCpuJump ambiCpuMeetWave(const ambiCpuWaveCall *call) {
    Worker *w = worker;
    const int rank = waitingRank(w), lane = laneOf(w, rank);
    if (w->isWatched) AMBI_TELL(ambiCheckAtWaveCall, __builtin_return_address(0));
    if (!(call->mask >> lane & 1))
        abandon(ambiErrorLaunchFailure,
                "a wave operation's mask omits the calling lane; AMBI_ALL_LANES suits both wave sizes", ambiFaultMask,
                rank);
    ambiWave *wave = waveOf(w, rank);
    const uint64_t released = ambiWaveArrive(wave, lane, call);
    if (released) wake(w, wave, released);
    return handOver(w, chooseNext(w));
}

void ambiCpuYield(void) {
    Worker *w = worker;
    ambiCpuThread.polls = 0;
    if (!ambiCpuThread.inKernel) return; /* there is one pass, so the host can reach a device function */
    if (ambiHasFaulted())
        ambiAbandonBlock(ambiErrorLaunchFailure, "another block failed"); /* it may be the one awaited */
    push(&w->yielded, w->byRank[waitingRank(w)]);
    ambiCpuMakeJump(handOver(w, chooseNext(w)));
}

void ambiCpuTrap(void) { ambiAbandonBlock(ambiErrorLaunchFailure, "the kernel called __trap"); }

const ambiFiber *ambiRunningFiber(void) { return &worker->current->fiber; }

bool ambiCpuIsOnStack(const void *address) {
    const ambiFiber *fiber = ambiRunningFiber();
    return (uintptr_t)address - (uintptr_t)fiber->stack < fiber->stackBytes;
}

bool ambiCpuIsCooperative(void) { return worker->grid->meeting != NULL; }

void ambiCpuMeetGrid(void) {
    ambiMeeting *meeting = worker->grid->meeting;
    if (!meeting) ambiAbandonBlock(ambiErrorLaunchFailure, "a grid can synchronise only in a cooperative launch");
    AMBI_TELL(ambiCheckGridMeets, false);
    const unsigned round = meeting->round;
    if (++meeting->arrived == gridDim.x * gridDim.y * gridDim.z) {
        meeting->arrived = 0;
        meeting->round++;
    }
    while (meeting->round == round) {
        if (meeting->left > 0 && meeting->round == round)
            abandon(ambiErrorLaunchFailure, "deadlock: a block has returned, and the grid waits for it",
                    ambiFaultDeadlock, -1);
        sched_yield();
        ambiCpuYield();
    }
    AMBI_TELL(ambiCheckGridMeets, true);
}

static bool createWorker(void) {
    worker = aligned_alloc(_Alignof(Worker), sizeof *worker);
    if (!worker) return false;
    memset(worker, 0, sizeof *worker);
    worker->current = &worker->host;
    worker->isWatched = ambiCheckBlockStarts || ambiFibersAreSanitized();
    ambiCatchKernelSignals();
    return true;
}

void ambiRunBlock(const ambiGrid *grid, uint64_t number) {
    Worker *w = worker || createWorker() ? worker : NULL;
    Runner *first = !w ? NULL : w->idleCount > 0 ? w->idle[--w->idleCount] : freshRunner(w);
    if (!first) {
        ambiRaiseFault(ambiErrorLaunchOutOfResources, "%s: no memory for a block's stack", grid->kernel.name);
        return;
    }
    gridDim = grid->grid;
    blockDim = grid->block;
    const uint64_t row = number < gridDim.x ? 0 : number / gridDim.x;
    blockIdx =
        row == 0 ? make_uint3((unsigned)number, 0, 0)
                 : make_uint3((unsigned)(number % gridDim.x), (unsigned)(row % gridDim.y), (unsigned)(row / gridDim.y));
    w->grid = grid;
    w->threads = (int)(blockDim.x * blockDim.y * blockDim.z);
    w->waveShift = __builtin_ctz((unsigned)grid->kernel.backend.waveSize);
    w->unstarted = 0;
    w->anyWaited = false;
    void *checked = ambiCheckBlockStarts ? ambiCheckBlockStarts(grid, number) : NULL;
    ambiCpuThread.dynamicShared = checked ? checked : w->dynamicShared;
    ambiCpuThread.inKernel = true;
    ambiCpuMakeJump(handOver(w, first));
    if (ambiCheckBlockEnds) ambiCheckBlockEnds();
    ambiCpuThread.inKernel = false;
}

void ambiReleaseWorker(void) {
    if (!worker) return;
    if (ambiCheckWorkerEnds) ambiCheckWorkerEnds();
    ambiReleaseSignalStack();
    for (int i = 0; i < MAX_THREADS; i++) ambiFiberRelease(&worker->runners[i].fiber);
    free(worker);
    worker = NULL;
}
