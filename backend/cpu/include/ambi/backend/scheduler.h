/* What a kernel on the CPU asks of the scheduler. A block stays on one host thread, so all of its state is
 * thread-local; the scheduler sets it on each switch between GPU threads. */
#pragma once

#include <stdbool.h>

#include <ambi/runtime.h>

AMBI_BEGIN_C

typedef struct {
    void *dynamicShared;
    unsigned polls; /* atomics and fences since the last yield */
    bool hasWaited; /* this GPU thread now has a fiber to itself */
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

/* Returns how many threads voted true. */
int ambiCpuBarrier(bool vote);
void ambiCpuMeetWave(const ambiCpuWaveCall *call);
void ambiCpuYield(void);
__attribute__((noreturn)) void ambiCpuTrap(void);
long long ambiCpuNanoseconds(void);

AMBI_END_C
