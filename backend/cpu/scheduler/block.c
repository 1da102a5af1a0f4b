/* A block's scheduler. Threads start as iterations of the kernel's loop, on one fiber. Once one waits, it keeps that
 * fiber and each later thread gets its own. The waves then take turns, and a turn is a number of rounds:
 *
 *              a round: each ready lane runs until it waits, and switches straight to the next
 *             +--> lane 0 --> lane 1 --> ... --> last lane --+
 *             |                                              v
 *        startRound <-- some are ready again <-- ambiWaveCollect completes the wave's shuffles and votes
 *             ^                                              |
 *             |                                              | none is ready, one has yielded, or MAX_ROUNDS
 *             |                                              v
 *             +------------ another wave is ready <----- nextTurn
 *             |                                              | none is
 *             |                                              v
 *             +------------ some wait at the barrier <-- openBarrier --> all have returned: the block ends
 */
#include "block.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

#include "fault.h"
#include "pool.h"
#include "shared_memory.h"

enum {
    MAX_THREADS = AMBI_MAX_BLOCK_THREADS,
    LOOP = MAX_THREADS, /* the numbers of two more fibers */
    HOST,
    MAX_WAVES = MAX_THREADS / 32,
    MAX_ROUNDS = 64, /* of wave operations in one turn: the wave may be waiting for another */
};

typedef struct {
    void *dynamicShared;
    const ambiGrid *grid;
    ambiItemRange blocks; /* that this thread has claimed, and not yet started */
    int threads;
    bool linksLanes; /* unless each switch must go through ambiFiberSwitch */
    bool hasLoop;
    int prepared; /* how many threads' fibers are parked, between blocks */
    dim3 laidOut; /* the block that the lanes' indices and the waves are for */
    ambiWave waves[MAX_WAVES], *wavesEnd;
    ambiWave *wave; /* whose turn it is */
    int rounds;
    volatile uint64_t epoch;   /* counts the entries to the scheduler and the exits, so it is odd in there */
    int idleYields;            /* since an atomic last changed memory */
    uint64_t running, pending; /* its lanes in this round, and without links those that have yet to run */
    ambiCpuLane lanes[HOST + 1];
    ambiStack stacks[HOST + 1];
} Worker;

static __thread Worker *worker;

static void enterScheduler(Worker *w) { w->epoch |= 1; }
static void leaveScheduler(Worker *w) { w->epoch = (w->epoch | 1) + 1; }

uint64_t ambiRunOfThread(void) {
    const Worker *w = worker;
    if (!ambiCpuThread.inKernel || ambiCpuThread.runsRows || w->epoch % 2) return 0;
    return w->epoch * MAX_THREADS + threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
}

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

/* A crash in a vectorised loop does not show its thread. The device is about to stop, so no harm comes of running the
 * block again, a thread at a time. Returns only if that does not crash too. */
static void repeatByThreads(Worker *w) {
    ambiCpuThread.runsRows = false;
    ambiCpuThread.shunsRows = true;
    w->grid->kernel.backend.runThreads(w->grid->arguments);
}

void ambiAbandonBlockFor(ambiError_t status, ambiMistake mistake) {
    Worker *w = worker;
    enterScheduler(w);
    if (ambiCpuThread.runsRows) repeatByThreads(w);
    if (mistake.waiting >= 0) threadIdx = w->lanes[mistake.waiting].index;
    if (!ambiHasFaulted()) AMBI_TELL(ambiBlockChecker, mistakeMade(mistake));
    ambiRaiseFault(status, "kernel %s, block (%u, %u, %u), thread (%u, %u, %u): %s", w->grid->kernel.name, blockIdx.x,
                   blockIdx.y, blockIdx.z, threadIdx.x, threadIdx.y, threadIdx.z, mistake.cause);
    forgetFibers(w);
    ambiFiberSwitch(runningFiber(w), fiberOf(w, HOST));
    __builtin_unreachable();
}

void ambiAbandonBlock(ambiError_t status, const char *cause) {
    ambiAbandonBlockFor(status, (ambiMistake){ambiMistakeCrash, cause, .waiting = -1});
}

static _Noreturn void blameLane(const ambiWave *wave, int lane, ambiMistakeKind kind, const char *cause) {
    ambiAbandonBlockFor(ambiErrorLaunchFailure,
                        (ambiMistake){kind, cause, .waiting = wave->number * wave->size + lane});
}

/* Every live thread waits. Returns the first wave that goes on, or NULL if all have returned. */
static ambiWave *openBarrier(Worker *w) {
    ambiWave *first = NULL;
    ambiCpuThread.barrierVotes = 0;
    for (ambiWave *wave = w->waves; wave < w->wavesEnd; wave++) {
        if (wave->calling)
            blameLane(wave, __builtin_ctzll(wave->calling), ambiMistakeDeadlock,
                      "deadlock: a wave operation's mask names a lane that waits elsewhere");
        ambiCpuThread.barrierVotes += wave->votes;
        wave->ready = wave->atBarrier;
        wave->atBarrier = wave->votes = 0;
        if (!first && wave->ready) first = wave;
    }
    if (first) AMBI_TELL(ambiBlockChecker, barrierOpens());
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
        AMBI_EACH_LANE (lane, w->running & (w->running - 1)) {
            last->next = wave->lanes + lane;
            last = last->next;
        }
        last->next = NULL;
        wave->linked = w->running;
    }
    return first;
}

static __attribute__((cold)) void warnOfGuess(const ambiGrid *grid) {
    static atomic_flag hasWarned = ATOMIC_FLAG_INIT;
    if (atomic_flag_test_and_set(&hasWarned)) return;
    fprintf(stderr,
            "ambi: in kernel %s, lanes wait at different wave calls that have no mask, and may not meet where a GPU's "
            "would. Compile it with ambicc, or use the Sync forms.\n",
            grid->kernel.name);
}

/* A block whose threads keep yielding and change nothing waits for another block, or for another stream. */
static void noteYield(Worker *w, const ambiWave *wave) {
    enum { FEWEST_IDLE_YIELDS = 16 };
    if (ambiCpuThread.hasProgressed) {
        ambiCpuThread.hasProgressed = false;
        w->idleYields = 0;
        ambiItemResumes();
        return;
    }
    w->idleYields += __builtin_popcountll(wave->yielded);
    if (w->idleYields < w->threads + FEWEST_IDLE_YIELDS) return;
    w->idleYields = 0;
    ambiItemStalls();
}

static ambiCpuLane *chooseNext(Worker *w) {
    ambiWave *wave = w->wave;
    if (w->pending) {
        const int lane = __builtin_ctzll(w->pending);
        w->pending &= w->pending - 1;
        return wave->lanes + lane;
    }
    const int omitted = ambiWaveCollect(wave, w->running);
    if (omitted != AMBI_NO_LANE)
        blameLane(wave, omitted, ambiMistakeMask,
                  "a wave operation's mask omits the calling lane; AMBI_ALL_LANES suits both wave sizes");
    if (wave->hasGuessed && !w->grid->kernel.backend.rewritten) warnOfGuess(w->grid);
    if (wave->yielded) noteYield(w, wave);
    if (!wave->ready || wave->yielded || ++w->rounds == MAX_ROUNDS) wave = nextTurn(w);
    return wave ? startRound(w, wave) : &w->lanes[HOST];
}

void ambiCpuSchedule(void) {
    Worker *w = worker;
    enterScheduler(w);
    ambiCpuLane *self = ambiCpuThread.lane, *next = chooseNext(w);
    leaveScheduler(w);
    ambiCpuThread.lane = next;
    threadIdx = next->index;
    if (next == self) return;
#if AMBI_CPU_SWITCHES_INLINE
    if (w->linksLanes) {
        ambiCpuSwitch(&self->context, &next->context);
        return;
    }
#endif
    ambiFiberSwitch(fiberOf(w, self - w->lanes), fiberOf(w, next - w->lanes));
}

static uint3 indexOfBlock(uint64_t number, dim3 grid) {
    if (number < grid.x) return make_uint3((unsigned)number, 0, 0); /* spares most blocks three divisions */
    const uint64_t row = number / grid.x;
    return make_uint3((unsigned)(number % grid.x), (unsigned)(row % grid.y), (unsigned)(row / grid.y));
}

static void startNextBlock(Worker *w) {
    blockIdx = indexOfBlock(w->blocks.first++, w->grid->grid);
    threadIdx = make_uint3(0, 0, 0);
    ambiCpuThread.lane = NULL;
    leaveScheduler(w);
}

/* A block in which no thread waited leaves nothing to tidy, so the next can start on the loop's fiber. */
static bool chainsToNextBlock(Worker *w) {
    enterScheduler(w);
    if (w->blocks.first == w->blocks.end || &ambiBlockChecker || w->grid->barrier || ambiHasFaulted()) return false;
    startNextBlock(w);
    return true;
}

static void runFiber(void) {
    for (Worker *w = worker;;) {
        w->grid->kernel.backend.runThreads(w->grid->arguments);
        if (ambiCpuThread.lane && ambiCpuThread.lane != &w->lanes[LOOP])
            ambiCpuPassOn(ambiCpuThread.lane, (ambiCpuWait){.kind = ambiCpuReturned});
        else if (!chainsToNextBlock(w)) ambiFiberSwitch(fiberOf(w, LOOP), fiberOf(w, HOST));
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
        w->lanes[rank].number = (short)(rank % waveSize);
        w->lanes[rank].source = 0;
    }
}

static uint64_t lanesBelow(int count) { return count <= 0 ? 0 : count >= 64 ? ~0ULL : (1ULL << count) - 1; }

ambiCpuLane *ambiCpuLeaveLoop(void) {
    Worker *w = worker;
    const int size = w->grid->kernel.backend.waveSize;
    if (ambiCpuThread.lane) return ambiCpuThread.lane; /* it was preempted on its way here */
    enterScheduler(w);
    for (; w->prepared < w->threads; w->prepared++) {
        w->lanes[w->prepared].scope = NULL;
        w->lanes[w->prepared].repeats.callee = 0;
        if (!ambiFiberPrepare(fiberOf(w, w->prepared), runFiber))
            ambiAbandonBlock(ambiErrorLaunchOutOfResources, "no memory for the threads' stacks");
    }
    if (memcmp(&w->laidOut, &blockDim, sizeof blockDim) != 0 || w->waves->size != size) layOutLanes(w, size);

    /* The threads before this one have returned. */
    const int rank = (int)(threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z));
    for (ambiWave *wave = w->waves; wave < w->wavesEnd; wave++) {
        const int first = wave->number * size;
        wave->ready = wave->live = lanesBelow(size) & lanesBelow(w->threads - first) & ~lanesBelow(rank - first);
        wave->yielded = wave->calling = wave->atBarrier = wave->votes = wave->delay = 0;
        wave->hasGuessed = false;
    }
    /* Its own fiber, which is parked, becomes the loop's. */
    const ambiStack parked = w->stacks[rank];
    w->stacks[rank] = w->stacks[LOOP];
    w->stacks[LOOP] = parked;
    w->lanes[LOOP].context = w->lanes[rank].context;
    w->rounds = 0;
    ambiCpuThread.lane = startRound(w, &w->waves[rank / size]);
    leaveScheduler(w);
    return ambiCpuThread.lane;
}

void ambiCpuYield(void) {
    ambiCpuThread.polls = 0;
    if (!ambiCpuThread.inKernel) return; /* the host can reach a device function */
    if (ambiHasFaulted())
        ambiAbandonBlock(ambiErrorLaunchFailure, "another block failed"); /* it may be the one awaited */
    ambiCpuPassOn(ambiCpuOwnLane(), (ambiCpuWait){.kind = ambiCpuYielded});
}

void ambiYieldToOtherBlocks(void) {
    worker->idleYields += worker->threads;
    ambiCpuYield();
}

const ambiGrid *ambiRunningGrid(void) { return worker->grid; }

const ambiStack *ambiRunningStack(void) { return runningFiber(worker).stack; }

static pthread_key_t workerKey;

static void releaseWorker(void *released) {
    Worker *w = released;
    for (int i = 0; i <= LOOP; i++) ambiStackRelease(&w->stacks[i]);
    free(w);
}

static void createKey(void) { pthread_key_create(&workerKey, releaseWorker); }

static bool createWorker(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    void *dynamicShared = ambiDynamicSharedMemory();
    worker = dynamicShared ? calloc(1, sizeof *worker) : NULL;
    if (!worker) return false;
    worker->dynamicShared = dynamicShared;
    worker->linksLanes = ambiFibersSwitchInline();
    pthread_once(&once, createKey);
    pthread_setspecific(workerKey, worker);
    return true;
}

uint64_t ambiRunBlocks(const ambiGrid *grid, ambiItemRange blocks) {
    Worker *w = worker || createWorker() ? worker : NULL;
    if (w && !w->hasLoop) w->hasLoop = ambiFiberPrepare(fiberOf(w, LOOP), runFiber);
    if (!w || !w->hasLoop) {
        ambiRaiseFault(ambiErrorLaunchOutOfResources, "kernel %s: no memory for a block's stack", grid->kernel.name);
        return blocks.end;
    }
    gridDim = grid->grid;
    blockDim = grid->block;
    w->grid = grid;
    w->blocks = blocks;
    w->threads = (int)ambiCountOf(grid->block);
    w->idleYields = 0;
    ambiCpuThread.hasScopes = ambiCpuThread.shunsRows = false;
    startNextBlock(w);
    ambiCpuThread.dynamicShared =
        &ambiBlockChecker ? ambiBlockChecker.blockStarts(grid, blocks.first) : w->dynamicShared;
    ambiCpuThread.device = grid->device;
    ambiCpuThread.inKernel = true;
    ambiFiberSwitch(fiberOf(w, HOST), fiberOf(w, LOOP));
    AMBI_TELL(ambiBlockChecker, blockEnds());
    ambiCpuThread.inKernel = false;
    ambiCpuThread.device = 0;
    if (ambiCpuThread.lane) ambiItemResumes();
    return w->blocks.first;
}

void ambiLeaveGrid(void) {
    if (worker && worker->linksLanes) forgetFibers(worker); /* they are parked in the kernel's code */
}
