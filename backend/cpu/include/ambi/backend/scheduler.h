/* What a kernel on the CPU asks of the scheduler. A block stays on one host thread, so all of its state is
 * thread-local; the scheduler sets it on each switch between GPU threads. */
#pragma once

#include <stdbool.h>

#include <ambi/runtime.h>

AMBI_BEGIN_C

typedef struct {
    void *dynamicShared;
    unsigned polls;   /* atomics and fences since the last yield */
    int barrierVotes; /* how many threads voted true at the last barrier */
    bool inKernel;    /* this host thread is running a block */
    bool hasWaited;   /* this GPU thread now has a fiber to itself */
} ambiCpuThreadState;

extern __thread uint3 threadIdx, blockIdx;
extern __thread dim3 blockDim, gridDim;
extern __thread ambiCpuThreadState ambiCpuThread;

typedef enum { ambiCpuWaveSync, ambiCpuWaveBallot, ambiCpuWaveShuffle } ambiCpuWaveKind;

/* One lane's part in a wave operation. The scheduler writes `result` before the lane resumes. */
typedef struct {
    ambiCpuWaveKind kind;
    const char *file; /* where a maskless call is; NULL for one with a mask */
    int line;
    unsigned long long mask;
    int operand;  /* a ballot's vote, or the lane that a shuffle reads */
    size_t bytes; /* of a shuffle's value and result */
    const void *value;
    void *result;
} ambiCpuWaveCall;

/* A switch to another fiber, or none if `context` is NULL. The scheduler chooses it and the kernel makes it, since
 * the processor would mispredict each return between the switch and the kernel's code. */
typedef struct {
    void *context;
    void **keepOwnAt;
} ambiCpuJump;

/* Boost.Context's switch, which unlike swapcontext makes no system call. It returns the fiber that was left. */
ambiCpuJump ambiCpuJumpContext(void *context, void **keepOwnAt) __asm__("jump_fcontext");

static inline __attribute__((always_inline)) void ambiCpuMakeJump(ambiCpuJump jump) {
    if (!jump.context) return;
    const ambiCpuJump left = ambiCpuJumpContext(jump.context, jump.keepOwnAt);
    *left.keepOwnAt = left.context;
}

/* clang would merge the calls in two branches, and the checker would lose their lines. */
#if __has_attribute(nomerge)
#define AMBI_KEEP_APART __attribute__((nomerge))
#else
#define AMBI_KEEP_APART
#endif

AMBI_KEEP_APART ambiCpuJump ambiCpuReachBarrier(bool vote, int line);
AMBI_KEEP_APART ambiCpuJump ambiCpuMeetWave(const ambiCpuWaveCall *call);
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
