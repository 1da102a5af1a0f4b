/* The memory calls whose HIP form differs from ambi's, or between HIP 5 and later. */
#include "backend.h"

ambiError_t ambiMallocHost(void **pointer, size_t bytes) {
    return ambiRecord(hipHostMalloc(pointer, bytes, hipHostMallocDefault), __func__);
}

static ambiMemoryType typeOf(const hipPointerAttribute_t *own) {
#if HIP_VERSION_MAJOR >= 6
    const hipMemoryType type = own->type;
    if (type == hipMemoryTypeUnregistered) return ambiMemoryTypeUnregistered;
#else
    const hipMemoryType type = own->memoryType;
#endif
    return own->isManaged              ? ambiMemoryTypeManaged
           : type == hipMemoryTypeHost ? ambiMemoryTypeHost
                                       : ambiMemoryTypeDevice;
}

ambiError_t ambiPointerGetAttributes(ambiPointerAttributes *attributes, const void *pointer) {
    AMBI_REQUIRE(attributes);
    hipPointerAttribute_t own;
    const hipError_t status = hipPointerGetAttributes(&own, pointer);
    if (status == hipErrorInvalidValue) { /* how HIP 5 says that the memory is plain */
        (void)hipGetLastError();
        *attributes = (ambiPointerAttributes){ambiMemoryTypeUnregistered, -2, NULL, (void *)pointer};
        return ambiSuccess;
    }
    AMBI_TRY(ambiRecord(status, __func__));
    *attributes = (ambiPointerAttributes){typeOf(&own), own.device, own.devicePointer, own.hostPointer};
    return ambiSuccess;
}

ambiError_t ambiMallocWorkspace(void **pointer, size_t bytes, ambiStream_t stream) {
    return ambiRecord(hipMallocAsync(pointer, bytes, stream), __func__);
}
