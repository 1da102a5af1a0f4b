/* What kernels call that is not on the scheduler's fast path, the stand-ins for two functions of the C library too.
 * <ambi/backend/scheduler.h> has their contracts. */
#undef NDEBUG
#include <assert.h>
#include <time.h>

#include "block.h"

void ambiCpuAssertFailed(const char *condition, const char *file, unsigned line, const char *function) {
    enum { CAUSE_BYTES = 256 };
    if (!ambiCpuThread.inKernel) __assert_fail(condition, file, line, function);
    char cause[CAUSE_BYTES];
    snprintf(cause, sizeof cause, "%s:%u: assertion `%s` failed", file, line, condition);
    ambiAbandonBlock(ambiErrorAssert, cause);
}

void ambiCpuTrap(void) { ambiAbandonBlock(ambiErrorLaunchFailure, "the kernel called __trap"); }

long long ambiCpuNanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

/* The threads of a block that each wait for some time then wait together, as on a GPU. */
long long ambiCpuKernelClock(void) {
    ambiCpuYield();
    return ambiCpuNanoseconds();
}

clock_t ambiCpuClock(void) { return ambiCpuThread.inKernel ? (clock_t)ambiCpuKernelClock() : clock(); }

bool ambiCpuIsOnStack(const void *address) {
    const ambiStack *stack = ambiRunningStack();
    return (uintptr_t)address - (uintptr_t)stack->start < stack->bytes;
}

static uint64_t waitObserved(ambiCpuWait wait, uint64_t value, int source, const void *caller) {
    ambiCpuLane *self = ambiCpuOwnLane();
    AMBI_TELL(ambiBlockChecker, threadWaits(wait.kind, (uintptr_t)caller));
    self->value = value;
    self->source = (short)source;
    return ambiCpuPassOn(self, wait)->result;
}

uint64_t ambiCpuWaitWatched(ambiCpuWait wait, uint64_t value, int source) {
    return waitObserved(wait, value, source, __builtin_return_address(0));
}

void ambiCpuKeepInStep(const volatile void *address, int position, bool polls) {
    if (!ambiCpuThread.inKernel) return;
    if (ambiCpuIsShared((const void *)address))
        waitObserved((ambiCpuWait){0, ambiCpuWaveStep, position}, 0, 0, __builtin_return_address(0));
    else if (polls && !ambiCpuIsOnStack((const void *)address) && ++ambiCpuThread.polls >= AMBI_CPU_POLLS_PER_YIELD)
        ambiCpuYield();
}

void ambiCpuEnterScope(ambiCpuScope *scope, unsigned function) {
    *scope = (ambiCpuScope){0};
    if (!ambiCpuThread.inKernel) return;
    ambiCpuLane *self = ambiCpuOwnLane();
    ambiCpuRepeats *repeats = ambiRepeatsOf(self);
    *repeats = (ambiCpuRepeats){function, function && function == repeats->callee ? repeats->count + 1 : 0};
    scope->iteration = repeats->count;
    scope->outer = self->scope;
    scope->depth = self->scope ? self->scope->depth + 1 : 1;
    /* SplitMix64's finaliser, so that no two paths sum to one number but by chance. */
    uint64_t hash = ambiPathOf(self->scope) + 0x9e3779b97f4a7c15;
    hash = (hash ^ hash >> 30) * 0xbf58476d1ce4e5b9;
    hash = (hash ^ hash >> 27) * 0x94d049bb133111eb;
    scope->outerPath = hash ^ hash >> 31;
    self->scope = scope;
    ambiCpuThread.hasScopes = true;
}

void ambiCpuLeaveScope(const ambiCpuScope *scope) {
    if (ambiCpuThread.inKernel) ambiCpuThread.lane->scope = scope->outer;
}

bool ambiCpuIsCooperative(void) { return ambiRunningGrid()->barrier != NULL; }

void ambiCpuMeetGrid(void) {
    ambiGridBarrier *barrier = ambiRunningGrid()->barrier;
    if (!barrier) ambiAbandonBlock(ambiErrorLaunchFailure, "a grid can synchronise only in a cooperative launch");
    AMBI_TELL(ambiBlockChecker, gridMeets(false));
    const unsigned round = barrier->round;
    if (++barrier->arrived == ambiCountOf(gridDim)) {
        barrier->arrived = 0;
        barrier->round++;
    }
    ambiCpuThread.hasProgressed = true;
    while (barrier->round == round) {
        const char *stuck = "deadlock: a block has returned, and the grid waits for it";
        if (barrier->returned > 0 && barrier->round == round)
            ambiAbandonBlockFor(ambiErrorLaunchFailure, (ambiMistake){ambiMistakeDeadlock, stuck, .waiting = -1});
        ambiYieldToOtherBlocks();
    }
    AMBI_TELL(ambiBlockChecker, gridMeets(true));
}
