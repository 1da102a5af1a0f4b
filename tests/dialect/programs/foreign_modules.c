/* hipRTC and HIP's modules, off AMD. */
#include <hip/hip_runtime_api.h>
#include <hip/hiprtc.h>

typedef hipModule_t Module;
typedef hipFunction_t Function;
typedef hipDeviceptr_t Address;
typedef hipJitOption JitOption;

#define RTC(name) hiprtc##name
#define RTC_ERROR(name) HIPRTC_ERROR_##name
#define GET_CODE_SIZE hiprtcGetCodeSize
#define GET_CODE hiprtcGetCode
#define DRIVER(name) hip##name
#define LAUNCH hipModuleLaunchKernel
#define LAUNCH_PARAM(name) HIP_LAUNCH_PARAM_##name
#define RESIDENT_BLOCKS hipModuleOccupancyMaxActiveBlocksPerMultiprocessor
#define MAX_THREADS_PER_BLOCK HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK
#define ERROR_LOG_BUFFER hipJitOptionErrorLogBuffer
#define ERROR_LOG_BUFFER_SIZE hipJitOptionErrorLogBufferSizeBytes
#define NOT_FOUND hipErrorNotFound
#define FILE_NOT_FOUND hipErrorFileNotFound
#define INVALID_VALUE hipErrorInvalidValue
#define INVALID_PTX hipErrorInvalidKernelFile

#include "modules.h"

int main(void) {
    Address values;
    CHECK(hipMalloc(&values, TILE_BYTES));
    checkModules(values);
    CHECK(hipFree(values));
    puts("ok");
}
