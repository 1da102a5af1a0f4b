/* The order within a launch. A block has one count of time, which each barrier, wave operation and fence advances.
 * Beyond those, an access is ordered by a release (a fence, then an atomic write) that comes no later than one which
 * the running thread has acquired (by an atomic read of what was released to). */
#pragma once

#include <ambi/backend/scheduler.h>

#include "areas.h"
#include "tasks.h"

enum { LAST_TIME = (1 << 22) - 1, KNOWN_RANGES = 4 };

typedef struct {
    uint32_t metLanes[64]; /* the time before which each lane's accesses are ordered; valid if `hasMet` */
    bool hasMet;
    uint32_t fenced[2], releasedAt; /* times; the first by scope */
    uint64_t acquired, released;    /* serial numbers of releases */
    uintptr_t waveCall;
    /* An atomic read that keeps giving one value. */
    const void *polled;
    uint64_t polledValue;
    uintptr_t pollCall;
    unsigned polls;
} ThreadState;

typedef struct {
    uint32_t met;
    uint64_t acquired;
} WaveState;

/* What the calling host thread is doing. */
typedef struct {
    Task *task; /* NULL for the host, and for code that the checker cannot see */
    bool isKernel, isUnseen, isInStream;
    uint32_t actor, now, barrier, fenced[2];
    uint64_t acquired, acquiredByAny;
    int waveShift, spinners;
    int barrierLine; /* where the first thread waits, or 0 */
    uint64_t threadsInUse[AMBI_MAX_BLOCK_THREADS / 64];
    WaveState waves[AMBI_MAX_BLOCK_THREADS / 32];
    ThreadState *threads;
    bool anyPartMet;                      /* some lanes have met without the rest of their wave */
    Range arguments, stack, unwatched[2]; /* where accesses need no check; the last three as they were last seen */
    uintptr_t window;                     /* of the latest call that was packed */
    uint32_t windowNumber;
    int quickLeft; /* accesses until the next full check; none while a write is unsettled, or a thread polls */
    Area *dynamicShared;
    const void *lastVolatileRead; /* which follows its hook, so the next hook acquires from it */
    int lastVolatileReader;       /* another thread may be running by then */
    struct {
        uint32_t first, count;
    } launch, known[KNOWN_RANGES]; /* the actors of this task, and some that precede it */
    unsigned learnt, gridMeetings, accesses;
} Context;

#define QUICK_TO_REACH __attribute__((tls_model("initial-exec")))
extern __thread Context ambiContext QUICK_TO_REACH;
extern __thread uint3 threadIdx QUICK_TO_REACH; /* NOLINT(readability-redundant-declaration) */
extern __thread dim3 blockDim QUICK_TO_REACH;   /* NOLINT(readability-redundant-declaration) */

static inline int ambiRunningRank(void) {
    return (int)(threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z));
}
/* Cleared at its first use in a block. */
ThreadState *ambiThreadState(int rank);
bool ambiHasThreadState(int rank);

bool ambiIsOrderedSlowly(Access earlier, int rank);

static inline __attribute__((always_inline)) bool ambiIsKnownToPrecede(uint32_t actor) {
    for (int i = 0; i < KNOWN_RANGES; i++)
        if (actor - ambiContext.known[i].first < ambiContext.known[i].count) return true;
    return false;
}

/* Whether the access comes before the present of the running thread, which has that rank. */
static inline bool ambiIsOrdered(Access earlier, int rank) {
    const Context *context = &ambiContext;
    if (earlier.actor == context->actor && (earlier.time < context->barrier || earlier.thread == rank)) return true;
    return ambiIsKnownToPrecede(earlier.actor) || ambiIsOrderedSlowly(earlier, rank);
}

typedef enum { SCOPE_BLOCK, SCOPE_DEVICE } Scope;
void ambiFence(Scope scope);
void ambiReleaseTo(const void *address);
void ambiAcquireFrom(const void *address, int rank);

static inline void ambiSettleRead(void) {
    if (!ambiContext.lastVolatileRead) return;
    ambiAcquireFrom(ambiContext.lastVolatileRead, ambiContext.lastVolatileReader);
    ambiContext.lastVolatileRead = NULL;
}

void ambiForgetReleases(Task *task);
