/* Launches and kernel attributes on the CPU, which cannot see a kernel's registers or static shared memory. */
#include <string.h>

#include "checker.h"
#include "device.h"
#include "queue.h"
#include "scheduler/cooperative.h"
#include "scheduler/pool.h"

ambiLaunchLimits ambiBackendLaunchLimits(const ambiKernel *kernel) {
    return ambiLimitsAt(kernel->backend.waveSize)->launch;
}

typedef struct {
    ambiGrid grid;
    _Alignas(AMBI_TASK_ALIGNMENT) char arguments[];
} Launch;

void ambiRunLaunch(void *data, ambiPlace place) {
    Launch *launch = data;
    launch->grid.ticket = place.ticket;
    launch->grid.arguments = launch->arguments;
    if (launch->grid.kernel.backend.cooperative) ambiRunGridTogether(launch->grid);
    else ambiRunGrid(&launch->grid);
}

ambiError_t ambiBackendLaunch(const ambiKernel *kernel, dim3 grid, dim3 block, size_t sharedBytes, ambiStream_t stream,
                              void **arguments) {
    enum { MOST_ARGUMENT_BYTES = 32 << 10 }; /* CUDA's limit */
    const size_t limit = (size_t)ambiLimitsAt(kernel->backend.waveSize)->sharedBytesOptin,
                 bytes = kernel->backend.argumentBytes;
    if (sharedBytes > limit) return ambiRefuseSharedMemory(kernel, sharedBytes, limit);
    if (bytes > MOST_ARGUMENT_BYTES)
        return ambiFail(ambiErrorInvalidValue, "launch of %s: its arguments take %zu bytes, and may take at most %d",
                        kernel->name, bytes, MOST_ARGUMENT_BYTES);
    if (kernel->backend.cooperative && (uint64_t)grid.x * grid.y * grid.z > (uint64_t)ambiCooperativeLimit())
        return ambiFail(ambiErrorCooperativeLaunchTooLarge, "launch of %s: the CPU runs at most %d blocks at once",
                        kernel->name, ambiCooperativeLimit());
    if (ambiDeviceTotal() > 1 && ambiIsOpenQueue(stream))
        AMBI_TRY(ambiCheckStreamsDevice(kernel->name, stream, ambiCurrentDevice()));
    union {
        Launch launch;
        char room[sizeof(Launch) + MOST_ARGUMENT_BYTES];
    } copy;
    copy.launch.grid = (ambiGrid){*kernel, grid, block, sharedBytes, NULL, 0, NULL};
    memcpy(copy.launch.arguments, arguments[0], bytes);
    return ambiEnqueue(kernel->name, stream,
                       (ambiWork){ambiGraphNodeTypeKernel, ambiRunLaunch, &copy, sizeof(Launch) + bytes, NULL}, NULL);
}

static ambiError_t checkKernel(const char *call, const void *kernel) {
    return kernel ? ambiSuccess : ambiFail(ambiErrorInvalidDeviceFunction, "%s: kernel is NULL", call);
}

static const ambiCardLimits *card(void) { return ambiLimitsAt(ambiDeviceWaveSize()); }

ambiError_t ambiFuncGetAttributes(ambiFuncAttributes *attributes, const void *kernel) {
    AMBI_REQUIRE(attributes);
    AMBI_TRY(checkKernel(__func__, kernel));
    *attributes = (ambiFuncAttributes){.maxThreadsPerBlock = AMBI_MAX_BLOCK_THREADS,
                                       .maxDynamicSharedSizeBytes = card()->sharedBytesOptin,
                                       .ptxVersion = 90,
                                       .binaryVersion = 90};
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

static ambiError_t checkPreference(const char *call, ambiFuncCache preference) {
    return preference > ambiFuncCachePreferEqual
               ? ambiFail(ambiErrorInvalidValue, "%s: unknown preference %d", call, (int)preference)
               : ambiSuccess;
}

ambiError_t ambiDeviceSetCacheConfig(ambiFuncCache preference) { return checkPreference(__func__, preference); }

ambiError_t ambiFuncSetCacheConfig(const void *kernel, ambiFuncCache preference) {
    AMBI_TRY(checkPreference(__func__, preference));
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
