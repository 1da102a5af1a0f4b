/* Workspaces on HIP. They avoid hipMallocAsync, whose pool is reported to zero live buffers on ROCm 7.2. Each is a
 * block from hipMalloc, kept for the next call:
 *
 *     LENT --freed in a stream--> IDLE, for that stream at once, and for any other once an event has passed
 *     LENT --freed in a capture--> CAPTURED, for that capture alone --its last graph is destroyed--> RETIRED
 *
 * A retired block may still be in use by a launch, so only hipFree, which waits for the device, may touch it. */
#include "workspace.h"

#include <pthread.h>
#include <stdatomic.h>

enum { BLOCK_GRANULE_BYTES = 1 << 20 };

/* Before HIP 6.2 an executable graph holds no reference to its graph's user objects, so nothing tells when the last
 * use has passed. A captured block then stays until the device is reset. */
#define GRAPHS_HOLD_USER_OBJECTS (HIP_VERSION >= 60200000)

typedef enum { LENT, IDLE, CAPTURED, RETIRED } State;

/* A place in the order of work. A thread's own stream has one handle in all threads. */
typedef struct {
    hipStream_t stream;
    pthread_t thread;
    hipStreamCaptureStatus capturing;
    unsigned long long capture;
    hipGraph_t graph;
} Place;

typedef struct Block {
    struct Block *next;
    void *memory; /* NULL after a reset, until its graphs are gone */
    size_t bytes;
    int device;
    State state;
    Place lastUse;
    hipEvent_t freed;
    atomic_bool isInGraph; /* HIP clears it, from any thread and within any call */
} Block;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Block *blocks;

/* Any thread's capture would otherwise forbid hipMalloc, hipFree and hipEventQuery. */
static hipStreamCaptureMode enter(void) {
    hipStreamCaptureMode mode = hipStreamCaptureModeRelaxed;
    (void)hipThreadExchangeStreamCaptureMode(&mode);
    pthread_mutex_lock(&lock);
    for (Block *block = blocks; block; block = block->next)
        if (block->state == CAPTURED && !block->isInGraph) block->state = RETIRED;
    return mode;
}

static void leave(hipStreamCaptureMode mode) {
    pthread_mutex_unlock(&lock);
    (void)hipThreadExchangeStreamCaptureMode(&mode);
}

static hipError_t findPlace(Place *place, hipStream_t stream) {
    *place = (Place){.stream = stream, .thread = pthread_self()};
    return hipStreamGetCaptureInfo_v2(stream, &place->capturing, &place->capture, &place->graph, NULL, NULL);
}

static bool isDone(const Block *block) { return block->state == IDLE && hipEventQuery(block->freed) == hipSuccess; }
static bool isUnused(const Block *block) { return block->state == IDLE || block->state == RETIRED; }

static bool suits(const Block *block, const Place *place) {
    const Place *last = &block->lastUse;
    const bool isSameStream = last->stream == place->stream && pthread_equal(last->thread, place->thread);
    if (place->capturing == hipStreamCaptureStatusNone) return (block->state == IDLE && isSameStream) || isDone(block);
    return (block->state == CAPTURED && isSameStream && last->capture == place->capture) || isDone(block);
}

static Block *smallestThatSuits(size_t bytes, int device, const Place *place) {
    Block *best = NULL;
    for (Block *block = blocks; block; block = block->next) {
        const bool fits = block->memory && block->device == device && block->bytes >= bytes;
        if (fits && (!best || block->bytes < best->bytes) && suits(block, place)) best = block;
    }
    return best;
}

static void releaseMemory(Block *block) {
    if (!block->memory) return;
    (void)hipFree(block->memory);
    (void)hipEventDestroy(block->freed);
    block->memory = NULL;
}

/* Frees the oldest unused blocks, all but `keptBytes` of them. Returns whether it freed any. */
static bool trim(int device, size_t keptBytes) {
    bool freedAny = false;
    size_t unusedBytes = 0;
    for (Block **link = &blocks; *link;) {
        Block *block = *link;
        const bool isSpare = block->device == device && isUnused(block);
        if (isSpare) unusedBytes += block->bytes;
        if (isSpare && unusedBytes > keptBytes) {
            freedAny = true;
            releaseMemory(block);
        }
        if (block->memory || block->isInGraph) {
            link = &block->next;
        } else {
            *link = block->next;
            free(block);
        }
    }
    return freedAny;
}

static hipError_t addBlock(Block **added, size_t bytes, int device) {
    Block *block = bytes <= SIZE_MAX - BLOCK_GRANULE_BYTES ? calloc(1, sizeof *block) : NULL;
    if (!block) return hipErrorOutOfMemory;
    block->bytes = (bytes + BLOCK_GRANULE_BYTES - 1) / BLOCK_GRANULE_BYTES * BLOCK_GRANULE_BYTES;
    block->device = device;
    trim(device, AMBI_KEPT_WORKSPACE_BYTES);
    hipError_t status = hipMalloc(&block->memory, block->bytes);
    if (status == hipErrorOutOfMemory && trim(device, 0)) {
        (void)hipGetLastError();
        status = hipMalloc(&block->memory, block->bytes);
    }
    if (status == hipSuccess) status = hipEventCreateWithFlags(&block->freed, hipEventDisableTiming);
    if (status != hipSuccess) {
        if (block->memory) (void)hipFree(block->memory);
        free(block);
        return status;
    }
    block->next = blocks;
    *added = blocks = block;
    return hipSuccess;
}

static hipError_t lend(void **pointer, size_t bytes, int device, const Place *place) {
    Block *block = smallestThatSuits(bytes, device, place);
    hipError_t status = hipSuccess;
    if (!block) status = addBlock(&block, bytes, device);
    /* A new stream may have the handle of one that was destroyed with work still to do. */
    else if (place->capturing == hipStreamCaptureStatusNone)
        status = hipStreamWaitEvent(place->stream, block->freed, 0);
    if (status != hipSuccess) return status;
    block->state = LENT;
    *pointer = block->memory;
    return hipSuccess;
}

ambiError_t ambiMallocWorkspace(void **pointer, size_t bytes, ambiStream_t stream) {
    AMBI_REQUIRE(pointer);
    *pointer = NULL;
    int device = 0;
    Place place;
    AMBI_TRY(ambiGetDevice(&device));
    AMBI_TRY(ambiRecord(findPlace(&place, stream), __func__));
    if (bytes == 0) return ambiSuccess;
    const hipStreamCaptureMode mode = enter();
    const hipError_t status = lend(pointer, bytes, device, &place);
    leave(mode);
    return ambiRecord(status, __func__);
}

#if GRAPHS_HOLD_USER_OBJECTS
static void noteGraphsGone(void *block) { ((Block *)block)->isInGraph = false; }

static hipError_t giveToGraph(Block *block, hipGraph_t graph) {
    hipUserObject_t object = NULL;
    const hipError_t status = hipUserObjectCreate(&object, block, noteGraphsGone, 1, hipUserObjectNoDestructorSync);
    return status == hipSuccess ? hipGraphRetainUserObject(graph, object, 1, hipGraphUserObjectMove) : status;
}
#else
static hipError_t giveToGraph(Block *block, hipGraph_t graph) {
    (void)block, (void)graph;
    return hipSuccess;
}
#endif

static hipError_t takeBack(Block *block, hipStream_t stream) {
    Place place;
    const hipError_t status = findPlace(&place, stream);
    if (status != hipSuccess) return status;
    block->lastUse = place;
    if (block->isInGraph) {
        block->state = CAPTURED;
    } else if (place.capturing == hipStreamCaptureStatusActive) {
        block->state = CAPTURED;
        block->isInGraph = true;
        return giveToGraph(block, place.graph);
    } else {
        /* A spoilt capture records nothing, and neither does another device's stream. */
        const bool isMarked = !place.capturing && hipEventRecord(block->freed, stream) == hipSuccess;
        block->state = isMarked ? IDLE : RETIRED;
        if (!isMarked) (void)hipGetLastError();
    }
    return hipSuccess;
}

ambiError_t ambiFreeAsync(void *pointer, ambiStream_t stream) {
    pthread_mutex_lock(&lock);
    Block *block = pointer ? blocks : NULL;
    while (block && block->memory != pointer) block = block->next;
    hipError_t status = hipErrorInvalidValue;
    if (block && block->state == LENT) status = takeBack(block, stream);
    pthread_mutex_unlock(&lock);
    return ambiRecord(block ? status : hipFreeAsync(pointer, stream), __func__);
}

bool ambiTrimWorkspaces(void) {
    int device = 0;
    if (hipGetDevice(&device) != hipSuccess) return false;
    const hipStreamCaptureMode mode = enter();
    const bool freedAny = trim(device, 0);
    leave(mode);
    return freedAny;
}

void ambiDropWorkspaces(void) {
    int device = 0;
    if (hipGetDevice(&device) != hipSuccess) return;
    const hipStreamCaptureMode mode = enter();
    for (Block *block = blocks; block; block = block->next) {
        if (block->device != device) continue;
        releaseMemory(block);
        if (!GRAPHS_HOLD_USER_OBJECTS) block->isInGraph = false;
    }
    trim(device, 0);
    leave(mode);
}

bool ambiGraphsOwnWorkspaces(void) {
    bool ownAny = false;
    pthread_mutex_lock(&lock);
    for (const Block *block = blocks; block; block = block->next) ownAny |= block->isInGraph;
    pthread_mutex_unlock(&lock);
    return GRAPHS_HOLD_USER_OBJECTS && ownAny;
}
