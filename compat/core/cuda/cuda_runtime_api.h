/* CUDA's host API in terms of ambi's. */
#pragma once
#pragma GCC system_header

#define AMBI_POSES_AS_CUDA
#if !defined(AMBI_NATIVE_WAVE) && !defined(AMBI_DIALECT_HIP)
#define AMBI_WARP_LANES 32
#endif

#include <ambi/dialect/host.h>

#include <ambi/dialect/generated/cuda_names.h>

/* Programs test for the version, and for the guards of CUDA's own headers. */
#define CUDART_VERSION 12000
#define __CUDA_RUNTIME_API_H__
#define __DRIVER_TYPES_H__
#define CUDART_CB
#define CUDARTAPI

#undef cudaDeviceProp
#undef cudaGetDeviceProperties
#undef cudaDeviceGetAttribute
#define cudaDeviceProp ambiDialectDeviceProp
#define cudaGetDeviceProperties ambiDialectGetProperties
#define cudaDeviceGetAttribute ambiDialectGetAttribute

#define cudaError cudaError_t
#define cudaMemoryTypeUnregistered ambiMemoryTypeUnregistered
#define cudaMemoryTypeHost ambiMemoryTypeHost
#define cudaMemoryTypeDevice ambiMemoryTypeDevice
#define cudaMemoryTypeManaged ambiMemoryTypeManaged
#define cudaStreamLegacy ((ambiStream_t)0)
#define cudaSharedmemCarveoutDefault (-1)
#define cudaSharedmemCarveoutMaxL1 0
#define cudaSharedmemCarveoutMaxShared 100
#define cudaGraphExecUpdateResultInfo ambiGraphUpdateOutcome
#define cudaGetSymbolSize ambiGetSymbolSize
#define make_cudaExtent make_ambiExtent
#define make_cudaPos make_ambiPos
#define make_cudaPitchedPtr make_ambiPitchedPtr
#ifdef __cplusplus
#define cudaGraphInstantiate ambiGraphInstantiate
#else
#define cudaGraphInstantiate ambiGraphInstantiateWithFlags
#endif

#define cudaDataType ambiLibraryType
#define cudaDataType_t ambiLibraryType
#define CUDA_R_32F AMBI_R_32F
#define CUDA_R_64F AMBI_R_64F
#define CUDA_R_16F AMBI_R_16F
#define CUDA_R_8I AMBI_R_8I
#define CUDA_C_32F AMBI_C_32F
#define CUDA_C_64F AMBI_C_64F
#define CUDA_R_8U AMBI_R_8U
#define CUDA_R_32I AMBI_R_32I
#define CUDA_R_16BF AMBI_R_16BF

/* Names that CUDA has since removed. */
#define cudaThreadSynchronize ambiDeviceSynchronize
#define cudaThreadExit ambiDeviceReset
#define cudaDeviceBlockingSync ambiDeviceScheduleBlockingSync
#define cudaSharedMemConfig ambiSharedMemConfig
#define cudaSharedMemBankSizeDefault ambiBanksDefault
#define cudaSharedMemBankSizeFourByte ambiBanksFourByte
#define cudaSharedMemBankSizeEightByte ambiBanksEightByte
#define cudaDeviceSetSharedMemConfig ambiDeviceSetSharedMemConfig
