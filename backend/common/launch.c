/* Checks a launch's shape, so that a refusal has one code on every back end and names the limit. */
#include <limits.h>

#include "backend.h"

static ambiError_t refuse(const ambiKernel *kernel, const char *what, dim3 size, const char *rule, unsigned limit) {
    return ambiFail(ambiErrorInvalidConfiguration, "launch of %s: the %s is %u x %u x %u, but %s %u", kernel->name,
                    what, size.x, size.y, size.z, rule, limit);
}

__attribute__((noinline)) ambiError_t ambiCheckLaunch(const ambiKernel *kernel, dim3 grid, dim3 block) {
    if (!kernel->entry) return ambiFail(ambiErrorInvalidDeviceFunction, "launch: the kernel is NULL");
    const ambiLaunchLimits limits = ambiBackendLaunchLimits(kernel);
    if (!block.x || !block.y || !block.z) return refuse(kernel, "block", block, "each size must be at least", 1);
    if (!grid.x || !grid.y || !grid.z) return refuse(kernel, "grid", grid, "each size must be at least", 1);
    const uint64_t plane = (uint64_t)block.x * block.y;
    if (plane > kernel->maxThreads || plane * block.z > kernel->maxThreads)
        return refuse(kernel, "block", block, "its threads may number at most", kernel->maxThreads);
    if (block.z > limits.maxBlockDepth) return refuse(kernel, "block", block, "z may be at most", limits.maxBlockDepth);
    if (grid.x > INT_MAX) return refuse(kernel, "grid", grid, "x may be at most", INT_MAX);
    if (grid.y > limits.maxGridHeight || grid.z > limits.maxGridHeight)
        return refuse(kernel, "grid", grid, "y and z may be at most", limits.maxGridHeight);
    if (limits.countsThreadsIn32Bits &&
        (grid.x > UINT_MAX / block.x || grid.y > UINT_MAX / block.y || grid.z > UINT_MAX / block.z))
        return refuse(kernel, "grid", grid, "on AMD the threads along one axis may number at most", UINT_MAX);
    return ambiSuccess;
}

ambiError_t ambiCheckBounds(const ambiKernel *kernel, dim3 block, const ambiFuncAttributes *attributes) {
    const unsigned threads = block.x * block.y * block.z;
    if (threads <= (unsigned)attributes->maxThreadsPerBlock) return ambiSuccess;
    return ambiFail(ambiErrorInvalidConfiguration,
                    "launch of %s: the block has %u threads, but its bounds and registers allow at most %d",
                    kernel->name, threads, attributes->maxThreadsPerBlock);
}

ambiError_t ambiRefuseSharedMemory(const ambiKernel *kernel, size_t sharedBytes, size_t limit) {
    return ambiFail(ambiErrorInvalidConfiguration,
                    "launch of %s: it asks for %zu bytes of dynamic shared memory, but may have at most %zu",
                    kernel->name, sharedBytes, limit);
}

/* Within every back end's limits, as most launches are. Sparing those the full check saves a few tenths of a
 * percent of a launch. A size of 0 wraps round and fails. */
static bool isModest(const ambiKernel *kernel, dim3 grid, dim3 block) {
    /* Powers of two, so that one comparison serves two sizes. The widths multiply to under 2^32 threads. */
    enum { GRID_WIDTH = 1 << 21, GRID_HEIGHT = 1 << 15, BLOCK_WIDTH = 1 << 10, BLOCK_DEPTH = 64 };
    const bool gridFits = grid.x - 1 < GRID_WIDTH && ((grid.y - 1) | (grid.z - 1)) < GRID_HEIGHT;
    const bool blockFits = ((block.x - 1) | (block.y - 1)) < BLOCK_WIDTH && block.z - 1 < BLOCK_DEPTH;
    return kernel->entry && gridFits && blockFits && block.x * block.y * block.z <= kernel->maxThreads;
}

ambiError_t ambiLaunchDescribed(const ambiKernel *kernel, dim3 grid, dim3 block, size_t sharedBytes,
                                ambiStream_t stream, void **arguments) {
    AMBI_REQUIRE(kernel);
    AMBI_REQUIRE(arguments);
    if (!isModest(kernel, grid, block)) AMBI_TRY(ambiCheckLaunch(kernel, grid, block));
    return ambiBackendLaunch(kernel, grid, block, sharedBytes, stream, arguments);
}
