/* CUDA's host API in terms of ambi's. */
#pragma once
#pragma GCC system_header

#define AMBI_POSES_AS_CUDA
#if !defined(AMBI_NATIVE_WAVE) && !defined(AMBI_DIALECT_HIP)
#define AMBI_WARP_LANES 32
#endif

#include <ambi/dialect/host.h>

#include <ambi/dialect/generated/core_cuda.h>
#include <ambi/dialect/generated/cuda_names.h>

/* Programs test for the version, and for the guards of CUDA's own headers. */
#define CUDART_VERSION 12000
#define __CUDA_RUNTIME_API_H__
#define __DRIVER_TYPES_H__
#define CUDART_CB
#define CUDARTAPI

/* The markers of CUDA's own declarations, which programs copy. */
#define __device_builtin__
#define __cudart_builtin__
#define __builtin_align__(bytes) __attribute__((aligned(bytes)))

#undef cudaDeviceProp
#undef cudaGetDeviceProperties
#undef cudaDeviceGetAttribute
#define cudaDeviceProp ambiDialectDeviceProp
#define cudaGetDeviceProperties ambiDialectGetProperties
#define cudaDeviceGetAttribute ambiDialectGetAttribute

/* Programs choose their paths by the architecture that a kernel was compiled for. */
static inline ambiError_t ambiCudaFuncGetAttributes(ambiFuncAttributes *attributes, const void *kernel) {
    AMBI_TRY(ambiFuncGetAttributes(attributes, kernel));
    attributes->ptxVersion = attributes->binaryVersion = AMBI_DEVICE_CUDA_ARCH / 10;
    return ambiSuccess;
}
#ifdef __cplusplus
extern "C++" {
template <class... P>
static ambiError_t ambiCudaFuncGetAttributes(ambiFuncAttributes *attributes, void (*kernel)(P...)) {
    return ambiCudaFuncGetAttributes(attributes, (const void *)kernel);
}
}
#endif
#undef cudaFuncGetAttributes
#define cudaFuncGetAttributes ambiCudaFuncGetAttributes

#undef cudaDriverGetVersion
#undef cudaRuntimeGetVersion
static inline ambiError_t cudaDriverGetVersion(int *version) { return ambiGivePosedVersion(version, CUDART_VERSION); }
static inline ambiError_t cudaRuntimeGetVersion(int *version) { return ambiGivePosedVersion(version, CUDART_VERSION); }

#ifdef __cplusplus
#define cudaGraphInstantiate ambiGraphInstantiate
#else
#define cudaGraphInstantiate ambiGraphInstantiateWithFlags
#endif

#include <ambi/dialect/generated/joined_cuda_host.h>
