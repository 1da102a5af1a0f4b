/* The types and constants of CUDA's driver API. Streams, events and pools are the runtime's, as in CUDA. */
#pragma once

#include <ambi/dialect/driver.h>

#undef CUDA_SUCCESS /* which HIP defines as its own */
#define CUDAAPI
#define CUDA_CB

typedef enum cudaError_enum {
    CUDA_SUCCESS = 0,
#define AMBI_RESULT(name, number) CUDA_ERROR_##name = (number),
#include <ambi/dialect/cuda_results.def>
#undef AMBI_RESULT
} CUresult;

typedef enum CUdevice_attribute_enum {
#define AMBI_OTHER(name, number) CU_DEVICE_ATTRIBUTE_##name = (number),
#define AMBI_ASKED(name, number, attribute) CU_DEVICE_ATTRIBUTE_##name = (number),
#define AMBI_FIXED(name, number, value) CU_DEVICE_ATTRIBUTE_##name = (number),
#include <ambi/dialect/cuda_attributes.def>
#undef AMBI_OTHER
#undef AMBI_ASKED
#undef AMBI_FIXED
    CU_DEVICE_ATTRIBUTE_MAX
} CUdevice_attribute;

typedef int CUdevice;
typedef unsigned long long CUdeviceptr;
typedef unsigned long long CUmemGenericAllocationHandle;
typedef uint32_t cuuint32_t;
typedef uint64_t cuuint64_t;

/* CUDA 13's second argument of cuCtxCreate, which must ask for nothing. */
typedef struct CUctxCreateParams {
    void *execAffinityParams;
    int numExecAffinityParams;
    void *cigParams;
} CUctxCreateParams;

typedef enum CUmemorytype_enum {
    CU_MEMORYTYPE_HOST = 1,
    CU_MEMORYTYPE_DEVICE,
    CU_MEMORYTYPE_ARRAY,
    CU_MEMORYTYPE_UNIFIED
} CUmemorytype;

typedef enum CUpointer_attribute_enum {
    CU_POINTER_ATTRIBUTE_CONTEXT = 1,
    CU_POINTER_ATTRIBUTE_MEMORY_TYPE,
    CU_POINTER_ATTRIBUTE_DEVICE_POINTER,
    CU_POINTER_ATTRIBUTE_HOST_POINTER,
    CU_POINTER_ATTRIBUTE_IS_MANAGED = 8,
    CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL
} CUpointer_attribute;

typedef enum CUlibraryOption_enum { CU_LIBRARY_BINARY_IS_PRESERVED = 1 } CUlibraryOption;
typedef size_t (*CUoccupancyB2DSize)(int blockSize);

typedef struct CUDA_MEMCPY2D_st {
    size_t srcXInBytes, srcY;
    CUmemorytype srcMemoryType;
    const void *srcHost;
    CUdeviceptr srcDevice;
    ambiArray_t srcArray;
    size_t srcPitch;
    size_t dstXInBytes, dstY;
    CUmemorytype dstMemoryType;
    void *dstHost;
    CUdeviceptr dstDevice;
    ambiArray_t dstArray;
    size_t dstPitch;
    size_t WidthInBytes, Height;
} CUDA_MEMCPY2D;
