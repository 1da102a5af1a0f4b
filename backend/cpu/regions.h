/* The memory that the runtime knows of, so that calls can refuse what a GPU would refuse. */
#pragma once

#include <stdbool.h>

#include <ambi/runtime.h>

typedef struct {
    char *start;
    size_t bytes;
    ambiMemoryType type;
    bool borrowed; /* the program's own memory, registered */
} ambiRegion;

/* Fails, recording nothing, with ambiErrorHostMemoryAlreadyRegistered or ambiErrorMemoryAllocation. */
ambiError_t ambiAddRegion(ambiRegion region);
/* The region that holds the address; else one of type ambiMemoryTypeUnregistered. */
ambiRegion ambiFindRegion(const void *address);
/* False if no region starts there. The caller frees the memory. */
bool ambiRemoveRegion(const void *start);
void ambiFreeAllRegions(void);
size_t ambiAllocatedBytes(void);
