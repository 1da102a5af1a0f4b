/* HIP's host API in terms of ambi's. */
#pragma once
#pragma GCC system_header

#include <hip/hip_version.h>

#include <ambi/dialect/host.h>

#include <ambi/dialect/generated/hip_calls.h>
#pragma push_macro("hipLaunchKernel") /* a kernel file has the form that early HIP's calls fit too */
#undef hipLaunchKernel
#include <ambi/dialect/generated/hip_names.h>
#ifdef AMBI_EARLY_LAUNCH
#pragma pop_macro("hipLaunchKernel")
#endif

#define HIP_SYMBOL(symbol) symbol

#undef hipDeviceProp_t
#undef hipGetDeviceProperties
#undef hipDeviceGetAttribute
#define hipDeviceProp_t ambiDialectDeviceProp
#define hipDeviceArch_t ambiDeviceFeatures
#define hipGetDeviceProperties ambiDialectGetProperties
#define hipDeviceGetAttribute ambiDialectGetAttribute

#undef hipPointerAttribute_t
#undef hipPointerGetAttributes
typedef struct hipPointerAttribute_t {
    union {
        ambiMemoryType type, memoryType; /* the second before ROCm 6 */
    };
    int device;
    void *devicePointer, *hostPointer;
    int isManaged;
    unsigned allocationFlags;
} hipPointerAttribute_t;

static inline ambiError_t hipPointerGetAttributes(hipPointerAttribute_t *attributes, const void *pointer) {
    ambiPointerAttributes own;
    AMBI_TRY(ambiPointerGetAttributes(attributes ? &own : NULL, pointer));
    const hipPointerAttribute_t found = {
        {own.type}, own.device, own.devicePointer, own.hostPointer, own.type == ambiMemoryTypeManaged, 0};
    *attributes = found;
    return ambiSuccess;
}

#define hipMemoryTypeUnregistered ambiMemoryTypeUnregistered
#define hipMemoryTypeHost ambiMemoryTypeHost
#define hipMemoryTypeDevice ambiMemoryTypeDevice
#define hipMemoryTypeManaged ambiMemoryTypeManaged
#define hipErrorMemoryAllocation ambiErrorMemoryAllocation
#define hipErrorInitializationError ambiErrorInitializationError
#define hipErrorInvalidResourceHandle ambiErrorInvalidResourceHandle
#define hipStreamLegacy ((ambiStream_t)0)
#define hipGetSymbolSize ambiGetSymbolSize
#define hipExtGetLastError ambiGetLastError
#define hipProfilerStart ambiProfilerStart
#define hipProfilerStop ambiProfilerStop
#define make_hipExtent make_ambiExtent
#define make_hipPos make_ambiPos
#define make_hipPitchedPtr make_ambiPitchedPtr
#ifdef __cplusplus
#define hipGraphInstantiate ambiGraphInstantiate
#else
#define hipGraphInstantiate ambiGraphInstantiateWithLog
#endif

/* Pinned memory is coherent on the other back ends, and placed by the system. */
#define hipHostMallocCoherent 0u
#define hipHostMallocNonCoherent 0u
#define hipHostMallocNumaUser 0u
#define hipHostAlloc ambiHostAlloc
#define hipHostAllocDefault ambiHostAllocDefault
#define hipMallocHost ambiMallocHost
#define hipFreeHost ambiFreeHost

/* Their events already do as these ask. */
#define hipEventReleaseToDevice 0u
#define hipEventReleaseToSystem 0u

#define hipDataType ambiLibraryType
#define HIP_R_32F AMBI_R_32F
#define HIP_R_64F AMBI_R_64F
#define HIP_R_16F AMBI_R_16F
#define HIP_R_8I AMBI_R_8I
#define HIP_C_32F AMBI_C_32F
#define HIP_C_64F AMBI_C_64F
#define HIP_R_8U AMBI_R_8U
#define HIP_R_32I AMBI_R_32I
#define HIP_R_16BF AMBI_R_16BF

#define hipSharedMemConfig ambiSharedMemConfig
#define hipSharedMemBankSizeDefault ambiBanksDefault
#define hipSharedMemBankSizeFourByte ambiBanksFourByte
#define hipSharedMemBankSizeEightByte ambiBanksEightByte
#define hipDeviceSetSharedMemConfig ambiDeviceSetSharedMemConfig

#include <ambi/dialect/hip_short_calls.h>

#ifdef __cplusplus
extern "C++" {
#include <ambi/dialect/hip_vectors.h>
}
#endif
