/* What the calling host thread is doing. */
#pragma once

#include <ambi/backend/scheduler.h>

#include "allocations.h"
#include "tasks.h"

enum { MAX_LANES = 64, MAX_WAVES = AMBI_MAX_BLOCK_THREADS / 32, KNOWN_RANGES = 4, FLAGS_READ = 4 };

typedef struct {
    uint32_t metLanes[MAX_LANES]; /* the time before which each lane's accesses are ordered; valid if `hasMet` */
    bool hasMet;
    uint32_t fenced[SCOPE_DEVICE + 1], releasedAt; /* times */
    uint64_t acquired, released;                   /* serial numbers of releases */
    /* An atomic read that keeps giving one value. */
    const void *polled;
    uint64_t polledValue;
    uintptr_t pollCall;
    unsigned polls;
} ThreadState;

/* An atomic or volatile read, which may have been of a flag. */
typedef struct {
    const void *address;
    int rank;
    uintptr_t call;
    uint32_t time;
    uint64_t serial; /* of the latest release by then */
} FlagRead;

/* It is cleared as a block starts. */
typedef struct {
    uint32_t now, barrier, fenced[SCOPE_DEVICE + 1]; /* times */
    Scope widestFence;
    uint64_t acquired, acquiredByAny; /* by all the threads, and by some */
    bool anyPartMet;                  /* some lanes have met without the rest of their wave */
    bool hasWrittenVolatile;          /* outside shared memory */
    int spinners;
    unsigned gridMeetings, flagsRead;
    uint64_t threadsInUse[AMBI_MAX_BLOCK_THREADS / 64];
    uint32_t wavesMet[MAX_WAVES]; /* the time at which all of each wave last synchronised */
    FlagRead flags[FLAGS_READ];
    uintptr_t barrierCall; /* where the first thread waits, or 0 */
    int barrierRank;
    uintptr_t absentShuffle; /* a call that has read a lane which took no part, or 0 */
    int absentRank;
} BlockState;

typedef struct {
    uint32_t first, count;
} Actors;

typedef struct {
    Task *task;    /* NULL for the host */
    bool isDevice; /* a kernel or a copy, and so neither the host nor a host function */
    bool isKernel; /* one that was compiled for the checker */
    bool isUnseen; /* any other kernel */
    bool isInStream;
    uint32_t actor;
    int waveShift; /* the logarithm of the wave's size */
    int quickLeft; /* accesses until the next full check; none while something is unsettled, or a thread polls */
    Range arguments, stack, unwatched[2]; /* where accesses need no check; the last three as they were last seen */
    uintptr_t window;                     /* of the latest call that was packed */
    uint32_t windowNumber;
    Actors launch, known[KNOWN_RANGES]; /* this task's, and some that precede it */
    unsigned learnt, accesses;          /* counts */
    BlockState block;
    ThreadState *threads; /* by rank, as is the next */
    uintptr_t *waveCalls; /* where each last waited for its wave */
    Allocation *dynamicShared;
} Context;

extern __thread Context ambiContext QUICK_TO_REACH;
extern __thread uint3 threadIdx QUICK_TO_REACH; /* NOLINT(readability-redundant-declaration) */
extern __thread dim3 blockDim QUICK_TO_REACH;   /* NOLINT(readability-redundant-declaration) */

static inline int ambiRunningRank(void) {
    return (int)(threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z));
}

HOT bool isAmongActors(uint32_t actor, Actors actors) { return actor - actors.first < actors.count; }
HOT bool areInOneWave(unsigned rank, unsigned other) { return (rank ^ other) >> ambiContext.waveShift == 0; }

/* Cleared at its first use in a block. */
ThreadState *ambiThreadState(int rank);
bool ambiHasThreadState(int rank);
/* Gives the context its arrays, if it has none yet. */
void ambiPrepareForBlocks(void);
