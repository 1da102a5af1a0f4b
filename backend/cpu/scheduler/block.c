/* A block's scheduler. Threads start as iterations of the kernel's loop on one fiber. Once one waits, each has a fiber,
 * and the waves take turns; see ambiCpuLane. */
#include "block.h"

#include <sched.h>
#include <string.h>

#include "fault.h"
#include "fiber.h"
#include "runtime/checker.h"
#include "signals.h"
#include "wave.h"

enum {
    MAX_THREADS = AMBI_MAX_BLOCK_THREADS,
    LOOP = MAX_THREADS, /* the numbers of two more fibers */
    HOST,
    MAX_ROUNDS = 64, /* of wave operations in one turn: the wave may be waiting for another */
};

typedef struct {
    _Alignas(1024) char dynamicShared[AMBI_CPU_MAX_SHARED_BYTES];
    const ambiGrid *grid;
    int threads;
    bool linksLanes; /* unless each switch must go through ambiFiberSwitch */
    bool hasLoop;
    int prepared; /* how many threads' fibers are parked, between blocks */
    dim3 laidOut; /* the block that the lanes' indices and the waves are for */
    ambiWave waves[MAX_THREADS / 32], *wavesEnd;
    ambiWave *wave; /* whose turn it is */
    int rounds;
    uint64_t running, pending; /* its lanes in this round, and without links those that have yet to run */
    ambiCpuLane lanes[HOST + 1];
    ambiStack stacks[HOST + 1];
} Worker;

__thread uint3 threadIdx, blockIdx;
__thread dim3 blockDim, gridDim;
__thread ambiCpuThreadState ambiCpuThread;
static __thread Worker *worker;

static ambiFiber fiberOf(Worker *w, ptrdiff_t number) {
    return (ambiFiber){&w->lanes[number].context, &w->stacks[number]};
}

static ambiFiber runningFiber(Worker *w) {
    return fiberOf(w, ambiCpuThread.lane ? ambiCpuThread.lane - w->lanes : LOOP);
}

/* Leaves every fiber where it stands; each starts afresh when it is next needed. */
static void forgetFibers(Worker *w) {
    w->prepared = 0;
    w->hasLoop = false;
}

static _Noreturn void abandon(ambiError_t status, const char *cause, ambiFaultKind kind, const ambiCpuLane *waiting) {
    Worker *w = worker;
    if (waiting) threadIdx = waiting->index;
    if (!ambiHasFaulted()) AMBI_TELL(ambiCheckFault, kind, cause, waiting ? (int)(waiting - w->lanes) : -1);
    ambiRaiseFault(status, "%s, block (%u, %u, %u), thread (%u, %u, %u): %s", w->grid->kernel.name, blockIdx.x,
                   blockIdx.y, blockIdx.z, threadIdx.x, threadIdx.y, threadIdx.z, cause);
    forgetFibers(w);
    ambiFiberSwitch(runningFiber(w), fiberOf(w, HOST));
    __builtin_unreachable();
}

void ambiAbandonBlock(ambiError_t status, const char *cause) { abandon(status, cause, ambiFaultOther, NULL); }

/* Every live thread waits. Returns the first wave that goes on, or NULL if all have returned. */
static ambiWave *openBarrier(Worker *w) {
    ambiWave *first = NULL;
    ambiCpuThread.barrierVotes = 0;
    for (ambiWave *wave = w->waves; wave < w->wavesEnd; wave++) {
        if (wave->calling)
            abandon(ambiErrorLaunchFailure, "deadlock: a wave operation's mask names a lane that waits elsewhere",
                    ambiFaultDeadlock, wave->lanes + __builtin_ctzll(wave->calling));
        ambiCpuThread.barrierVotes += wave->votes;
        wave->ready = wave->atBarrier;
        wave->atBarrier = wave->votes = 0;
        if (!first && wave->ready) first = wave;
    }
    if (first && ambiCheckBarrierOpens) ambiCheckBarrierOpens();
    return first;
}

static ambiWave *nextTurn(Worker *w) {
    ambiWave *wave = w->wave;
    w->rounds = 0;
    do {
        if (++wave == w->wavesEnd) wave = w->waves;
        wave->ready |= wave->yielded;
        wave->yielded = 0;
        if (wave->ready) return wave;
    } while (wave != w->wave);
    return openBarrier(w);
}

/* Returns the first of the wave's ready lanes. */
static ambiCpuLane *startRound(Worker *w, ambiWave *wave) {
    w->wave = wave;
    w->running = wave->ready;
    wave->ready = 0;
    ambiCpuLane *first = wave->lanes + __builtin_ctzll(w->running);
    w->pending = w->linksLanes ? 0 : w->running & (w->running - 1);
    if (w->linksLanes && wave->linked != w->running) {
        ambiCpuLane *last = first;
        AMBI_EACH_LANE (lane, w->running & (w->running - 1)) last->next = wave->lanes + lane, last = last->next;
        last->next = NULL;
        wave->linked = w->running;
    }
    return first;
}

static ambiCpuLane *chooseNext(Worker *w) {
    ambiWave *wave = w->wave;
    if (w->pending) {
        const int lane = __builtin_ctzll(w->pending);
        w->pending &= w->pending - 1;
        return wave->lanes + lane;
    }
    const int omitted = ambiWaveCollect(wave, w->running);
    if (omitted >= 0)
        abandon(ambiErrorLaunchFailure,
                "a wave operation's mask omits the calling lane; AMBI_ALL_LANES suits both wave sizes", ambiFaultMask,
                wave->lanes + omitted);
    if (!wave->ready || wave->yielded || ++w->rounds == MAX_ROUNDS) wave = nextTurn(w);
    return wave ? startRound(w, wave) : &w->lanes[HOST];
}

void ambiCpuSchedule(void) {
    Worker *w = worker;
    ambiCpuLane *self = ambiCpuThread.lane, *next = chooseNext(w);
    ambiCpuThread.lane = next;
    threadIdx = next->index;
    if (next != self) ambiFiberSwitch(fiberOf(w, self - w->lanes), fiberOf(w, next - w->lanes));
}

static void runFiber(void) {
    for (Worker *w = worker;;) {
        w->grid->kernel.backend.runThreads(w->grid->arguments);
        if (ambiCpuThread.lane && ambiCpuThread.lane != &w->lanes[LOOP])
            ambiCpuPassOn(ambiCpuThread.lane, (ambiCpuWait){.kind = ambiCpuReturned});
        else ambiFiberSwitch(fiberOf(w, LOOP), fiberOf(w, HOST));
    }
}

void ambiCpuEndLoop(void) {
    if (!ambiCpuThread.lane) ambiCpuThread.lane = &worker->lanes[LOOP];
}

static void layOutLanes(Worker *w, int waveSize) {
    w->laidOut = blockDim;
    w->wavesEnd = w->waves;
    for (int first = 0; first < w->threads; first += waveSize, w->wavesEnd++)
        *w->wavesEnd = (ambiWave){.lanes = w->lanes + first, .number = first / waveSize, .size = waveSize};
    for (unsigned rank = 0; rank < (unsigned)w->threads; rank++) {
        const unsigned row = rank / blockDim.x;
        w->lanes[rank].index = make_uint3(rank % blockDim.x, row % blockDim.y, row / blockDim.y);
        w->lanes[rank].number = (int)rank % waveSize;
        w->lanes[rank].source = 0;
    }
}

static uint64_t lanesBelow(int count) { return count <= 0 ? 0 : count >= 64 ? ~0ULL : (1ULL << count) - 1; }

ambiCpuLane *ambiCpuLeaveLoop(void) {
    Worker *w = worker;
    const int size = w->grid->kernel.backend.waveSize;
    for (; w->prepared < w->threads; w->prepared++)
        if (!ambiFiberPrepare(fiberOf(w, w->prepared), runFiber))
            ambiAbandonBlock(ambiErrorLaunchOutOfResources, "no memory for the threads' stacks");
    if (memcmp(&w->laidOut, &blockDim, sizeof blockDim) != 0 || w->waves->size != size) layOutLanes(w, size);

    /* The threads before this one have returned. */
    const int rank = (int)(threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z));
    for (ambiWave *wave = w->waves; wave < w->wavesEnd; wave++) {
        const int first = wave->number * size;
        wave->ready = wave->live = lanesBelow(size) & lanesBelow(w->threads - first) & ~lanesBelow(rank - first);
        wave->yielded = wave->calling = wave->atBarrier = wave->votes = 0;
    }
    /* Its own fiber, which is parked, becomes the loop's. */
    const ambiStack parked = w->stacks[rank];
    w->stacks[rank] = w->stacks[LOOP];
    w->stacks[LOOP] = parked;
    w->lanes[LOOP].context = w->lanes[rank].context;
    w->rounds = 0;
    return ambiCpuThread.lane = startRound(w, &w->waves[rank / size]);
}

uint64_t ambiCpuWaitWatched(ambiCpuWait wait, uint64_t value, int source) {
    ambiCpuLane *self = ambiCpuOwnLane();
    if (wait.kind >= ambiCpuWaveSync) AMBI_TELL(ambiCheckAtWaveCall, __builtin_return_address(0));
    else AMBI_TELL(ambiCheckAtBarrier, wait.line, __builtin_return_address(0));
    self->value = value;
    self->source = source;
    ambiCpuPassOn(self, wait);
    return self->result;
}

void ambiCpuYield(void) {
    ambiCpuThread.polls = 0;
    if (!ambiCpuThread.inKernel) return; /* there is one pass, so the host can reach a device function */
    if (ambiHasFaulted())
        ambiAbandonBlock(ambiErrorLaunchFailure, "another block failed"); /* it may be the one awaited */
    ambiCpuPassOn(ambiCpuOwnLane(), (ambiCpuWait){.kind = ambiCpuYielded});
}

void ambiCpuTrap(void) { ambiAbandonBlock(ambiErrorLaunchFailure, "the kernel called __trap"); }

const ambiStack *ambiRunningStack(void) { return runningFiber(worker).stack; }

bool ambiCpuIsOnStack(const void *address) {
    const ambiStack *stack = ambiRunningStack();
    return (uintptr_t)address - (uintptr_t)stack->start < stack->bytes;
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
                    ambiFaultDeadlock, NULL);
        sched_yield();
        ambiCpuYield();
    }
    AMBI_TELL(ambiCheckGridMeets, true);
}

static bool createWorker(void) {
    worker = aligned_alloc(_Alignof(Worker), sizeof *worker);
    if (!worker) return false;
    memset(worker, 0, sizeof *worker);
    worker->linksLanes = ambiFibersSwitchInline();
    ambiCatchKernelSignals();
    return true;
}

void ambiRunBlock(const ambiGrid *grid, uint64_t number) {
    Worker *w = worker || createWorker() ? worker : NULL;
    if (w && !w->hasLoop) w->hasLoop = ambiFiberPrepare(fiberOf(w, LOOP), runFiber);
    if (!w || !w->hasLoop) {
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
    threadIdx = make_uint3(0, 0, 0);
    ambiCpuThread.lane = NULL;
    void *checked = ambiCheckBlockStarts ? ambiCheckBlockStarts(grid, number) : NULL;
    ambiCpuThread.dynamicShared = checked ? checked : w->dynamicShared;
    ambiCpuThread.inKernel = true;
    ambiFiberSwitch(fiberOf(w, HOST), fiberOf(w, LOOP));
    if (ambiCheckBlockEnds) ambiCheckBlockEnds();
    ambiCpuThread.inKernel = false;
}

void ambiLeaveGrid(void) {
    if (worker && worker->linksLanes) forgetFibers(worker); /* they are parked in the kernel's code */
}

void ambiReleaseWorker(void) {
    if (!worker) return;
    if (ambiCheckWorkerEnds) ambiCheckWorkerEnds();
    ambiReleaseSignalStack();
    for (int i = 0; i <= LOOP; i++) ambiStackRelease(&worker->stacks[i]);
    free(worker);
    worker = NULL;
}
