/* A block's scheduler. Threads start as iterations of the kernel's loop on one fiber. The first time that one
 * waits, it keeps that fiber, and the loop goes on in another. Fibers switch straight to each other. */
#include "block.h"

#include <sched.h>
#include <string.h>

#include "fault.h"
#include "fiber.h"
#include "wave.h"

enum { MAX_THREADS = AMBI_MAX_BLOCK_THREADS, IN_LOOP = -1 };

typedef struct {
    ambiFiber fiber;
    int rank; /* of the GPU thread that owns it, or IN_LOOP */
    uint3 index;
} Runner;

typedef struct {
    Runner *items[MAX_THREADS];
    unsigned taken, added;
} Queue;

typedef struct {
    _Alignas(1024) char dynamicShared[AMBI_CPU_MAX_SHARED_BYTES];
    Runner host, runners[MAX_THREADS];
    Runner *current, *idle[MAX_THREADS], *byRank[MAX_THREADS];
    int prepared, idleCount;

    const ambiGrid *grid;
    int threads, waveShift;
    int unstarted;  /* the first thread that no loop has reached, or where the running loop began */
    bool anyWaited; /* what follows is set up only then */
    int live, atBarrier, votes, barrierResult;
    Queue ready, yielded;
    ambiWave waves[MAX_THREADS / 32];
} Worker;

__thread uint3 threadIdx, blockIdx;
__thread dim3 blockDim, gridDim;
__thread ambiCpuThreadState ambiCpuThread;
static __thread Worker *worker;

static void push(Queue *queue, Runner *runner) { queue->items[queue->added++ % MAX_THREADS] = runner; }
static Runner *pop(Queue *queue) {
    return queue->taken == queue->added ? NULL : queue->items[queue->taken++ % MAX_THREADS];
}

static ambiWave *waveOf(int rank) { return &worker->waves[rank >> worker->waveShift]; }
static int laneOf(int rank) { return rank & ((1 << worker->waveShift) - 1); }

static void switchTo(Runner *next) {
    Runner *self = worker->current;
    if (next == self) return;
    worker->current = next;
    ambiFiberSwitch(&self->fiber, &next->fiber);
}

/* Leaves every fiber where it stands; each starts afresh when it is next needed. */
void ambiAbandonBlock(ambiError_t status, const char *cause) {
    ambiRaiseFault(status, "%s, block (%u, %u, %u), thread (%u, %u, %u): %s", worker->grid->kernel.name, blockIdx.x,
                   blockIdx.y, blockIdx.z, threadIdx.x, threadIdx.y, threadIdx.z, cause);
    worker->prepared = worker->idleCount = 0;
    switchTo(&worker->host);
    __builtin_unreachable();
}

static void wake(const ambiWave *wave, uint64_t lanes) {
    Runner **first = &worker->byRank[(wave - worker->waves) << worker->waveShift];
    AMBI_EACH_LANE (lane, lanes) push(&worker->ready, first[lane]);
}

static void openBarrierIfFull(void) {
    if (worker->atBarrier < worker->live) return;
    worker->barrierResult = worker->votes;
    worker->atBarrier = worker->votes = 0;
    for (ambiWave *wave = worker->waves; wave <= waveOf(worker->threads - 1); wave++) {
        wake(wave, wave->atBarrier);
        wave->atBarrier = 0;
    }
}

/* Threads from `first` up to `end` have returned, so nothing waits for them any more. */
static void retire(int first, int end) {
    if (first == end) return;
    for (int rank = first; rank < end; rank++) waveOf(rank)->live &= ~(1ULL << laneOf(rank));
    for (ambiWave *wave = waveOf(first); wave <= waveOf(end - 1); wave++)
        if (wave->calling) wake(wave, ambiWaveReconsider(wave));
    worker->live -= end - first;
    if (worker->atBarrier) openBarrierIfFull();
}

static void runLoops(void);

static Runner *idleRunner(void) {
    if (worker->idleCount > 0) return worker->idle[--worker->idleCount];
    Runner *fresh = &worker->runners[worker->prepared];
    if (!ambiFiberPrepare(&fresh->fiber, runLoops)) return NULL;
    worker->prepared++;
    return fresh;
}

/* Woken threads come before new ones, so a kernel with only wave operations needs one wave of stacks. */
static Runner *chooseNext(void) {
    Runner *next = pop(&worker->ready);
    if (next) return next;
    if (worker->unstarted < worker->threads) {
        next = idleRunner();
        if (!next) ambiAbandonBlock(ambiErrorLaunchOutOfResources, "no memory for the thread's stack");
        return next;
    }
    next = pop(&worker->yielded);
    if (next) return next;
    if (worker->live > 0)
        ambiAbandonBlock(ambiErrorLaunchFailure, "deadlock: a wave operation's mask names a lane that waits elsewhere");
    return &worker->host;
}

static uint3 indexOf(unsigned rank) {
    if (rank < blockDim.x) return make_uint3(rank, 0, 0);
    return make_uint3(rank % blockDim.x, rank / blockDim.x % blockDim.y, rank / blockDim.x / blockDim.y);
}

static void runLoops(void) {
    for (Runner *self = worker->current;;) {
        const int first = worker->unstarted;
        self->rank = IN_LOOP;
        ambiCpuThread.hasWaited = false;
        worker->grid->kernel.backend.runThreads(worker->grid->arguments, indexOf((unsigned)first));
        if (self->rank != IN_LOOP) {
            retire(self->rank, self->rank + 1);
        } else {
            worker->unstarted = worker->threads;
            if (worker->anyWaited) retire(first, worker->threads);
        }
        worker->idle[worker->idleCount++] = self;
        switchTo(worker->anyWaited ? chooseNext() : &worker->host);
    }
}

static void setUpWaiting(void) {
    worker->anyWaited = true;
    worker->live = worker->threads;
    worker->atBarrier = worker->votes = 0;
    worker->ready.taken = worker->ready.added;
    worker->yielded.taken = worker->yielded.added;
    const int waveSize = 1 << worker->waveShift;
    for (int first = 0; first < worker->threads; first += waveSize) {
        const int lanes = worker->threads - first < waveSize ? worker->threads - first : waveSize;
        ambiWave *wave = waveOf(first);
        wave->live = ~0ULL >> (64 - lanes);
        wave->calling = wave->atBarrier = 0;
    }
}

/* The running thread is about to wait, so its fiber becomes its own. */
static Runner *claimRunner(void) {
    Runner *self = worker->current;
    if (self->rank != IN_LOOP) return self;
    if (!worker->anyWaited) setUpWaiting();
    self->index = threadIdx;
    self->rank = (int)(threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z));
    worker->byRank[self->rank] = self;
    retire(worker->unstarted, self->rank);
    worker->unstarted = self->rank + 1;
    return self;
}

static void suspend(const Runner *self) {
    switchTo(chooseNext());
    threadIdx = self->index;
    ambiCpuThread.hasWaited = true;
}

int ambiCpuBarrier(bool vote) {
    const Runner *self = claimRunner();
    ambiWave *wave = waveOf(self->rank);
    wave->atBarrier |= 1ULL << laneOf(self->rank);
    worker->atBarrier++;
    worker->votes += vote;
    if (wave->calling) wake(wave, ambiWaveReconsider(wave));
    openBarrierIfFull();
    suspend(self);
    return worker->barrierResult;
}

void ambiCpuMeetWave(const ambiCpuWaveCall *call) {
    const Runner *self = claimRunner();
    const int lane = laneOf(self->rank);
    if (!(call->mask >> lane & 1))
        ambiAbandonBlock(ambiErrorLaunchFailure,
                         "a wave operation's mask omits the calling lane; AMBI_ALL_LANES suits both wave sizes");
    ambiWave *wave = waveOf(self->rank);
    wake(wave, ambiWaveArrive(wave, lane, call));
    suspend(self);
}

void ambiCpuYield(void) {
    ambiCpuThread.polls = 0;
    if (ambiHasFaulted())
        ambiAbandonBlock(ambiErrorLaunchFailure, "another block failed"); /* it may be the one awaited */
    Runner *self = claimRunner();
    push(&worker->yielded, self);
    suspend(self);
}

void ambiCpuTrap(void) { ambiAbandonBlock(ambiErrorLaunchFailure, "the kernel called __trap"); }

bool ambiCpuIsOnStack(const void *address) {
    const ambiFiber *fiber = &worker->current->fiber;
    return (uintptr_t)address - (uintptr_t)fiber->stack < fiber->stackBytes;
}

bool ambiCpuIsCooperative(void) { return worker->grid->meeting != NULL; }

void ambiCpuMeetGrid(void) {
    ambiMeeting *meeting = worker->grid->meeting;
    if (!meeting) ambiAbandonBlock(ambiErrorLaunchFailure, "a grid can synchronise only in a cooperative launch");
    const unsigned round = meeting->round;
    if (++meeting->arrived == gridDim.x * gridDim.y * gridDim.z) {
        meeting->arrived = 0;
        meeting->round++;
    }
    while (meeting->round == round) {
        if (meeting->left > 0 && meeting->round == round)
            ambiAbandonBlock(ambiErrorLaunchFailure, "deadlock: a block has returned, and the grid waits for it");
        sched_yield();
        ambiCpuYield();
    }
}

static bool createWorker(void) {
    worker = aligned_alloc(_Alignof(Worker), sizeof *worker);
    if (!worker) return false;
    memset(worker, 0, sizeof *worker);
    worker->current = &worker->host;
    ambiCpuThread.dynamicShared = worker->dynamicShared;
    return true;
}

void ambiRunBlock(const ambiGrid *grid, uint64_t number) {
    Runner *first = worker || createWorker() ? idleRunner() : NULL;
    if (!first) {
        ambiRaiseFault(ambiErrorLaunchOutOfResources, "%s: no memory for a block's stack", grid->kernel.name);
        return;
    }
    gridDim = grid->grid;
    blockDim = grid->block;
    const uint64_t row = number / gridDim.x;
    blockIdx = make_uint3((unsigned)(number % gridDim.x), (unsigned)(row % gridDim.y), (unsigned)(row / gridDim.y));
    worker->grid = grid;
    worker->threads = (int)(blockDim.x * blockDim.y * blockDim.z);
    worker->waveShift = __builtin_ctz((unsigned)grid->kernel.backend.waveSize);
    worker->unstarted = 0;
    worker->anyWaited = false;
    ambiCpuThread.inKernel = true;
    switchTo(first);
    ambiCpuThread.inKernel = false;
}

void ambiReleaseWorker(void) {
    if (!worker) return;
    for (int i = 0; i < MAX_THREADS; i++) ambiFiberRelease(&worker->runners[i].fiber);
    free(worker);
    worker = NULL;
}
