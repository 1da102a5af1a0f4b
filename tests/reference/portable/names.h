/* The CUDA names that the portable forms use, for AMD's own compiler. */
#pragma once

// [hip-on-nvidia] Portable: spell it in CUDA, and map the names that you use for AMD
#ifdef __HIP_PLATFORM_AMD__
#include <hip/hip_runtime.h>
#define cudaMalloc hipMalloc
#define cudaPointerAttributes hipPointerAttribute_t
#else
#include <cuda_runtime.h>
#endif
// [end]

#ifdef __HIP_PLATFORM_AMD__
#include <hip/hip_fp16.h>
#define cudaDevAttrClockRate hipDeviceAttributeClockRate
#define cudaDevAttrConcurrentManagedAccess hipDeviceAttributeConcurrentManagedAccess
#define cudaDeviceGetAttribute hipDeviceGetAttribute
#define cudaDeviceSynchronize hipDeviceSynchronize
#define cudaError_t hipError_t
#define cudaFree hipFree
#define cudaFreeHost hipHostFree
#define cudaFuncAttributeMaxDynamicSharedMemorySize hipFuncAttributeMaxDynamicSharedMemorySize
#define cudaFuncSetAttribute hipFuncSetAttribute
#define cudaGetLastError hipGetLastError
#define cudaHostAlloc hipHostMalloc
#define cudaMallocManaged hipMallocManaged
#define cudaMemPrefetchAsync hipMemPrefetchAsync
#define cudaMemcpyToSymbol hipMemcpyToSymbol
#define cudaMemoryTypeDevice hipMemoryTypeDevice
#define cudaPointerGetAttributes hipPointerGetAttributes
#define cudaStream_t hipStream_t
#define cudaSuccess hipSuccess
#else
#include <cuda_fp16.h>
#endif

#include <limits.h>
#include <stdint.h>
#include <string.h>

#include "../../dialect/programs/check.h"
