/* Checks a launch against the card that the CPU poses as, and gives it to its stream. */
#include <string.h>

#include "card.h"
#include "devices.h"
#include "enqueue.h"
#include "memory/variables.h"
#include "queue.h"
#include "scheduler/grid.h"
#include "scheduler/pool.h"

enum { MOST_ARGUMENT_BYTES = 32 << 10 }; /* CUDA's limit */

typedef struct {
    ambiGrid grid;
    _Alignas(AMBI_TASK_ALIGNMENT) char arguments[];
} Launch;

ambiLaunchLimits ambiBackendLaunchLimits(const ambiKernel *kernel) {
    return ambiLimitsAt(kernel->backend.waveSize)->launch;
}

static void runLaunch(void *data, ambiPlace place) {
    Launch *launch = data;
    launch->grid.ticket = place.ticket;
    launch->grid.arguments = launch->arguments;
    ambiRunGrid(launch->grid);
}

static ambiError_t checkResources(const ambiKernel *kernel, dim3 grid, size_t sharedBytes) {
    const size_t sharedLimit = (size_t)ambiLimitsAt(kernel->backend.waveSize)->sharedBytesOptin;
    const int residentBlocks = ambiResidentBlocksPerCore() * ambiCoreCount();
    if (sharedBytes > sharedLimit) return ambiRefuseSharedMemory(kernel, sharedBytes, sharedLimit);
    if (kernel->backend.argumentBytes > MOST_ARGUMENT_BYTES)
        return ambiFail(ambiErrorInvalidValue, "launch of %s: its arguments take %zu bytes, and may take at most %d",
                        kernel->name, kernel->backend.argumentBytes, MOST_ARGUMENT_BYTES);
    if (kernel->backend.cooperative && ambiCountOf(grid) > (uint64_t)residentBlocks)
        return ambiFail(ambiErrorCooperativeLaunchTooLarge, "launch of %s: the CPU runs at most %d blocks at once",
                        kernel->name, residentBlocks);
    return ambiSuccess;
}

ambiError_t ambiBackendLaunch(const ambiKernel *kernel, dim3 grid, dim3 block, size_t sharedBytes, ambiStream_t stream,
                              void **arguments) {
    AMBI_TRY(checkResources(kernel, grid, sharedBytes));
    if (ambiDeviceTotal() > 1 && ambiIsOpenQueue(stream))
        AMBI_TRY(ambiCheckStreamsDevice(kernel->name, stream, ambiCurrentDevice()));
    AMBI_TRY(ambiLoadVariables(kernel->name, ambiCurrentDevice()));
    union {
        Launch launch;
        char room[sizeof(Launch) + MOST_ARGUMENT_BYTES];
    } copy;
    copy.launch.grid = (ambiGrid){*kernel, grid, block, .sharedBytes = sharedBytes, ambiCurrentDevice()};
    memcpy(copy.launch.arguments, arguments[0], kernel->backend.argumentBytes);
    const ambiWork work = {ambiGraphNodeTypeKernel, runLaunch, &copy, sizeof(Launch) + kernel->backend.argumentBytes,
                           .dataKind = ambiDataGrid};
    return ambiEnqueue(kernel->name, stream, work, NULL);
}
