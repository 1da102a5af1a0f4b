/* The memory calls whose HIP form differs from ambi's, or between HIP 5 and later. */
#include "workspace.h"

ambiError_t ambiMalloc(void **pointer, size_t bytes) {
    hipError_t status = hipMalloc(pointer, bytes);
    if (status == hipErrorOutOfMemory && ambiTrimWorkspaces()) {
        (void)hipGetLastError();
        status = hipMalloc(pointer, bytes);
    }
    return ambiRecord(status, __func__);
}

ambiError_t ambiMallocHost(void **pointer, size_t bytes) {
    return ambiRecord(hipHostMalloc(pointer, bytes, hipHostMallocDefault), __func__);
}

/* CUDA's pinned memory is always coherent. HIP's is so with no flags, but not if it is portable or write-combined. */
ambiError_t ambiHostAlloc(void **pointer, size_t bytes, unsigned flags) {
    if (flags != hipHostMallocDefault && !(flags & hipHostMallocNonCoherent)) flags |= hipHostMallocCoherent;
    return ambiRecord(hipHostMalloc(pointer, bytes, flags), __func__);
}

static ambiMemoryType typeOf(const hipPointerAttribute_t *own) {
#if HIP_VERSION_MAJOR >= 6
    const hipMemoryType type = own->type;
    if (type == hipMemoryTypeUnregistered) return ambiMemoryTypeUnregistered;
#else
    const hipMemoryType type = own->memoryType;
#endif
    if (own->isManaged) return ambiMemoryTypeManaged;
    return type == hipMemoryTypeHost ? ambiMemoryTypeHost : ambiMemoryTypeDevice;
}

ambiError_t ambiPointerGetAttributes(ambiPointerAttributes *attributes, const void *pointer) {
    AMBI_REQUIRE(attributes);
    hipPointerAttribute_t own;
    const hipError_t status = hipPointerGetAttributes(&own, pointer);
    if (status == hipErrorInvalidValue) { /* how HIP 5 says that the memory is plain */
        (void)hipGetLastError();
        enum { NO_DEVICE = -2 }; /* as CUDA reports it */
        *attributes = (ambiPointerAttributes){ambiMemoryTypeUnregistered, NO_DEVICE, NULL, (void *)pointer};
        return ambiSuccess;
    }
    AMBI_TRY(ambiRecord(status, __func__));
    *attributes = (ambiPointerAttributes){typeOf(&own), own.device, own.devicePointer, own.hostPointer};
    return ambiSuccess;
}
