/* The memory that the checker watches. Allocations and shared arrays lie far apart in one reserved arena, and an
 * address is not used again until the arena is spent, so an overrun or a stale pointer lands on no other. */
#pragma once

#include "shadow.h"
#include "support.h"

typedef enum { DEVICE_MEMORY, PINNED_MEMORY, MANAGED_MEMORY, SHARED_MEMORY, REGISTERED_MEMORY, VARIABLES } MemoryKind;

typedef struct Allocation {
    char *start;
    size_t bytes; /* 0 once it is freed */
    ShadowWord *shadow;
    uint8_t *written; /* NULL where unseen code may write */
    MemoryKind kind;
    int device;     /* or AMBI_ANY_DEVICE */
    uint32_t owner; /* the block for which a shared array's `written` holds */
    bool isAllWritten;
    size_t room;                                         /* its size when it was made */
    uint64_t madeAfter;                                  /* the last ticket by then */
    ShadowWord *_Atomic halfShadow, *_Atomic byteShadow; /* NULL until a word is split so */
    const char *name;                                    /* of a shared array */
    Trace origin;
    struct Allocation *next; /* among a thread's shared arrays, or among the registered */
} Allocation;

/* The arena is dealt out in chunks. */
enum { ARENA_BITS = 40, CHUNK_BITS = 20 };
extern char *ambiArena __attribute__((visibility("hidden"))); /* which spares each access a load */
extern Allocation **ambiChunkOwners __attribute__((visibility("hidden")));

/* The allocation that an address is in or nearest to, or NULL if it is outside the arena. */
static inline Allocation *ambiAllocationNear(const void *address) {
    const uintptr_t offset = (uintptr_t)address - (uintptr_t)ambiArena;
    return offset >> ARENA_BITS || !ambiArena ? NULL : ambiChunkOwners[offset >> CHUNK_BITS];
}

/* NULL if there is no room. */
Allocation *ambiCreateAllocation(size_t bytes, MemoryKind kind, int device);
/* For memory outside the arena. */
Allocation *ambiWatchRange(Range range, MemoryKind kind);
/* Its record stays, so that a stale pointer can be told. */
void ambiReleaseAllocation(Allocation *allocation);

/* These belong to the calling host thread. */
Allocation *ambiCreateSharedArray(const char *name, size_t bytes);
void ambiReleaseSharedArrays(void);

/* The shadow of its parts of that size, by their offset over the size. */
ShadowWord *ambiSplitShadow(Allocation *allocation, unsigned partBytes);

/* Such as "400 bytes of device memory allocated at a.cu:20". */
void ambiDescribeAllocation(char *text, size_t room, const Allocation *allocation);
