#include "allocations.h"

#include <pthread.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <unistd.h>

#include "memory/heap.h"
#include "tasks.h"

enum {
    CHUNKS = 1 << (ARENA_BITS - CHUNK_BITS),
    CHUNK_BYTES = 1 << CHUNK_BITS,
    /* Starts are staggered, so that they fall in different cache sets. */
    STAGGER_STEPS = 13,
    ALIGNMENT = 256,
    SHARED_ALIGNMENT = 1024,
    LARGEST_ON_HEAP = 1 << 20, /* of a shadow outside the arena's; a larger one is reserved */
};

char *ambiArena;
Allocation **ambiChunkOwners;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static ShadowWord *arenaShadow;
static uint8_t *arenaWritten;
static size_t nextChunk, created;
static _Thread_local Allocation *sharedOfThread;

static void reserveArena(void) {
    const size_t words = (1ULL << ARENA_BITS) / WORD_BYTES;
    arenaShadow = ambiReserve(words * sizeof *arenaShadow);
    arenaWritten = ambiReserve(words);
    ambiChunkOwners = ambiReserve(CHUNKS * sizeof(Allocation *));
    ambiArena = ambiReserve(1ULL << ARENA_BITS);
}

/* The first of that many chunks in which nothing lives, or CHUNKS. */
static size_t findChunks(size_t count) {
    for (size_t run = 0, tried = 0; tried < CHUNKS + count; tried++) {
        if (nextChunk == CHUNKS) nextChunk = run = 0;
        const Allocation *owner = ambiChunkOwners[nextChunk++];
        run = owner && (owner->bytes || owner->kind == SHARED_MEMORY) ? 0 : run + 1;
        if (run == count) return nextChunk - count;
    }
    return CHUNKS;
}

/* It has half a chunk before it, and at least its own size after. */
static bool place(Allocation *allocation) {
    const size_t count = 2 * allocation->bytes / CHUNK_BYTES + 2, first = findChunks(count);
    if (first >= CHUNKS) return false;
    const size_t stagger =
        created++ % STAGGER_STEPS * (allocation->kind == SHARED_MEMORY ? SHARED_ALIGNMENT : ALIGNMENT);
    const size_t offset = first * CHUNK_BYTES + CHUNK_BYTES / 2 + stagger;
    allocation->start = ambiArena + offset;
    allocation->shadow = arenaShadow + offset / WORD_BYTES;
    if (allocation->kind == DEVICE_MEMORY || allocation->kind == SHARED_MEMORY)
        allocation->written = arenaWritten + offset / WORD_BYTES;
    for (size_t i = 0; i < count; i++) ambiChunkOwners[first + i] = allocation;
    return true;
}

static Allocation *describe(size_t bytes, MemoryKind kind, int device) {
    Allocation *allocation = ambiOrStop(malloc(sizeof *allocation));
    *allocation =
        (Allocation){.bytes = bytes, .kind = kind, .device = device, .room = bytes, .madeAfter = ambiLastTicket()};
    if (kind != SHARED_MEMORY && kind != VARIABLES) allocation->origin = ambiTraceHere();
    return allocation;
}

Allocation *ambiCreateAllocation(size_t bytes, MemoryKind kind, int device) {
    if (bytes >> (ARENA_BITS - 2)) return NULL;
    Allocation *allocation = describe(bytes, kind, device);
    pthread_mutex_lock(&lock);
    if (!ambiArena) reserveArena();
    const bool isPlaced = place(allocation);
    pthread_mutex_unlock(&lock);
    if (!isPlaced) {
        free(allocation);
        return NULL;
    }
    ambiPreferHugePages(allocation->start, bytes);
    ambiPreferHugePages(allocation->shadow, bytes / WORD_BYTES * sizeof(ShadowWord));
    return allocation;
}

static size_t shadowBytes(const Allocation *allocation, unsigned partBytes) {
    return (allocation->room + WORD_BYTES) / partBytes * sizeof(ShadowWord);
}

static ShadowWord *createShadow(size_t bytes) {
    return bytes > LARGEST_ON_HEAP ? ambiReserve(bytes) : ambiOrStop(calloc(1, bytes));
}

static void freeShadow(ShadowWord *shadow, size_t bytes) {
    if (shadow && bytes > LARGEST_ON_HEAP) munmap(shadow, bytes);
    else free(shadow);
}

Allocation *ambiWatchRange(Range range, MemoryKind kind) {
    const size_t before = range.start % WORD_BYTES;
    Allocation *allocation = describe(before + range.bytes, kind, AMBI_ANY_DEVICE);
    allocation->start = (char *)(range.start - before); /* NOLINT(performance-no-int-to-ptr) */
    allocation->shadow = createShadow(shadowBytes(allocation, WORD_BYTES));
    return allocation;
}

ShadowWord *ambiSplitShadow(Allocation *allocation, unsigned partBytes) {
    ShadowWord *_Atomic *shadow = partBytes == 1 ? &allocation->byteShadow : &allocation->halfShadow;
    if (*shadow) return *shadow;
    pthread_mutex_lock(&lock);
    if (!*shadow) *shadow = createShadow(shadowBytes(allocation, partBytes));
    pthread_mutex_unlock(&lock);
    return *shadow;
}

/* No other allocation shares these pages. */
static void forgetPages(void *start, size_t bytes) {
    const size_t before = (uintptr_t)start % (size_t)sysconf(_SC_PAGESIZE);
    if (start) madvise((char *)start - before, before + bytes, MADV_DONTNEED);
}

void ambiReleaseAllocation(Allocation *allocation) {
    allocation->bytes = 0;
    if (allocation->kind == REGISTERED_MEMORY) {
        freeShadow(allocation->shadow, shadowBytes(allocation, WORD_BYTES));
    } else {
        forgetPages(allocation->start, allocation->room);
        forgetPages(allocation->shadow, shadowBytes(allocation, WORD_BYTES));
        forgetPages(allocation->written, allocation->room / WORD_BYTES + 1);
    }
    freeShadow(atomic_exchange(&allocation->halfShadow, NULL), shadowBytes(allocation, 2));
    freeShadow(atomic_exchange(&allocation->byteShadow, NULL), shadowBytes(allocation, 1));
}

Allocation *ambiCreateSharedArray(const char *name, size_t bytes) {
    Allocation *array = ambiOrStop(ambiCreateAllocation(bytes, SHARED_MEMORY, AMBI_ANY_DEVICE));
    array->name = name;
    array->next = sharedOfThread;
    return sharedOfThread = array;
}

void ambiReleaseSharedArrays(void) {
    for (; sharedOfThread; sharedOfThread = sharedOfThread->next) {
        ambiReleaseAllocation(sharedOfThread);
        sharedOfThread->kind = DEVICE_MEMORY; /* so that its chunks may be taken */
    }
}

void ambiDescribeAllocation(char *text, size_t room, const Allocation *allocation) {
    static const char *const kinds[] = {[DEVICE_MEMORY] = "device memory allocated",
                                        [PINNED_MEMORY] = "pinned memory allocated",
                                        [MANAGED_MEMORY] = "managed memory allocated",
                                        [REGISTERED_MEMORY] = "memory registered"};
    const Place origin = ambiPlaceOfTrace(&allocation->origin);
    if (allocation->kind == VARIABLES) snprintf(text, room, "the program's variables");
    else if (allocation->kind == SHARED_MEMORY)
        snprintf(text, room, "%s, %zu bytes of shared memory", allocation->name, allocation->bytes);
    else
        snprintf(text, room, "%zu bytes of %s at %s:%d", allocation->room, kinds[allocation->kind], origin.file,
                 origin.line);
}
