/* NVRTC and CUDA's modules. On NVIDIA they are the real ones, which shows that the test is right. */
#include <cuda.h>
#include <nvrtc.h>

typedef CUmodule Module;
typedef CUfunction Function;
typedef CUdeviceptr Address;
typedef CUjit_option JitOption;

#define RTC(name) nvrtc##name
#define RTC_ERROR(name) NVRTC_ERROR_##name
#define GET_CODE_SIZE nvrtcGetPTXSize
#define GET_CODE nvrtcGetPTX
#define DRIVER(name) cu##name
#define LAUNCH cuLaunchKernel
#define LAUNCH_PARAM(name) CU_LAUNCH_PARAM_##name
#define RESIDENT_BLOCKS cuOccupancyMaxActiveBlocksPerMultiprocessor
#define MAX_THREADS_PER_BLOCK CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK
#define ERROR_LOG_BUFFER CU_JIT_ERROR_LOG_BUFFER
#define ERROR_LOG_BUFFER_SIZE CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES
#define NOT_FOUND CUDA_ERROR_NOT_FOUND
#define FILE_NOT_FOUND CUDA_ERROR_FILE_NOT_FOUND
#define INVALID_VALUE CUDA_ERROR_INVALID_VALUE
#define INVALID_PTX CUDA_ERROR_INVALID_PTX

#include "modules.h"

int main(void) {
    CUcontext context;
    Address values;
    CHECK(cuInit(0));
    CHECK(cuDevicePrimaryCtxRetain(&context, 0));
    CHECK(cuCtxSetCurrent(context));
    CHECK(cuMemAlloc(&values, TILE_BYTES));
    checkModules(values);
    CHECK(cuMemFree(values));
    puts("ok");
}
