/* The driver hands a borrowed workspace over to any allocation that needs it, but only once its product has ended. So
 * the preload borrows a small share of what is free, and where it can see the program's allocations, it lets one that
 * fails wait for the device and try again. */
#include "borrowing.h"

#include <time.h>

#include "library.h"

enum { FREE_PER_BORROWED = 4 };
static const size_t leastFreeBytes = (size_t)512 << 20;

/* Asking the driver for the free memory, or being refused some, takes as long as a small product. */
static const double secondsBetweenReadings = 0.1;

static atomic_bool hasBorrowed;

static _Thread_local struct {
    int device;
    size_t freeBytes;
    double expiry; /* in seconds */
} reading;

static size_t recentFreeBytes(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    const double now = (double)time.tv_sec + (double)time.tv_nsec / 1e9;
    int device = 0;
    size_t totalBytes = 0;
    if (ambiGetDevice(&device) != ambiSuccess) return 0;
    if (device != reading.device || now >= reading.expiry) {
        if (ambiMemGetInfo(&reading.freeBytes, &totalBytes) != ambiSuccess) reading.freeBytes = 0;
        reading.device = device;
        reading.expiry = now + secondsBetweenReadings;
    }
    return reading.freeBytes;
}

bool hasRoomToRun(void) { return recentFreeBytes() >= leastFreeBytes; }

bool borrow(void **memory, size_t bytes, ambiStream_t stream) {
    if (bytes > recentFreeBytes() / FREE_PER_BORROWED) return false;
    hasBorrowed = true;
    if (ambiMallocWorkspace(memory, bytes, stream) == ambiSuccess) return true;
    *memory = NULL;
    reading.freeBytes = 0;
    return false;
}

/* The failure is also the last error of the program's runtime, which must forget it. */
static bool waitsForWorkspaces(Status status, Version version) {
    static RealFunction getLastError = {"libcudart", "cudaGetLastError", {NULL}};
    if (status != ambiErrorMemoryAllocation || !hasBorrowed) return false;
    Status (*const clearError)(void) = (Status(*)(void))findReal(&getLastError, version);
    if (!clearError || ambiDeviceSynchronize() != ambiSuccess) return false;
    clearError();
    return true;
}

#define INTERPOSE_ALLOCATION(name, parameters, arguments)                                                              \
    INTERPOSE_VERSIONED(libcudart, name, parameters, arguments) {                                                      \
        const Status status = real_##name(caller.version, UNWRAP arguments);                                           \
        return waitsForWorkspaces(status, caller.version) ? real_##name(caller.version, UNWRAP arguments) : status;    \
    }

/* Each has a twin for per-thread default streams. */
#define INTERPOSE_ASYNC_ALLOCATION(name, parameters, arguments)                                                        \
    INTERPOSE_ALLOCATION(name, parameters, arguments) INTERPOSE_ALLOCATION(name##_ptsz, parameters, arguments)

INTERPOSE_ALLOCATION(cudaMalloc, (void **memory, size_t bytes), (memory, bytes))
INTERPOSE_ALLOCATION(cudaMallocPitch, (void **memory, size_t *pitch, size_t width, size_t height),
                     (memory, pitch, width, height))
INTERPOSE_ASYNC_ALLOCATION(cudaMallocAsync, (void **memory, size_t bytes, void *stream), (memory, bytes, stream))
INTERPOSE_ASYNC_ALLOCATION(cudaMallocFromPoolAsync, (void **memory, size_t bytes, void *pool, void *stream),
                           (memory, bytes, pool, stream))
