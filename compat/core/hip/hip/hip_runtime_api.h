/* HIP's host API in terms of ambi's. */
#pragma once
#pragma GCC system_header

#include <hip/hip_version.h>

#include <ambi/dialect/host.h>

#include <ambi/dialect/generated/core_hip.h>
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
#define hipGetDeviceProperties ambiDialectGetProperties
#define hipDeviceGetAttribute ambiDialectGetAttribute

#undef hipDriverGetVersion
#undef hipRuntimeGetVersion
static inline ambiError_t hipDriverGetVersion(int *version) { return ambiGivePosedVersion(version, HIP_VERSION); }
static inline ambiError_t hipRuntimeGetVersion(int *version) { return ambiGivePosedVersion(version, HIP_VERSION); }

#undef hipPointerAttribute_t
#undef hipPointerGetAttributes
#define hipPointerAttribute_t ambiHipPointerAttributes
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

#ifdef __cplusplus
#define hipGraphInstantiate ambiGraphInstantiate
#else
#define hipGraphInstantiate ambiGraphInstantiateWithLog
#endif

#if defined(__cplusplus) && __cplusplus >= 201703L /* an older host file has the plain vector types, as C has */
extern "C++" {
#include <ambi/dialect/hip_vectors.h>
}
#endif

#include <ambi/dialect/generated/joined_hip_host.h>
