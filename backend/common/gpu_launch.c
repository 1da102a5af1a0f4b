/* Launching by address on a GPU, whose runtime knows a kernel's parameters. */
#include "backend.h"

static ambiKernel describe(const void *entry) {
    return (ambiKernel){.name = "kernel", .entry = entry, .maxThreads = AMBI_MAX_BLOCK_THREADS};
}

ambiError_t ambiLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments, size_t sharedBytes,
                             ambiStream_t stream) {
    const ambiKernel described = describe(kernel);
    AMBI_TRY(ambiCheckLaunch(&described, grid, block));
    return ambiBackendLaunch(&described, grid, block, sharedBytes, stream, arguments);
}

ambiError_t ambiLaunchCooperativeKernel(const void *kernel, dim3 grid, dim3 block, void **arguments, size_t sharedBytes,
                                        ambiStream_t stream) {
    const ambiKernel described = describe(kernel);
    AMBI_TRY(ambiCheckLaunch(&described, grid, block));
    return ambiBackendLaunchCooperative(&described, grid, block, sharedBytes, stream, arguments);
}
