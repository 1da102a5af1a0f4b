/* Allocation. Every kind of memory is the host's own, aligned as a GPU's is. */
#include <unistd.h>

#include "graph/capture.h"
#include "heap.h"
#include "memory_pools.h"
#include "regions.h"
#include "runtime/devices.h"
#include "runtime/enqueue.h"
#include "runtime/observer.h"
#include "runtime/queue.h"
#include "scheduler/fault.h"
#include "sharing.h"
#include "variables.h"

enum { PITCH_ALIGNMENT = 512 };

ambiError_t ambiMemGetInfo(size_t *freeBytes, size_t *totalBytes) {
    AMBI_TRY(ambiCheckDevice(__func__, ambiCurrentDevice()));
    const size_t total = ambiDeviceMemoryBytes(), used = ambiAllocatedBytes(ambiCurrentDevice());
    if (freeBytes) *freeBytes = used < total ? total - used : 0;
    if (totalBytes) *totalBytes = total;
    return ambiSuccess;
}

/* The region comes with its size, its type and any pool or keeper. */
static ambiError_t allocateRegion(const char *call, void **pointer, ambiRegion region) {
    if (!pointer) return ambiFail(ambiErrorInvalidValue, "%s: pointer is NULL", call);
    AMBI_TRY(ambiReportFault(call));
    size_t available = 0;
    AMBI_TRY(ambiMemGetInfo(&available, NULL));
    if (region.type != ambiMemoryTypeDevice)
        available = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    region.device = ambiCurrentDevice();
    if (region.bytes > 0 && region.bytes <= available)
        region.start = ambiHeapAllocate(region.bytes, region.type, region.pool ? AMBI_ANY_DEVICE : region.device);
    if (region.bytes > 0 && (!region.start || ambiAddRegion(region) != ambiSuccess)) {
        if (region.start) ambiHeapFree(region.start, region.bytes);
        return ambiFail(ambiErrorMemoryAllocation, "%s: out of memory: %zu bytes asked for, %zu free", call,
                        region.bytes, available);
    }
    *pointer = region.start;
    return ambiSuccess;
}

static ambiError_t allocate(const char *call, void **pointer, size_t bytes, ambiMemoryType type) {
    AMBI_TRY(ambiRefuseUnsafeCall(call));
    return allocateRegion(call, pointer, (ambiRegion){.bytes = bytes, .type = type});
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

/* A graph that allocates gives the same address in each launch. So the memory lasts until the program has freed it, and
 * no graph or task holds it. */
typedef struct {
    ambiResource resource;
    void *start;
    size_t bytes;
    atomic_flag isFreed; /* by the program, which may do so after each launch */
} GraphAllocation;

static void releaseGraphAllocation(ambiResource *resource) {
    GraphAllocation *allocation = (GraphAllocation *)resource;
    if (ambiRemoveRegion(allocation->start)) ambiHeapFree(allocation->start, allocation->bytes);
    free(allocation);
}

static void dropProgramsHold(ambiResource *keeper) {
    if (!atomic_flag_test_and_set(&((GraphAllocation *)keeper)->isFreed)) ambiDrop(keeper);
}

static ambiError_t enqueueHold(const char *call, ambiStream_t stream, ambiGraphNodeType type, ambiResource *keeper) {
    return ambiEnqueue(call, stream, (ambiWork){type, .held = keeper}, NULL);
}

static ambiError_t allocateFromPool(const char *call, void **pointer, ambiRegion region) {
    AMBI_TRY(ambiTakeFromPool(call, region.pool, region.bytes));
    const ambiError_t status = allocateRegion(call, pointer, region);
    if (status != ambiSuccess) ambiReturnToPool(region.pool, region.bytes);
    return status;
}

static ambiError_t allocateInGraph(const char *call, void **pointer, ambiRegion region, ambiStream_t stream) {
    AMBI_TRY(ambiPoolOfGraphs(call, &region.pool, ambiCurrentDevice()));
    GraphAllocation *allocation = malloc(sizeof *allocation);
    if (!allocation) return ambiRecordFailure(ambiErrorMemoryAllocation, call);
    *allocation = (GraphAllocation){{1, releaseGraphAllocation}, NULL, region.bytes, ATOMIC_FLAG_INIT};
    region.keeper = &allocation->resource;
    ambiError_t status = allocateFromPool(call, pointer, region);
    if (status == ambiSuccess) {
        allocation->start = *pointer;
        status = enqueueHold(call, stream, ambiGraphNodeTypeMemAlloc, region.keeper);
    }
    if (status != ambiSuccess) releaseGraphAllocation(region.keeper);
    return status; /* NOLINT(clang-analyzer-unix.Malloc): the region holds it */
}

static ambiError_t checkStream(const char *call, ambiStream_t stream) {
    ambiStreamState state;
    return stream == ambiRecordingStream() ? ambiSuccess : ambiInspectQueue(call, stream, &state);
}

static ambiError_t allocateInOrder(const char *call, void **pointer, size_t bytes, ambiMemPool_t pool,
                                   ambiStream_t stream) {
    AMBI_TRY(checkStream(call, stream));
    AMBI_TRY(ambiCheckStreamsCapture(call, stream));
    const ambiRegion region = {.bytes = bytes, .type = ambiMemoryTypeDevice, .pool = pool};
    if (bytes > 0 && ambiIsCaptured(stream)) return allocateInGraph(call, pointer, region, stream);
    return allocateFromPool(call, pointer, region);
}

ambiError_t ambiMallocFromPoolAsync(void **pointer, size_t bytes, ambiMemPool_t pool, ambiStream_t stream) {
    AMBI_TRY(ambiCheckStreamsCapture(__func__, stream));
    if (!ambiIsCaptured(stream)) AMBI_TRY(ambiRefuseUnsafeCall(__func__));
    return allocateInOrder(__func__, pointer, bytes, pool, stream);
}

ambiError_t ambiMallocAsync(void **pointer, size_t bytes, ambiStream_t stream) {
    ambiMemPool_t pool = NULL;
    AMBI_TRY(ambiDeviceGetMemPool(&pool, ambiCurrentDevice()));
    return ambiMallocFromPoolAsync(pointer, bytes, pool, stream);
}

/* Another stream's capture does not forbid it. */
ambiError_t ambiMallocWorkspace(void **pointer, size_t bytes, ambiStream_t stream) {
    ambiMemPool_t pool = NULL;
    AMBI_TRY(ambiDeviceGetMemPool(&pool, ambiCurrentDevice()));
    return allocateInOrder(__func__, pointer, bytes, pool, stream);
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

static ambiError_t release(const char *call, void *pointer, bool pinned) {
    AMBI_TRY(ambiRefuseUnsafeCall(call));
    if (!pointer) return ambiSuccess;
    if (!pinned && ambiIsImportFromPool(pointer)) {
        ambiCpuRemoveMapping(pointer);
        return ambiReportFault(call);
    }
    AMBI_TRY(checkAllocation(call, pointer, pinned));
    const ambiRegion region = ambiFindRegion(pointer);
    ambiAwaitAllDevices(); /* a peer may be using it */
    if (region.keeper) dropProgramsHold(region.keeper);
    else if (ambiRemoveRegion(pointer)) ambiHeapFree(pointer, region.bytes); /* unless another thread was first */
    return ambiReportFault(call);
}

ambiError_t ambiFree(void *pointer) { return release(__func__, pointer, false); }
ambiError_t ambiFreeHost(void *pointer) { return release(__func__, pointer, true); }

static void freeInOrder(void *data, ambiPlace place) {
    (void)place;
    const ambiRegion *region = data;
    ambiHeapFree(region->start, region->bytes);
}

ambiError_t ambiFreeAsync(void *pointer, ambiStream_t stream) {
    if (!pointer) return ambiSuccess;
    if (ambiIsImportFromPool(pointer) && !ambiIsCaptured(stream)) return release(__func__, pointer, false);
    AMBI_TRY(checkAllocation(__func__, pointer, false));
    AMBI_TRY(checkStream(__func__, stream));
    const ambiRegion region = ambiFindRegion(pointer);
    if (region.keeper) {
        const ambiError_t status = enqueueHold(__func__, stream, ambiGraphNodeTypeMemFree, region.keeper);
        dropProgramsHold(region.keeper);
        return status;
    }
    if (ambiIsCaptured(stream))
        return ambiFail(ambiErrorInvalidValue, "%s: a capture may free only what a graph allocates", __func__);
    AMBI_TRY(ambiRefuseInCapture(__func__, stream));
    if (!ambiRemoveRegion(pointer))
        return ambiSuccess; /* first, since the address may be handed out again once it is freed */
    const ambiWork work = {ambiGraphNodeTypeMemset, freeInOrder, &region, .bytes = sizeof region};
    const ambiError_t status = ambiEnqueue(__func__, stream, work, NULL);
    if (status != ambiSuccess) {
        ambiAwaitAllDevices();
        ambiHeapFree(pointer, region.bytes);
    }
    return status;
}

static ambiError_t refusePinned(const char *call, const void *pointer) {
    const ambiRegion region = ambiFindRegion(pointer);
    if (region.type == ambiMemoryTypeUnregistered || (region.borrowed && !ambiIsMapping(region))) return ambiSuccess;
    return ambiFail(ambiErrorInvalidValue, "%s: the runtime itself allocated %p", call, pointer);
}

ambiError_t ambiHostRegister(void *pointer, size_t bytes, unsigned flags) {
    AMBI_REQUIRE(pointer);
    AMBI_TRY(checkFlags(__func__, flags, ambiHostRegisterPortable | ambiHostRegisterMapped));
    if (bytes == 0) return ambiFail(ambiErrorInvalidValue, "%s: bytes is 0", __func__);
    AMBI_TRY(ambiRefuseUnsafeCall(__func__));
    AMBI_TRY(refusePinned(__func__, pointer));
    const ambiRegion region = {pointer, bytes, ambiMemoryTypeHost, ambiCurrentDevice(), .borrowed = true};
    AMBI_TRY(ambiRecord(ambiAddRegion(region), __func__));
    AMBI_TELL(ambiRuntimeChecker, registered(pointer, bytes));
    return ambiSuccess;
}

ambiError_t ambiHostUnregister(void *pointer) {
    AMBI_TRY(ambiRefuseUnsafeCall(__func__));
    AMBI_TRY(refusePinned(__func__, pointer));
    ambiAwaitAllDevices();
    if (ambiFindRegion(pointer).borrowed && ambiRemoveRegion(pointer)) return ambiSuccess;
    if (!pointer || ambiFindRegion(pointer).borrowed)
        return ambiFail(ambiErrorInvalidValue, "%s: %p is not the start of registered memory", __func__, pointer);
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
    ambiRegion region = ambiFindRegion(pointer);
    const ambiVariablePart variable = ambiFindVariable(pointer, 0);
    if (variable.start)
        region = (ambiRegion){.type = variable.isManaged ? ambiMemoryTypeManaged : ambiMemoryTypeDevice};
    const ambiMemoryType type = region.type;
    enum { NO_DEVICE = -2 }; /* as CUDA has it */
    const bool plain = type == ambiMemoryTypeUnregistered;
    *attributes = (ambiPointerAttributes){type, plain ? NO_DEVICE : region.device, plain ? NULL : (void *)pointer,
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
    AMBI_TRY(ambiRefuseInCapture(__func__, stream));
    AMBI_TRY(ambiRefuseUnsafeCall(__func__));
    AMBI_TRY(checkFlags(__func__, flags, ambiMemAttachGlobal | ambiMemAttachHost | ambiMemAttachSingle));
    if (!stream && flags == ambiMemAttachSingle)
        return ambiFail(ambiErrorInvalidValue, "%s: the null stream cannot have memory to itself", __func__);
    if (bytes != 0 && bytes != ambiFindRegion(pointer).bytes)
        return ambiFail(ambiErrorInvalidValue, "%s: bytes must be 0 or the whole allocation's", __func__);
    return checkHint(__func__, pointer, bytes, ambiCpuDeviceId);
}
