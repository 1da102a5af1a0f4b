/* All the memory that kernels may reach. An address on the emulated device is the host's own. */
#pragma once

#include "wave.h"

typedef enum {
    MEMORY_OF_PROGRAM, /* what the program allocated or registered, which a reset of its device takes away */
    MEMORY_OF_MODULE,  /* code and __device__ variables */
    MEMORY_OF_RUNTIME, /* arguments, the hostcall buffer, the heap and managed variables */
} Owner;

typedef struct {
    Extent extent;
    Owner owner;
    int device;
    uint64_t serial; /* which tells it from a later one at the same address */
} Allocation;

/* Replaces any that it overlaps: their memory has evidently been freed. */
void addAllocation(const void *start, size_t bytes, Owner owner, int device);
/* Unless it has been replaced. */
void removeAllocation(Allocation allocation);
void removeAllocationsOf(int device);

/* Grows whenever one is removed, so that a copy of an extent can be told to be stale. */
extern _Atomic uint64_t allocationsRemoved;

/* The one that holds the address, or one of no bytes. */
Allocation allocationAt(uintptr_t address);
static inline Extent findAllocation(uintptr_t address) { return allocationAt(address).extent; }

/* Zeroed memory of the runtime's, which kernels may reach until it is released. NULL if there is none. */
void *allocateForKernels(size_t bytes, size_t alignment);
void releaseForKernels(void *start);

/* Words for an access that is not within one allocation, such as "4 bytes past the end of ...". */
char *describeStray(uintptr_t address);
