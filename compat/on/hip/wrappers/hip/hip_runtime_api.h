/* HIP's own host API, with what some versions lack. Calls go through ambi's, which keep an error until it is read. */
#pragma GCC system_header

#ifdef AMBI_ENTERING_HIP
#include_next <hip/hip_runtime_api.h>
#elif !defined(AMBI_WRAPS_HIP_RUNTIME_API)
#define AMBI_WRAPS_HIP_RUNTIME_API

#include <ambi/dialect/host.h>

#include <ambi/dialect/generated/hip_calls.h>

#define hipGetLastError ambiGetLastError
#define hipPeekAtLastError ambiPeekAtLastError
#define hipGetDeviceCount ambiGetDeviceCount
#define hipDeviceGetAttribute ambiDeviceGetAttribute
#define hipDeviceSetLimit ambiDeviceSetLimit
#define hipLaunchHostFunc ambiLaunchHostFunc
#define hipLaunchCooperativeKernel ambiLaunchCooperativeKernel
#define hipDeviceReset ambiDeviceReset
#define hipGraphExecUpdate ambiGraphExecUpdate
#define hipGraphExecDestroy ambiGraphExecDestroy
#define hipMalloc ambiMalloc
#define hipFreeAsync ambiFreeAsync
#define hipHostMalloc ambiHostAlloc
#define hipHostAlloc ambiHostAlloc
#define hipMallocHost ambiMallocHost
#define hipFreeHost ambiFreeHost
#ifndef __HIP_PLATFORM_HCC__
#define __HIP_PLATFORM_HCC__ 1
#endif

#ifdef __cplusplus
extern "C++" {
#define hipGraphInstantiate ambiGraphInstantiate

template <class... P> hipError_t hipFuncGetAttributes(hipFuncAttributes *attributes, void (*kernel)(P...)) {
    return hipFuncGetAttributes(attributes, (const void *)kernel);
}

/* HIP 6 dropped gcnArch and memoryType, and added the other fields. */
#if HIP_VERSION_MAJOR >= 6
struct ambiHipDeviceProp : hipDeviceProp_t {
    int gcnArch;
};
struct ambiHipPointerAttributes : hipPointerAttribute_t {
    hipMemoryType memoryType;
};
#else
#define hipMemoryTypeManaged hipMemoryTypeUnified
#define hipMemoryTypeUnregistered ((hipMemoryType)(hipMemoryTypeUnified + 1))
struct ambiHipDeviceProp : hipDeviceProp_t {
    size_t sharedMemPerBlockOptin, sharedMemPerMultiprocessor;
    int unifiedAddressing, regsPerMultiprocessor;
};
struct ambiHipPointerAttributes : hipPointerAttribute_t {
    hipMemoryType type;
};
#endif

inline hipError_t hipGetDeviceProperties(ambiHipDeviceProp *properties, int device) {
    AMBI_TRY(ambiRecord(hipGetDeviceProperties(static_cast<hipDeviceProp_t *>(properties), device), __func__));
    properties->gcnArch = atoi(properties->gcnArchName + strcspn(properties->gcnArchName, "0123456789"));
    properties->sharedMemPerBlockOptin = properties->sharedMemPerBlock;
    properties->sharedMemPerMultiprocessor = properties->maxSharedMemoryPerMultiProcessor;
    properties->regsPerMultiprocessor = properties->regsPerBlock;
    properties->unifiedAddressing = 1;
    return hipSuccess;
}

inline hipError_t hipPointerGetAttributes(ambiHipPointerAttributes *attributes, const void *pointer) {
    const hipMemoryType types[] = {hipMemoryTypeUnregistered, hipMemoryTypeHost, hipMemoryTypeDevice,
                                   hipMemoryTypeManaged};
    ambiPointerAttributes own;
    AMBI_TRY(ambiPointerGetAttributes(attributes ? &own : nullptr, pointer));
    *attributes = {};
    if (own.type != ambiMemoryTypeUnregistered)
        AMBI_TRY(
            ambiRecord(hipPointerGetAttributes(static_cast<hipPointerAttribute_t *>(attributes), pointer), __func__));
    attributes->type = attributes->memoryType = types[own.type];
    return hipSuccess;
}

#undef hipDeviceProp_t
#define hipDeviceProp_t ambiHipDeviceProp
#define hipPointerAttribute_t ambiHipPointerAttributes
}
#endif
#endif
