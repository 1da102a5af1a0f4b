/* Written by ci/generate from compat/core/module.def; edit that. */
#pragma once

#define cudaError cudaError_t
#define cudaStreamLegacy (AMBI_LEGACY_STREAM)
#define cudaGraphExecUpdateResultInfo ambiGraphUpdateOutcome
#define cudaGetSymbolSize ambiGetSymbolSize
#define cudaMemoryTypeUnregistered ambiMemoryTypeUnregistered
#define cudaMemoryTypeHost ambiMemoryTypeHost
#define cudaMemoryTypeDevice ambiMemoryTypeDevice
#define cudaMemoryTypeManaged ambiMemoryTypeManaged
#define make_cudaExtent make_ambiExtent
#define make_cudaPos make_ambiPos
#define make_cudaPitchedPtr make_ambiPitchedPtr
#define cudaSharedmemCarveoutDefault (-1)
#define cudaSharedmemCarveoutMaxL1 0
#define cudaSharedmemCarveoutMaxShared 100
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
#define cudaThreadSynchronize ambiDeviceSynchronize
#define cudaThreadExit ambiDeviceReset
#define cudaDeviceBlockingSync ambiDeviceScheduleBlockingSync
#define cudaSharedMemConfig ambiSharedMemConfig
#define cudaSharedMemBankSizeDefault ambiBanksDefault
#define cudaSharedMemBankSizeFourByte ambiBanksFourByte
#define cudaSharedMemBankSizeEightByte ambiBanksEightByte
#define cudaDeviceSetSharedMemConfig ambiDeviceSetSharedMemConfig
