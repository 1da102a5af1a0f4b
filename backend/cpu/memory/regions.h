/* The memory that the runtime knows of, so that calls can refuse what a GPU would refuse. */
#pragma once

#include <stdbool.h>

#include <ambi/runtime.h>

typedef struct {
    char *start;
    size_t bytes;
    ambiMemoryType type;
    int device;
    bool borrowed;      /* the program's own memory, registered */
    ambiMemPool_t pool; /* or NULL */
    int holders;        /* graphs that allocate it on each launch, which keep it at one address */
    bool freed;         /* by the program, while a graph held it */
} ambiRegion;

/* Fails, recording nothing, with ambiErrorHostMemoryAlreadyRegistered or ambiErrorMemoryAllocation. */
ambiError_t ambiAddRegion(ambiRegion region);
/* The region that holds the address; else one of type ambiMemoryTypeUnregistered. */
ambiRegion ambiFindRegion(const void *address);
/* False if no region starts there. The caller frees the memory. */
bool ambiRemoveRegion(const void *start);
/* Changes the region that starts there, and returns it as it then is. */
ambiRegion ambiAdjustRegion(const void *start, int moreHolders, bool freed);
void ambiFreeRegionsOf(int device);
/* Of device memory: pinned and managed memory are the host's. */
size_t ambiAllocatedBytes(int device);
/* Frees the memory of a region that has been removed. */
void ambiFreeMemory(void *start);

/* A hint for the whole huge pages within a large range, which spares kernels misses in the TLB. */
void ambiPreferHugePages(void *start, size_t bytes);
