/* The memory that the runtime knows of, so that calls can refuse what a GPU would refuse. */
#pragma once

#include "runtime/work.h"

typedef struct {
    char *start;
    size_t bytes;
    ambiMemoryType type;
    int device;
    bool borrowed;         /* the program's own memory: registered if its type is the host's, and else mapped */
    ambiMemPool_t pool;    /* or NULL */
    ambiResource *keeper;  /* of memory that a graph allocates, which has one address in every launch; or NULL */
    ambiResource *sharing; /* through which another process has it too; dropped with the region; or NULL */
} ambiRegion;

static inline bool ambiIsMapping(ambiRegion region) { return region.borrowed && region.type == ambiMemoryTypeDevice; }

/* Fails, recording nothing, with ambiErrorHostMemoryAlreadyRegistered or ambiErrorMemoryAllocation. */
ambiError_t ambiAddRegion(ambiRegion region);
/* The region that holds the address; else one of type ambiMemoryTypeUnregistered. */
ambiRegion ambiFindRegion(const void *address);
/* The bytes from an address in a region to its end, and on through any mappings that adjoin a mapping. */
size_t ambiRoomAt(const void *address);
/* False if no region starts there. */
bool ambiSetSharing(const void *start, ambiResource *sharing);
/* False if no region starts there. Its pool has the bytes back, and the caller frees the memory. */
bool ambiRemoveRegion(const void *start);
/* But for those that a graph still holds, and for mappings. */
void ambiFreeRegionsOf(int device);
/* Of device memory: pinned and managed memory are the host's. */
size_t ambiAllocatedBytes(int device);
