/* Launching on CUDA, where a kernel must ask before it may have over 48 KiB of shared memory. */
#include "backend.h"

enum { SHARED_BYTES_WITHOUT_OPT_IN = 48 << 10 };

ambiError_t ambiFuncGetAttributes(ambiFuncAttributes *attributes, const void *kernel) {
    AMBI_REQUIRE(attributes);
    struct cudaFuncAttributes own;
    AMBI_TRY(ambiRecord(cudaFuncGetAttributes(&own, kernel), __func__));
    *attributes = (ambiFuncAttributes){own.sharedSizeBytes,    own.constSizeBytes, own.localSizeBytes,
                                       own.maxThreadsPerBlock, own.numRegs,        own.maxDynamicSharedSizeBytes,
                                       own.ptxVersion,         own.binaryVersion};
    return ambiSuccess;
}

ambiLaunchLimits ambiBackendLaunchLimits(const ambiKernel *kernel) {
    (void)kernel;
    return (ambiLaunchLimits){.maxBlockDepth = 64, .maxGridHeight = AMBI_MAX_GRID_HEIGHT};
}

/* CUDA has refused the launch. Either names the kernel's limit, or raises its shared memory to the most that
 * the card allows: one value, so that threads launching with different sizes cannot undo each other. */
__attribute__((cold)) static ambiError_t makeRoom(const ambiKernel *kernel, dim3 block, size_t sharedBytes) {
    int device = 0, cardLimit = 0;
    ambiFuncAttributes attributes;
    AMBI_TRY(ambiFuncGetAttributes(&attributes, kernel->entry));
    AMBI_TRY(ambiCheckBounds(kernel, block, &attributes));
    AMBI_TRY(ambiGetDevice(&device));
    AMBI_TRY(ambiDeviceGetAttribute(&cardLimit, ambiDevAttrMaxSharedMemoryPerBlockOptin, device));
    const size_t limit = (size_t)cardLimit - attributes.sharedSizeBytes;
    if (sharedBytes > limit) return ambiRefuseSharedMemory(kernel, sharedBytes, limit);
    return ambiFuncSetAttribute(kernel->entry, ambiFuncAttributeMaxDynamicSharedMemorySize, (int)limit);
}

/* A refused launch would end a graph capture, so a size that needs the opt-in is checked beforehand. */
__attribute__((noinline)) static bool lacksRoom(const ambiKernel *kernel, size_t sharedBytes) {
    struct cudaFuncAttributes own;
    return cudaFuncGetAttributes(&own, kernel->entry) == cudaSuccess &&
           sharedBytes > (size_t)own.maxDynamicSharedSizeBytes;
}

ambiError_t ambiBackendLaunch(const ambiKernel *kernel, dim3 grid, dim3 block, size_t sharedBytes, ambiStream_t stream,
                              void **arguments) {
    if (sharedBytes > SHARED_BYTES_WITHOUT_OPT_IN && lacksRoom(kernel, sharedBytes))
        AMBI_TRY(makeRoom(kernel, block, sharedBytes));
    cudaError_t status = cudaLaunchKernel(kernel->entry, grid, block, arguments, sharedBytes, stream);
    if (status == cudaErrorInvalidValue || status == cudaErrorInvalidConfiguration ||
        status == cudaErrorLaunchOutOfResources) {
        (void)cudaGetLastError();
        AMBI_TRY(makeRoom(kernel, block, sharedBytes));
        status = cudaLaunchKernel(kernel->entry, grid, block, arguments, sharedBytes, stream);
    }
    return ambiRecord(status, kernel->name);
}

ambiError_t ambiBackendLaunchCooperative(const ambiKernel *kernel, dim3 grid, dim3 block, size_t sharedBytes,
                                         ambiStream_t stream, void **arguments) {
    if (lacksRoom(kernel, sharedBytes)) AMBI_TRY(makeRoom(kernel, block, sharedBytes));
    return ambiRecord(cudaLaunchCooperativeKernel(kernel->entry, grid, block, arguments, sharedBytes, stream),
                      kernel->name);
}

/* ambicc gives this name to the call that nvcc makes for <<<>>> in HIP source. */
ambiError_t ambiLaunchFromChevrons(const void *kernel, dim3 grid, dim3 block, void **arguments, size_t sharedBytes,
                                   ambiStream_t stream) {
    return ambiLaunchKernel(kernel, grid, block, arguments, sharedBytes, stream);
}

/* And this one where each thread has a default stream of its own. */
ambiError_t ambiLaunchFromChevronsPerThread(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                            size_t sharedBytes, ambiStream_t stream) {
    return ambiLaunchKernel(kernel, grid, block, arguments, sharedBytes, stream ? stream : cudaStreamPerThread);
}
