/* Allocation. The CPU back end gives the memory, and each block is listed for the interpreter until it is freed. */
#include <string.h>

#include "calls.h"
#include "machine/allocations.h"

/* Takes the status of the call that has just allocated, so that *pointer is read after it. */
static ambiError_t listed(ambiError_t status, void **pointer, size_t bytes) {
    if (status == ambiSuccess) addAllocation(*pointer, bytes, MEMORY_OF_PROGRAM, currentDevice());
    return status;
}

static ambiError_t release(ambiError_t (*function)(void *), void *pointer) {
    const Allocation allocation = allocationAt((uintptr_t)pointer);
    if (allocation.owner != MEMORY_OF_PROGRAM) return ambiErrorInvalidValue;
    AMBI_TRY(function(pointer));
    removeAllocation(allocation);
    return ambiSuccess;
}

/* hipFree takes pinned memory too. */
static ambiError_t freeEither(void *pointer) {
    ambiPointerAttributes attributes;
    AMBI_TRY(ambiPointerGetAttributes(&attributes, pointer));
    return attributes.type == ambiMemoryTypeHost ? ambiFreeHost(pointer) : ambiFree(pointer);
}

static void unlist(void *allocation) {
    removeAllocation(*(Allocation *)allocation);
    g_free(allocation);
}

/* The kernels that are queued before this may still use the memory, and a graph's may for as long as it lasts. */
static ambiError_t freeInOrder(void *pointer, ambiStream_t stream) {
    const Allocation allocation = allocationAt((uintptr_t)pointer);
    ambiStreamCaptureStatus capture;
    AMBI_TRY(ambiStreamIsCapturing(stream, &capture));
    AMBI_TRY(ambiFreeAsync(pointer, stream));
    if (!pointer || capture != ambiStreamCaptureStatusNone) return ambiSuccess;
    return ambiLaunchHostFunc(stream, unlist, g_memdup2(&allocation, sizeof allocation));
}

/* HIP's top three flags choose caching and NUMA placement. */
static ambiError_t allocatePinned(void **pointer, size_t bytes, unsigned flags) {
    return listed(ambiHostAlloc(pointer, bytes, flags & UINT32_MAX >> 3), pointer, bytes);
}

static ambiError_t allocatePitched(void **pointer, size_t *pitch, size_t width, size_t height) {
    AMBI_TRY(ambiMallocPitch(pointer, pitch, width, height));
    return listed(ambiSuccess, pointer, *pitch * height);
}

static ambiError_t allocateVolume(ambiPitchedPtr *pitched, ambiExtent extent) {
    AMBI_TRY(ambiMalloc3D(pitched, extent));
    return listed(ambiSuccess, &pitched->ptr, pitched->pitch * extent.height * extent.depth);
}

typedef struct {
    int type, device;
    void *devicePointer, *hostPointer;
    int isManaged;
    unsigned allocationFlags;
} HipPointerAttributes;

/* HIP 5 fails for plain memory, numbers the other kinds from 0, and calls managed memory the host's. */
static ambiError_t describePointer(HipPointerAttributes *result, void *pointer) {
    ambiPointerAttributes own;
    AMBI_TRY(ambiPointerGetAttributes(&own, pointer));
    const Allocation allocation = allocationAt((uintptr_t)pointer);
    if (allocation.owner == MEMORY_OF_MODULE)
        own = (ambiPointerAttributes){ambiMemoryTypeDevice, allocation.device, pointer, NULL};
    if (allocation.owner == MEMORY_OF_RUNTIME)
        own = (ambiPointerAttributes){ambiMemoryTypeManaged, 0, pointer, pointer};
    if (runtimeMajor() < 6 && own.type == ambiMemoryTypeUnregistered) return ambiErrorInvalidValue;
    const int type = runtimeMajor() < 6 ? own.type == ambiMemoryTypeDevice : (int)own.type;
    const HipPointerAttributes attributes = {
        type, own.device, own.devicePointer, own.hostPointer, own.type == ambiMemoryTypeManaged, 0};
    return ANSWER(result, attributes);
}

static ambiError_t getRange(uintptr_t *start, size_t *bytes, const void *pointer) {
    const Extent extent = findAllocation((uintptr_t)pointer);
    if (extent.bytes == 0) return ERROR_NOT_FOUND;
    if (start) *start = extent.start;
    if (bytes) *bytes = extent.bytes;
    return ambiSuccess;
}

/* HIP's own advice, on coherence, is checked as any other. */
static ambiMemoryAdvise ownAdvice(int advice) {
    enum { COARSE_GRAIN = 100, FINE_GRAIN = 101 };
    return advice == COARSE_GRAIN || advice == FINE_GRAIN ? ambiMemAdviseSetAccessedBy : (ambiMemoryAdvise)advice;
}

HIP_CALL(hipMalloc, (void **pointer, size_t bytes), listed(ambiMalloc(pointer, bytes), pointer, bytes))
HIP_CALL(hipExtMallocWithFlags, (void **pointer, size_t bytes), listed(ambiMalloc(pointer, bytes), pointer, bytes))
HIP_CALL(hipMallocManaged, (void **pointer, size_t bytes, unsigned flags),
         listed(ambiMallocManaged(pointer, bytes, flags), pointer, bytes))
HIP_CALL(hipMallocPitch, (void **pointer, size_t *pitch, size_t width, size_t height),
         allocatePitched(pointer, pitch, width, height))
HIP_CALL(hipMalloc3D, (ambiPitchedPtr * pitched, ambiExtent extent), allocateVolume(pitched, extent))
HIP_CALL(hipFree, (void *pointer), release(freeEither, pointer))
HIP_CALL(hipHostMalloc, (void **pointer, size_t bytes, unsigned flags), allocatePinned(pointer, bytes, flags))
HIP_CALL(hipHostAlloc, (void **pointer, size_t bytes, unsigned flags), allocatePinned(pointer, bytes, flags))
HIP_CALL(hipMallocHost, (void **pointer, size_t bytes), allocatePinned(pointer, bytes, 0))
HIP_CALL(hipHostFree, (void *pointer), release(ambiFreeHost, pointer))
HIP_CALL(hipFreeHost, (void *pointer), release(ambiFreeHost, pointer))
HIP_CALL(hipHostRegister, (void *pointer, size_t bytes, unsigned flags),
         listed(ambiHostRegister(pointer, bytes, flags), &pointer, bytes))
HIP_CALL(hipHostUnregister, (void *pointer), release(ambiHostUnregister, pointer))
HIP_CALL(hipHostGetDevicePointer, (void **device, void *host, unsigned flags),
         ambiHostGetDevicePointer(device, host, flags))
HIP_CALL(hipMemGetInfo, (size_t * freeBytes, size_t *totalBytes), ambiMemGetInfo(freeBytes, totalBytes))
HIP_CALL(hipPointerGetAttributes, (HipPointerAttributes * attributes, void *pointer),
         describePointer(attributes, pointer))
HIP_CALL(hipMemGetAddressRange, (uintptr_t * start, size_t *bytes, const void *pointer),
         getRange(start, bytes, pointer))
HIP_CALL(hipMemPrefetchAsync, (const void *pointer, size_t bytes, int device, ambiStream_t stream),
         ambiMemPrefetchAsync(pointer, bytes, device, ownStream(stream)))
HIP_CALL(hipStreamAttachMemAsync, (ambiStream_t stream, void *pointer, size_t bytes, unsigned flags),
         ambiStreamAttachMemAsync(ownStream(stream), pointer, bytes, flags))
HIP_CALL(hipMemAdvise, (const void *pointer, size_t bytes, int advice, int device),
         ambiMemAdvise(pointer, bytes, ownAdvice(advice), device))

HIP_CALL(hipMallocAsync, (void **pointer, size_t bytes, ambiStream_t stream),
         listed(ambiMallocAsync(pointer, bytes, ownStream(stream)), pointer, bytes))
HIP_CALL(hipMallocFromPoolAsync, (void **pointer, size_t bytes, ambiMemPool_t pool, ambiStream_t stream),
         listed(ambiMallocFromPoolAsync(pointer, bytes, pool, ownStream(stream)), pointer, bytes))
HIP_CALL(hipFreeAsync, (void *pointer, ambiStream_t stream), freeInOrder(pointer, ownStream(stream)))
HIP_CALL(hipDeviceGetDefaultMemPool, (ambiMemPool_t * pool, int device), ambiDeviceGetDefaultMemPool(pool, device))
HIP_CALL(hipDeviceGetMemPool, (ambiMemPool_t * pool, int device), ambiDeviceGetMemPool(pool, device))
HIP_CALL(hipDeviceSetMemPool, (int device, ambiMemPool_t pool), ambiDeviceSetMemPool(device, pool))
HIP_CALL(hipMemPoolCreate, (ambiMemPool_t * pool, const ambiMemPoolProps *properties),
         ambiMemPoolCreate(pool, properties))
HIP_CALL(hipMemPoolDestroy, (ambiMemPool_t pool), ambiMemPoolDestroy(pool))
HIP_CALL(hipMemPoolSetAttribute, (ambiMemPool_t pool, ambiMemPoolAttr attribute, void *value),
         ambiMemPoolSetAttribute(pool, attribute, value))
HIP_CALL(hipMemPoolGetAttribute, (ambiMemPool_t pool, ambiMemPoolAttr attribute, void *value),
         ambiMemPoolGetAttribute(pool, attribute, value))
HIP_CALL(hipMemPoolSetAccess, (ambiMemPool_t pool, const ambiMemAccessDesc *access, size_t count),
         ambiMemPoolSetAccess(pool, access, count))
HIP_CALL(hipMemPoolGetAccess, (ambiMemAccessFlags * flags, ambiMemPool_t pool, ambiMemLocation *location),
         ambiMemPoolGetAccess(flags, pool, location))
HIP_CALL(hipMemPoolTrimTo, (ambiMemPool_t pool, size_t keptBytes), ambiMemPoolTrimTo(pool, keptBytes))
