/* What a kernel on the CPU asks of the scheduler. A block stays on one host thread, so all of its state is
 * thread-local; the scheduler sets it on each switch between GPU threads. */
#pragma once

#include <stdbool.h>

#include <ambi/backend/switch.h>
#include <ambi/runtime.h>

AMBI_BEGIN_C

typedef enum {
    ambiCpuReturned,
    ambiCpuYielded,
    ambiCpuBarrier,
    ambiCpuCountingBarrier,
    ambiCpuWaveSync,
    ambiCpuWaveBallot,
    ambiCpuWaveShuffle
} ambiCpuWaitKind;

/* Why a thread waits. A wave operation with a mask has line 0, and one without is known by its file and line. */
typedef struct {
    uint64_t maskOrFile;
    ambiCpuWaitKind kind;
    int line;
} ambiCpuWait;

/* A GPU thread that has a fiber. The scheduler links the lanes of a wave that can run. Each runs until it waits,
 * notes why, and switches straight to the next; only the last calls the scheduler, which then reads all the notes. */
typedef struct ambiCpuLane {
    ambiCpuContext context;
    ambiCpuWait wait;
    uint64_t value, result; /* a vote or a word to shuffle, and what comes of it */
    struct ambiCpuLane *next;
    uint3 index;
    int number, source; /* in the wave: its own, and the lane that its shuffle reads */
} ambiCpuLane;

typedef struct {
    ambiCpuLane *lane; /* NULL while the block's threads run as a plain loop */
    void *dynamicShared;
    unsigned polls;   /* atomics and fences since the last yield */
    int barrierVotes; /* how many threads voted true at the last barrier */
    bool inKernel;    /* this host thread is running a block */
} ambiCpuThreadState;

extern __thread uint3 threadIdx, blockIdx;
extern __thread dim3 blockDim, gridDim;
extern __thread ambiCpuThreadState ambiCpuThread;

/* clang would merge the calls in two branches, and the checker would lose their lines. */
#if __has_attribute(nomerge)
#define AMBI_KEEP_APART __attribute__((nomerge))
#else
#define AMBI_KEEP_APART
#endif

/* The running thread keeps the loop's fiber, and each thread after it gets its own. */
ambiCpuLane *ambiCpuLeaveLoop(void);
/* A loop within the loop has run the rest of the block. */
void ambiCpuEndLoop(void);
/* Returns when the running thread may go on. */
void ambiCpuSchedule(void);
/* A whole wait, out of sight of the checker's instrumentation. It returns the lane's result. */
AMBI_KEEP_APART uint64_t ambiCpuWaitWatched(ambiCpuWait wait, uint64_t value, int source);

static inline __attribute__((always_inline)) ambiCpuLane *ambiCpuOwnLane(void) {
    return __builtin_expect(!ambiCpuThread.lane, 0) ? ambiCpuLeaveLoop() : ambiCpuThread.lane;
}

static inline __attribute__((always_inline)) void ambiCpuPassOn(ambiCpuLane *self, ambiCpuWait wait) {
    self->wait = wait;
#if AMBI_CPU_SWITCHES_INLINE
    ambiCpuLane *next = self->next;
    if (__builtin_expect(!!next, 1)) {
        ambiCpuThread.lane = next;
        threadIdx = next->index;
        ambiCpuSwitch(&self->context, &next->context);
        return;
    }
#endif
    ambiCpuSchedule();
}

void ambiCpuYield(void);
__attribute__((noreturn)) void ambiCpuTrap(void);
/* Every block of a cooperative launch meets here, one thread for each. */
void ambiCpuMeetGrid(void);
bool ambiCpuIsCooperative(void);
bool ambiCpuIsOnStack(const void *address);
bool ambiCpuIsShared(const void *address);
long long ambiCpuNanoseconds(void);

/* The kernel's name, from the __PRETTY_FUNCTION__ of a template that takes it. It is never freed. */
const char *ambiCpuKernelName(const char *signature);

/* With --check, a __shared__ array for the calling host thread, which the checker watches. */
void *ambiCheckedShared(const char *name, size_t bytes);

/* A launch by <<<>>> or by address, which the kernel completes when it is called. See rewritten.h. */
typedef struct ambiCpuLaunch {
    dim3 grid, block;
    size_t sharedBytes;
    ambiStream_t stream;
    bool cooperative;
    ambiError_t status;
    bool taken;
    struct ambiCpuLaunch *outer; /* an argument may itself launch */
} ambiCpuLaunch;

void ambiCpuBeginLaunch(ambiCpuLaunch *launch);
void ambiCpuTakeLaunch(const char *name, ambiBackendKernel kernel, void *body);
void ambiCpuEndLaunch(ambiCpuLaunch *launch);
bool ambiCpuRegisterKernel(const void *entry, size_t parameters, void (*call)(const void *entry, void **arguments));

AMBI_END_C
