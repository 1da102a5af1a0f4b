/* Launching kernels and host functions on HIP. */
#include "backend.h"

ambiError_t ambiFuncGetAttributes(ambiFuncAttributes *attributes, const void *kernel) {
    AMBI_REQUIRE(attributes);
    hipFuncAttributes own;
    AMBI_TRY(ambiRecord(hipFuncGetAttributes(&own, kernel), __func__));
    *attributes = (ambiFuncAttributes){own.sharedSizeBytes,    own.constSizeBytes, own.localSizeBytes,
                                       own.maxThreadsPerBlock, own.numRegs,        own.maxDynamicSharedSizeBytes,
                                       own.ptxVersion,         own.binaryVersion};
    return ambiSuccess;
}

ambiLaunchLimits ambiBackendLaunchLimits(const ambiKernel *kernel) {
    (void)kernel;
    return (ambiLaunchLimits){
        .maxBlockDepth = 1024, .maxGridHeight = AMBI_MAX_GRID_HEIGHT, .countsThreadsIn32Bits = true};
}

/* Not every HIP version checks the size, and a block that overruns its shared memory reads zeros. */
static ambiError_t checkSharedMemory(const ambiKernel *kernel, size_t sharedBytes) {
    int device = 0, cardLimit = 0;
    ambiFuncAttributes attributes;
    AMBI_TRY(ambiGetDevice(&device));
    AMBI_TRY(ambiDeviceGetAttribute(&cardLimit, ambiDevAttrMaxSharedMemoryPerBlock, device));
    AMBI_TRY(ambiFuncGetAttributes(&attributes, kernel->entry));
    const size_t limit = (size_t)cardLimit - attributes.sharedSizeBytes;
    return sharedBytes > limit ? ambiRefuseSharedMemory(kernel, sharedBytes, limit) : ambiSuccess;
}

/* HIP answers a block beyond the launch bounds as if the kernel had run and failed. */
static ambiError_t recordLaunch(hipError_t status, const ambiKernel *kernel, dim3 block) {
    ambiFuncAttributes attributes;
    const bool mayExceedBounds = status == hipErrorLaunchFailure || status == hipErrorInvalidValue;
    if (mayExceedBounds && ambiFuncGetAttributes(&attributes, kernel->entry) == ambiSuccess)
        AMBI_TRY(ambiCheckBounds(kernel, block, &attributes));
    return ambiRecord(status, kernel->name);
}

ambiError_t ambiBackendLaunch(const ambiKernel *kernel, dim3 grid, dim3 block, size_t sharedBytes, ambiStream_t stream,
                              void **arguments) {
    if (sharedBytes > 0) AMBI_TRY(checkSharedMemory(kernel, sharedBytes));
    return recordLaunch(hipLaunchKernel(kernel->entry, grid, block, arguments, sharedBytes, stream), kernel, block);
}

ambiError_t ambiBackendLaunchCooperative(const ambiKernel *kernel, dim3 grid, dim3 block, size_t sharedBytes,
                                         ambiStream_t stream, void **arguments) {
    if (sharedBytes > 0) AMBI_TRY(checkSharedMemory(kernel, sharedBytes));
    const hipError_t status =
        hipLaunchCooperativeKernel(kernel->entry, grid, block, arguments, (unsigned)sharedBytes, stream);
    return recordLaunch(status, kernel, block);
}

#if HIP_VERSION_MAJOR >= 6
ambiError_t ambiLaunchHostFunc(ambiStream_t stream, ambiHostFn_t function, void *data) {
    return ambiRecord(hipLaunchHostFunc(stream, function, data), __func__);
}
#else
/* HIP 5.2 declares hipLaunchHostFunc but does not export it. */
typedef struct {
    ambiHostFn_t function;
    void *data;
} HostCall;

static void runHostCall(hipStream_t stream, hipError_t status, void *owned) {
    (void)stream;
    const HostCall *call = owned;
    if (status == hipSuccess) call->function(call->data);
    free(owned);
}

ambiError_t ambiLaunchHostFunc(ambiStream_t stream, ambiHostFn_t function, void *data) {
    AMBI_REQUIRE(function);
    HostCall *call = malloc(sizeof *call);
    if (!call) return ambiRecordFailure(ambiErrorMemoryAllocation, __func__);
    *call = (HostCall){function, data};
    const hipError_t status = hipStreamAddCallback(stream, runHostCall, call, 0);
    if (status != hipSuccess) free(call);
    return ambiRecord(status, __func__);
}
#endif
