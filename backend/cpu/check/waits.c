#include "waits.h"

#include <stdatomic.h>

#include "accesses.h"
#include "report.h"

enum { SPINNING_POLLS = 32, PATIENCE_SECONDS = 3 };

static _Atomic uint64_t progress;
static _Thread_local const char *reportedCause;

void ambiCheckAtBarrier(int line, const void *caller) {
    static _Thread_local Party first;
    if (!ambiContext.isKernel) return;
    ambiSettleRead();
    if (line == ambiContext.barrierLine) return;
    const Party own = ambiThisParty("a barrier", (uintptr_t)caller);
    if (!ambiContext.barrierLine) first = own, ambiContext.barrierLine = line;
    else ambiReport((Finding){.kind = DIVERGENT_BARRIER, own, first});
}

void ambiCheckAtWaveCall(const void *caller) {
    ambiSettleRead();
    if (ambiContext.isKernel) ambiThreadState(ambiRunningRank())->waveCall = (uintptr_t)caller;
}

void ambiCheckFault(ambiFaultKind kind, const char *cause, int waiting) {
    if (cause == reportedCause) return;
    const uintptr_t call = waiting >= 0 && ambiContext.isKernel ? ambiThreadState(waiting)->waveCall : 0;
    ambiReport((Finding){.kind = kind == ambiFaultMask       ? BAD_MASK
                                 : kind == ambiFaultDeadlock ? DEADLOCK
                                                             : KERNEL_FAULT,
                         ambiThisParty(cause, call)});
}

void ambiAbandonQuietly(ambiError_t status, const char *cause) { ambiAbandonBlock(status, reportedCause = cause); }

void ambiNoteProgress(void) { atomic_fetch_add_explicit(&progress, 1, memory_order_relaxed); }

static void stopSpinning(ThreadState *thread) {
    ambiContext.spinners -= thread->polls >= SPINNING_POLLS;
    thread->polls = 0;
}

static void giveUpIfStuck(const void *address, uintptr_t call) {
    static _Thread_local uint64_t seen;
    static _Thread_local long long since;
    const long long now = ambiCpuNanoseconds();
    if (seen != progress || !since) seen = progress, since = now;
    if (now - since < PATIENCE_SECONDS * 1000000000LL) return;
    const char *stuck = "deadlock: a thread spins, and no running thread changes what it reads";
    ambiReport((Finding){.kind = DEADLOCK, ambiThisParty(stuck, call), .area = ambiAreaNear(address), address});
    since = 0;
    ambiAbandonQuietly(ambiErrorLaunchFailure, stuck);
}

void ambiNotePoll(const void *address, uint64_t value, uintptr_t call) {
    ThreadState *thread = ambiThreadState(ambiRunningRank());
    if (thread->polled != address || thread->polledValue != value) {
        if (thread->polls >= SPINNING_POLLS) ambiNoteProgress();
        stopSpinning(thread);
        thread->polled = address, thread->polledValue = value, thread->pollCall = call;
    } else if (++thread->polls == SPINNING_POLLS) {
        ambiContext.spinners++;
    } else if (thread->polls % 1024 == 0) {
        giveUpIfStuck(address, call);
    }
}

void ambiNoteWrite(const void *address, unsigned kind, uintptr_t call) {
    const int rank = ambiRunningRank(), lanes = 1 << ambiContext.waveShift;
    ThreadState *own = ambiThreadState(rank);
    if (kind == ATOMIC_WRITE) return; /* its hook calls again, as a write, if the value has changed */
    stopSpinning(own);
    for (int other = rank & -lanes; other < (rank & -lanes) + lanes; other++) {
        const ThreadState *spinner = &ambiContext.threads[other];
        if (!ambiHasThreadState(other) || spinner->polls < SPINNING_POLLS || spinner->polled != address) continue;
        const Party waiting = {"a lane spins", ambiContext.actor, other, spinner->pollCall};
        ambiReport((Finding){LANE_SPIN, waiting, ambiThisParty("the write that it waits for", call),
                             ambiAreaNear(address), address});
        return;
    }
}
