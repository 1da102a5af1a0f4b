/* Allocation. Every kind of memory is the host's own, aligned as a GPU's is. */
#include "allocation.h"

#include <unistd.h>

#include "graph/capture.h"
#include "memory_pools.h"
#include "regions.h"
#include "runtime/checker.h"
#include "runtime/device.h"
#include "runtime/queue.h"
#include "scheduler/fault.h"

enum { ALIGNMENT = 256, PITCH_ALIGNMENT = 512 };

ambiError_t ambiMemGetInfo(size_t *freeBytes, size_t *totalBytes) {
    AMBI_TRY(ambiCheckDevice(__func__, ambiCurrentDevice()));
    const size_t total = ambiDeviceMemoryBytes(), used = ambiAllocatedBytes(ambiCurrentDevice());
    if (freeBytes) *freeBytes = used < total ? total - used : 0;
    if (totalBytes) *totalBytes = total;
    return ambiSuccess;
}

static void *obtain(size_t bytes, ambiMemoryType type, ambiMemPool_t pool) {
    void *start = NULL;
    if (ambiCheckAllocate) return ambiCheckAllocate(bytes, type, pool ? -1 : ambiCurrentDevice());
    if (posix_memalign(&start, ALIGNMENT, bytes) != 0) return NULL;
    ambiPreferHugePages(start, bytes);
    return start;
}

static ambiError_t allocateIn(ambiMemPool_t pool, const char *call, void **pointer, size_t bytes, ambiMemoryType type) {
    if (!pointer) return ambiFail(ambiErrorInvalidValue, "%s: pointer is NULL", call);
    size_t available = 0;
    AMBI_TRY(ambiMemGetInfo(&available, NULL));
    if (type != ambiMemoryTypeDevice) available = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    const ambiRegion region = {.start = bytes > 0 && bytes <= available ? obtain(bytes, type, pool) : NULL,
                               .bytes = bytes,
                               .type = type,
                               .device = ambiCurrentDevice(),
                               .pool = pool};
    if (bytes > 0 && (!region.start || ambiAddRegion(region) != ambiSuccess)) {
        ambiFreeMemory(region.start);
        return ambiFail(ambiErrorMemoryAllocation, "%s: out of memory: %zu bytes asked for, %zu free", call, bytes,
                        available);
    }
    *pointer = region.start;
    return ambiSuccess;
}

static ambiError_t allocate(const char *call, void **pointer, size_t bytes, ambiMemoryType type) {
    return allocateIn(NULL, call, pointer, bytes, type);
}

static ambiError_t checkFlags(const char *call, unsigned flags, unsigned known) {
    return flags & ~known ? ambiFail(ambiErrorInvalidValue, "%s: unknown flags %#x", call, flags) : ambiSuccess;
}

ambiError_t ambiMalloc(void **pointer, size_t bytes) {
    return allocate(__func__, pointer, bytes, ambiMemoryTypeDevice);
}
ambiError_t ambiMallocHost(void **pointer, size_t bytes) {
    return allocate(__func__, pointer, bytes, ambiMemoryTypeHost);
}

ambiError_t ambiHostAlloc(void **pointer, size_t bytes, unsigned flags) {
    AMBI_TRY(checkFlags(__func__, flags, ambiHostAllocPortable | ambiHostAllocMapped | ambiHostAllocWriteCombined));
    return allocate(__func__, pointer, bytes, ambiMemoryTypeHost);
}

ambiError_t ambiMallocManaged(void **pointer, size_t bytes, unsigned flags) {
    if (flags != ambiMemAttachGlobal && flags != ambiMemAttachHost)
        return ambiFail(ambiErrorInvalidValue, "%s: flags must be ambiMemAttachGlobal or ambiMemAttachHost", __func__);
    return allocate(__func__, pointer, bytes, ambiMemoryTypeManaged);
}

static void doNothing(void *data, ambiPlace place) { (void)data, (void)place; }

static ambiError_t allocateInOrder(const char *call, void **pointer, size_t bytes, ambiMemPool_t pool,
                                   ambiStream_t stream) {
    ambiStreamState state;
    AMBI_TRY(ambiInspectQueue(call, stream, &state));
    AMBI_TRY(ambiTakeFromPool(call, pool, bytes));
    const ambiError_t status = allocateIn(pool, call, pointer, bytes, ambiMemoryTypeDevice);
    if (status != ambiSuccess) ambiReturnToPool(pool, bytes);
    if (status != ambiSuccess || !ambiIsCaptured(stream)) return status;
    return ambiEnqueue(call, stream, (ambiWork){ambiGraphNodeTypeEmpty, doNothing, pointer, 0, *pointer}, NULL);
}

ambiError_t ambiMallocAsync(void **pointer, size_t bytes, ambiStream_t stream) {
    ambiMemPool_t pool = NULL;
    AMBI_TRY(ambiDeviceGetMemPool(&pool, ambiCurrentDevice()));
    return allocateInOrder(__func__, pointer, bytes, pool, stream);
}

ambiError_t ambiMallocFromPoolAsync(void **pointer, size_t bytes, ambiMemPool_t pool, ambiStream_t stream) {
    return allocateInOrder(__func__, pointer, bytes, pool, stream);
}

ambiError_t ambiMallocWorkspace(void **pointer, size_t bytes, ambiStream_t stream) {
    return ambiMallocAsync(pointer, bytes, stream);
}

/* Saturates, so that a size that overflows is refused as too large. */
static size_t multiply(size_t a, size_t b) {
    size_t product;
    return __builtin_mul_overflow(a, b, &product) ? SIZE_MAX : product;
}

ambiError_t ambiMallocPitch(void **pointer, size_t *pitch, size_t width, size_t height) {
    AMBI_REQUIRE(pitch);
    const size_t padded = multiply(width / PITCH_ALIGNMENT + (width % PITCH_ALIGNMENT != 0), PITCH_ALIGNMENT);
    AMBI_TRY(allocate(__func__, pointer, multiply(padded, height), ambiMemoryTypeDevice));
    *pitch = padded;
    return ambiSuccess;
}

ambiError_t ambiMalloc3D(ambiPitchedPtr *pitched, ambiExtent extent) {
    AMBI_REQUIRE(pitched);
    ambiPitchedPtr made = {.xsize = extent.width, .ysize = extent.height};
    AMBI_TRY(ambiMallocPitch(&made.ptr, &made.pitch, extent.width, multiply(extent.height, extent.depth)));
    *pitched = made;
    return ambiSuccess;
}

static ambiError_t checkAllocation(const char *call, const void *pointer, bool pinned) {
    const ambiRegion region = ambiFindRegion(pointer);
    if (region.start == pointer && !region.borrowed && (region.type == ambiMemoryTypeHost) == pinned)
        return ambiSuccess;
    return ambiFail(ambiErrorInvalidValue, "%s: %p is not the start of a live %s allocation", call, pointer,
                    pinned ? "pinned" : "device or managed");
}

/* False if a graph holds the memory, or another thread was first. */
static bool forget(void *pointer) {
    const ambiRegion region = ambiAdjustRegion(pointer, 0, true);
    if (region.holders > 0 || !ambiRemoveRegion(pointer)) return false;
    if (region.pool) ambiReturnToPool(region.pool, region.bytes);
    return true;
}

void ambiHoldAllocation(void *pointer) { ambiAdjustRegion(pointer, 1, false); }

void ambiDropAllocation(void *pointer) {
    const ambiRegion region = ambiAdjustRegion(pointer, -1, false);
    if (!region.freed || region.holders > 0) return;
    ambiAwaitAllStreams();
    if (forget(pointer)) ambiFreeMemory(pointer);
}

static ambiError_t release(const char *call, void *pointer, bool pinned) {
    if (!pointer) return ambiSuccess;
    AMBI_TRY(checkAllocation(call, pointer, pinned));
    ambiAwaitAllStreams();
    if (forget(pointer)) ambiFreeMemory(pointer);
    return ambiReportFault(call);
}

ambiError_t ambiFree(void *pointer) { return release(__func__, pointer, false); }
ambiError_t ambiFreeHost(void *pointer) { return release(__func__, pointer, true); }

static void freeInOrder(void *pointer, ambiPlace place) {
    (void)place;
    ambiFreeMemory(*(void **)pointer);
}

ambiError_t ambiFreeAsync(void *pointer, ambiStream_t stream) {
    if (!pointer) return ambiSuccess;
    AMBI_TRY(checkAllocation(__func__, pointer, false));
    ambiStreamState state;
    AMBI_TRY(ambiInspectQueue(__func__, stream, &state));
    if (ambiIsCaptured(stream) && ambiFindRegion(pointer).holders == 0)
        return ambiFail(ambiErrorInvalidValue, "%s: a capture may free only what a graph allocates", __func__);
    if (!forget(pointer)) return ambiSuccess; /* first, since the address may be handed out again once it is freed */
    const ambiWork work = {ambiGraphNodeTypeEmpty, freeInOrder, &pointer, sizeof pointer, NULL};
    const ambiError_t status = ambiEnqueue(__func__, stream, work, NULL);
    if (status != ambiSuccess) {
        ambiAwaitAllStreams();
        ambiFreeMemory(pointer);
    }
    return status;
}

ambiError_t ambiHostRegister(void *pointer, size_t bytes, unsigned flags) {
    AMBI_REQUIRE(pointer);
    AMBI_TRY(checkFlags(__func__, flags, ambiHostRegisterPortable | ambiHostRegisterMapped));
    if (bytes == 0) return ambiFail(ambiErrorInvalidValue, "%s: bytes is 0", __func__);
    return ambiRecord(ambiAddRegion((ambiRegion){.start = pointer,
                                                 .bytes = bytes,
                                                 .type = ambiMemoryTypeHost,
                                                 .device = ambiCurrentDevice(),
                                                 .borrowed = true}),
                      __func__);
}

ambiError_t ambiHostUnregister(void *pointer) {
    ambiAwaitAllStreams();
    if (ambiFindRegion(pointer).borrowed && ambiRemoveRegion(pointer)) return ambiSuccess;
    return ambiRecordFailure(ambiErrorHostMemoryNotRegistered, __func__);
}

ambiError_t ambiHostGetDevicePointer(void **devicePointer, void *hostPointer, unsigned flags) {
    AMBI_REQUIRE(devicePointer);
    AMBI_TRY(checkFlags(__func__, flags, 0));
    if (ambiFindRegion(hostPointer).type != ambiMemoryTypeHost)
        return ambiFail(ambiErrorInvalidValue, "%s: %p is neither pinned nor registered", __func__, hostPointer);
    *devicePointer = hostPointer;
    return ambiSuccess;
}

ambiError_t ambiPointerGetAttributes(ambiPointerAttributes *attributes, const void *pointer) {
    AMBI_REQUIRE(attributes);
    const ambiRegion region = ambiFindRegion(pointer);
    const ambiMemoryType type = region.type;
    const bool plain = type == ambiMemoryTypeUnregistered;
    *attributes = (ambiPointerAttributes){type, plain ? -2 : region.device, plain ? NULL : (void *)pointer,
                                          type == ambiMemoryTypeDevice ? NULL : (void *)pointer};
    return ambiSuccess;
}

/* Managed memory has nowhere else to be, so a hint about it only needs checking. */
static ambiError_t checkHint(const char *call, const void *pointer, size_t bytes, int device) {
    const ambiRegion region = ambiFindRegion(pointer);
    if (region.type != ambiMemoryTypeManaged || bytes > (size_t)(region.start + region.bytes - (const char *)pointer))
        return ambiFail(ambiErrorInvalidValue, "%s: %zu bytes at %p are not all managed memory", call, bytes, pointer);
    return device == ambiCpuDeviceId ? ambiSuccess : ambiCheckDevice(call, device);
}

ambiError_t ambiMemPrefetchAsync(const void *pointer, size_t bytes, int device, ambiStream_t stream) {
    ambiStreamState state;
    AMBI_TRY(ambiInspectQueue(__func__, stream, &state));
    return checkHint(__func__, pointer, bytes, device);
}

ambiError_t ambiMemAdvise(const void *pointer, size_t bytes, ambiMemoryAdvise advice, int device) {
    if (advice < ambiMemAdviseSetReadMostly || advice > ambiMemAdviseUnsetAccessedBy)
        return ambiFail(ambiErrorInvalidValue, "%s: unknown advice %d", __func__, (int)advice);
    return checkHint(__func__, pointer, bytes, device);
}

ambiError_t ambiStreamAttachMemAsync(ambiStream_t stream, void *pointer, size_t bytes, unsigned flags) {
    ambiStreamState state;
    AMBI_TRY(ambiInspectQueue(__func__, stream, &state));
    AMBI_TRY(checkFlags(__func__, flags, ambiMemAttachGlobal | ambiMemAttachHost | ambiMemAttachSingle));
    return checkHint(__func__, pointer, bytes, ambiCpuDeviceId);
}
