/* Launches and kernel attributes on the CPU, which cannot see a kernel's registers or static shared memory. */
#include <string.h>

#include "device.h"
#include "pool.h"
#include "queue.h"

ambiLaunchLimits ambiBackendLaunchLimits(const ambiKernel *kernel) {
    return ambiLimitsAt(kernel->backend.waveSize)->launch;
}

static void runLaunch(void *data, ambiPlace place) {
    (void)place;
    const ambiGrid *grid = data;
    ambiRunGrid(grid);
    free((void *)grid->arguments);
}

ambiError_t ambiBackendLaunch(const ambiKernel *kernel, dim3 grid, dim3 block, size_t sharedBytes, ambiStream_t stream,
                              void **arguments) {
    enum { ARGUMENT_ALIGNMENT = 128 }; /* the most that a GPU's parameters may ask for */
    const size_t limit = (size_t)ambiLimitsAt(kernel->backend.waveSize)->sharedBytesOptin;
    if (sharedBytes > limit) return ambiRefuseSharedMemory(kernel, sharedBytes, limit);
    void *copy = NULL;
    if (posix_memalign(&copy, ARGUMENT_ALIGNMENT, kernel->backend.argumentBytes) != 0)
        return ambiRecordFailure(ambiErrorMemoryAllocation, kernel->name);
    memcpy(copy, arguments[0], kernel->backend.argumentBytes);
    const ambiGrid launch = {*kernel, grid, block, sharedBytes, copy};
    const ambiError_t status = ambiEnqueue(kernel->name, stream, runLaunch, &launch, sizeof launch, NULL);
    if (status != ambiSuccess) free(copy);
    return status;
}

static ambiError_t checkKernel(const char *call, const void *kernel) {
    return kernel ? ambiSuccess : ambiFail(ambiErrorInvalidDeviceFunction, "%s: kernel is NULL", call);
}

static const ambiCardLimits *card(void) { return ambiLimitsAt(AMBI_CPU_WAVE_SIZE); }

ambiError_t ambiFuncGetAttributes(ambiFuncAttributes *attributes, const void *kernel) {
    AMBI_REQUIRE(attributes);
    AMBI_TRY(checkKernel(__func__, kernel));
    *attributes = (ambiFuncAttributes){.maxThreadsPerBlock = AMBI_MAX_BLOCK_THREADS,
                                       .maxDynamicSharedSizeBytes = card()->sharedBytesOptin};
    return ambiSuccess;
}

/* A launch may always have the most shared memory, and there is no cache to divide. */
ambiError_t ambiFuncSetAttribute(const void *kernel, ambiFuncAttribute attribute, int value) {
    AMBI_TRY(checkKernel(__func__, kernel));
    if (attribute == ambiFuncAttributeMaxDynamicSharedMemorySize && value >= 0 && value <= card()->sharedBytesOptin)
        return ambiSuccess;
    if (attribute == ambiFuncAttributePreferredSharedMemoryCarveout && value >= -1 && value <= 100) return ambiSuccess;
    return ambiFail(ambiErrorInvalidValue, "%s: attribute %d cannot be %d", __func__, (int)attribute, value);
}

ambiError_t ambiFuncSetCacheConfig(const void *kernel, ambiFuncCache preference) {
    if (preference > ambiFuncCachePreferEqual)
        return ambiFail(ambiErrorInvalidValue, "%s: unknown preference %d", __func__, (int)preference);
    return checkKernel(__func__, kernel);
}

/* A core runs one block at a time, and that is the number that a grid may count on being resident. */
ambiError_t ambiOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel, int blockSize,
                                                          size_t sharedBytes) {
    AMBI_REQUIRE(blocks);
    AMBI_TRY(checkKernel(__func__, kernel));
    if (blockSize < 1) return ambiFail(ambiErrorInvalidValue, "%s: blockSize is %d", __func__, blockSize);
    *blocks = blockSize <= AMBI_MAX_BLOCK_THREADS && sharedBytes <= (size_t)card()->sharedBytesOptin;
    return ambiSuccess;
}
