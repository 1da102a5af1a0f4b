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
    /* The rest are wave operations. */
    ambiCpuWaveSync,
    ambiCpuWaveBallot,
    ambiCpuWaveShuffle,
    /* The rest have no mask, and in the end go on without a lane that spins, as NVIDIA's lanes do. */
    ambiCpuWaveLooseBallot,
    ambiCpuWaveStep /* before an access to shared memory that the lanes make in lockstep */
} ambiCpuWaitKind;

/* Why a thread waits. A wave operation with a mask has line 0. One without is known by its line and its place: the
 * address of its file's name, to which the scheduler adds the lane's path. */
typedef struct {
    uint64_t maskOrPlace;
    ambiCpuWaitKind kind;
    int line;
} ambiCpuWait;

/* Counts the calls in a row of one function, from one statement. They stand for the iterations of a loop that ambicc
 * has not seen, such as a library's. */
typedef struct {
    unsigned callee; /* the position of its body, or 0 */
    unsigned count;
} ambiCpuRepeats;

/* A call or a loop that a lane is in, on its way to a maskless wave call. ambicc adds these; see paths.h. */
typedef struct ambiCpuScope {
    struct ambiCpuScope *outer;
    uint64_t outerPath; /* hashed */
    int depth;          /* 1 for the outermost */
    unsigned iteration;
    unsigned position;      /* of the running statement, rising through the source */
    ambiCpuRepeats repeats; /* of what that statement calls */
} ambiCpuScope;

/* A GPU thread that has a fiber. The scheduler links the lanes of a wave that can run. Each runs until it waits,
 * notes why, and switches straight to the next; only the last calls the scheduler, which then reads all the notes. */
typedef struct ambiCpuLane {
    ambiCpuContext context;
    ambiCpuWait wait;
    uint64_t value, result; /* a vote or a word to shuffle, and what comes of it */
    struct ambiCpuLane *next;
    uint3 index;
    short number, source;   /* in the wave: its own, and the lane that its shuffle reads */
    ambiCpuScope *scope;    /* the innermost, or NULL */
    ambiCpuRepeats repeats; /* of what it calls outside any scope */
} ambiCpuLane;

typedef struct {
    ambiCpuLane *lane; /* NULL while the block's threads run as a plain loop */
    void *dynamicShared;
    unsigned polls;     /* atomics, fences and the like since the last yield */
    int barrierVotes;   /* how many threads voted true at the last barrier */
    int device;         /* of the running block, and 0 outside one */
    bool inKernel;      /* this host thread is running a block */
    bool hasProgressed; /* an atomic has changed memory since the last yield */
    bool runsRows;      /* in a vectorised loop, which does not keep threadIdx.x */
    bool shunsRows;     /* the block runs again, to find the thread that crashed in one */
    bool hasScopes;     /* some lane of the block has entered one */
} ambiCpuThreadState;

/* A loop on an atomic or a fence may be waiting for another thread, so it yields now and then. The period is prime, so
 * that a loop of several atomics does not always yield at the same one. */
enum { AMBI_CPU_POLLS_PER_YIELD = 61 };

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

/* Returns `self`, unless the thread has returned. It comes in a register from the lane before, whereas a copy that was
 * kept over the switch would have to be loaded, and each lane's turn would wait for that. */
static inline __attribute__((always_inline)) ambiCpuLane *ambiCpuPassOn(ambiCpuLane *self, ambiCpuWait wait) {
    self->wait = wait;
#if AMBI_CPU_SWITCHES_INLINE
    ambiCpuLane *next = self->next;
    if (__builtin_expect(!!next, 1)) {
        ambiCpuThread.lane = next;
        threadIdx = next->index;
        return (ambiCpuLane *)ambiCpuSwitch(&self->context, &next->context);
    }
#endif
    ambiCpuSchedule();
    return self;
}

void ambiCpuYield(void);
__attribute__((noreturn)) void ambiCpuTrap(void);
/* Every block of a cooperative launch meets here, one thread for each. */
void ambiCpuMeetGrid(void);
bool ambiCpuIsCooperative(void);
bool ambiCpuIsOnStack(const void *address);
bool ambiCpuIsShared(const void *address); /* dynamic shared memory, or an array that ambicc has rewritten */
long long ambiCpuNanoseconds(void);
/* The same time. A thread that keeps reading it is waiting, so this yields now and then. */
long long ambiCpuKernelClock(void);

/* What a GPU makes of a float or a double that an integer of that many bits cannot hold. Host code gets `hostResult`.
 */
long long ambiCpuCastOutOfRange(double value, int bits, int isSigned, int valueBytes, long long hostResult);

/* `function` is the position of a function's body, or 0 for a loop. */
void ambiCpuEnterScope(ambiCpuScope *scope, unsigned function);
void ambiCpuLeaveScope(const ambiCpuScope *scope);
/* Before an access: waits for the wave's lanes if the address is in shared memory, and else may poll. `position` is not
 * 0. */
AMBI_KEEP_APART void ambiCpuKeepInStep(const volatile void *address, int position, bool polls);

/* The kernel's name, from the __PRETTY_FUNCTION__ of a template that takes it. It is never freed. */
const char *ambiCpuKernelName(const char *signature);

/* A __shared__ array for the calling host thread. NULL, with a fault raised, if there is no room. */
void *ambiCpuSharedArray(const char *name, size_t bytes, bool isChecked);

/* With --check. The next atomic has that ambi::Scope; a fence of that scope; and a precondition that does not hold. */
void ambiCheckedScope(int scope);
void ambiCheckedFence(int scope);
AMBI_KEEP_APART void ambiCheckedPrecondition(const char *broken);
/* The names of a file's __device__ variables, with spaces between. */
bool ambiCheckedVariables(const char *names);

/* A __device__, __constant__ or __managed__ variable, while its program or library is loaded. */
void ambiCpuRecordVariable(const volatile void *address, size_t bytes, bool startsAsZero, bool isManaged);
void ambiCpuForgetVariable(const volatile void *address);
/* Says that a file may have such variables that nothing records, so that any static may be one. */
void ambiCpuAllowUnrecordedVariables(void);
/* The running block's device's copy of that variable. Any other address comes back as it is. */
void *ambiCpuOwnVariable(const volatile void *address) __attribute__((nothrow));

/* What ambicc has read of a kernel, and what the program has set. */
typedef struct {
    unsigned maxThreads;
    size_t staticSharedBytes;
    size_t dynamicSharedLimit; /* from ambiFuncSetAttribute */
    bool hasSharedLimit, isRegistered;
    bool needsOptIn; /* as its source's launches do */
} ambiCpuKernelFacts;

/* A launch by <<<>>> or by address, which the kernel completes when it is called. See rewritten.h. */
typedef struct ambiCpuLaunch {
    dim3 grid, block;
    size_t sharedBytes;
    ambiStream_t stream;
    bool cooperative;
    bool needsOptIn; /* for more than 48 KiB of shared memory, as in CUDA */
    ambiError_t status;
    bool taken;
    struct ambiCpuLaunch *outer; /* an argument may itself launch */
} ambiCpuLaunch;

void ambiCpuBeginLaunch(ambiCpuLaunch *launch);
void ambiCpuTakeLaunch(const char *name, ambiBackendKernel kernel, const ambiCpuKernelFacts *facts, void *body);
/* After the call, unless an argument threw: fails if no kernel took the launch. */
void ambiCpuConfirmLaunch(void);
void ambiCpuEndLaunch(const ambiCpuLaunch *launch);

/* A list of them ends with one of no bytes. */
typedef struct {
    unsigned bytes, alignment;
} ambiCpuParameter;

bool ambiCpuRegisterKernel(const void *entry, ambiCpuKernelFacts *facts, const ambiCpuParameter *parameters,
                           void (*call)(const void *entry, void **arguments));
/* NULL for a kernel that is not registered. */
const ambiCpuParameter *ambiCpuParametersOf(const void *entry);

AMBI_END_C
