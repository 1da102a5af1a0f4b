/* The memory that the runtime knows of, so that calls can refuse what a GPU would refuse. */
#pragma once

#include "runtime/work.h"

typedef struct {
    char *start;
    size_t bytes;
    ambiMemoryType type;
    int device;
    bool borrowed;        /* the program's own memory, registered */
    ambiMemPool_t pool;   /* or NULL */
    ambiResource *keeper; /* of memory that a graph allocates, which has one address in every launch; or NULL */
} ambiRegion;

/* Fails, recording nothing, with ambiErrorHostMemoryAlreadyRegistered or ambiErrorMemoryAllocation. */
ambiError_t ambiAddRegion(ambiRegion region);
/* The region that holds the address; else one of type ambiMemoryTypeUnregistered. */
ambiRegion ambiFindRegion(const void *address);
/* False if no region starts there. Its pool has the bytes back, and the caller frees the memory. */
bool ambiRemoveRegion(const void *start);
/* But for those that a graph still holds. */
void ambiFreeRegionsOf(int device);
/* Of device memory: pinned and managed memory are the host's. */
size_t ambiAllocatedBytes(int device);
