/* Stand between ambi::mpi and what it calls, to watch those calls or to make them fail. */
#pragma once

#include "worker.h"

typedef struct {
    /* Set by a test. */
    bool dropsData;        /* large transfers succeed at once, and move nothing */
    const char *backend;   /* to pretend to be built for, if not NULL */
    bool gpuAware;         /* what MPI then says */
    int failingAllocation; /* counted from 1 */
    int failingGemm;       /* likewise */
    void (*beforeGemm)(void);

    /* Seen. Only MPI calls on device or pinned memory count. */
    int allocations, gemms, deviceCalls, pinnedCalls;
    size_t allocatedBytes, movedBytes, largestChunk;
    const char *movedUpTo; /* the end of the latest chunk */
} Spies;

extern Spies spies;
