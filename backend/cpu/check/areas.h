/* The memory that the checker watches. Allocations and shared arrays lie far apart in one reserved range, and an
 * address is not used again until that range is spent, so an overrun or a stale pointer lands on no other. */
#pragma once

#include <stdbool.h>

#include "places.h"

/* One access to some of a word's four bytes. */
typedef struct __attribute__((packed, aligned(4))) {
    uint32_t actor; /* 0 for none; see tasks.h */
    uint64_t thread : 10, bytes : 4, kind : 2, code : CODE_BITS, time : 22;
} Access;

typedef enum { READ, WRITE, ATOMIC_READ, ATOMIC_WRITE } AccessKind;

/* A word's last plain write, and two other accesses since. */
typedef struct {
    Access slots[3];
} Cell;

typedef enum { AREA_DEVICE, AREA_PINNED, AREA_MANAGED, AREA_SHARED, AREA_VARIABLES } AreaKind;

typedef struct Area {
    char *start;
    size_t bytes; /* 0 once it is freed */
    Cell *cells;
    uint8_t *written; /* for each word, a bit for each byte; NULL where unseen code may write */
    AreaKind kind;
    int device;
    uint32_t owner; /* the block for which a shared array's `written` holds */
    bool isAllWritten;
    size_t room; /* its size when it was made */
    const char *name;
    Trace origin;
    struct Area *nextOfThread;
} Area;

typedef struct {
    uintptr_t start;
    size_t bytes;
} Range;

static inline bool isWithin(const void *address, Range range) { return (uintptr_t)address - range.start < range.bytes; }

enum { ARENA_BITS = 40, SLOT_BITS = 20 };
extern char *ambiArena;
extern Area **ambiAreaSlots;

/* The area that an address is in or nearest to, or NULL if it is outside the arena. */
static inline Area *ambiAreaNear(const void *address) {
    const uintptr_t offset = (uintptr_t)address - (uintptr_t)ambiArena;
    return offset >> ARENA_BITS || !ambiArena ? NULL : ambiAreaSlots[offset >> SLOT_BITS];
}

/* NULL if there is no room. */
Area *ambiCreateArea(size_t bytes, AreaKind kind, int device, const char *name);
/* The writable part of the program's image that holds the address, where __device__ variables are; or NULL.
 * `known` becomes the segment of an image, or this thread's own variables, that holds it; or empty. */
Area *ambiVariablesAt(const void *address, Range *known);
/* Those that ambiCheckedShared made for the calling thread. */
void ambiReleaseSharedAreas(void);
/* Pages of zeros that cost nothing until they are used. */
void *ambiReserve(size_t bytes);
/* Such as "400 bytes of device memory allocated at a.cu:20". */
void ambiDescribeArea(char *text, size_t room, const Area *area);
