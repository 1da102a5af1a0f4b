/* Memory and events that processes share. HIP's handles have 64 bytes, as the CPU back end's have. */
#include "calls.h"
#include "machine/allocations.h"
#include "memory/regions.h"

static ambiError_t openMemory(void **pointer, ambiIpcMemHandle_t handle, unsigned flags) {
    AMBI_TRY(ambiIpcOpenMemHandle(pointer, handle, flags));
    addAllocation(*pointer, ambiFindRegion(*pointer).bytes, MEMORY_OF_PROGRAM, currentDevice());
    return ambiSuccess;
}

static ambiError_t closeMemory(void *pointer) {
    const Allocation allocation = allocationAt((uintptr_t)pointer);
    AMBI_TRY(ambiIpcCloseMemHandle(pointer));
    removeAllocation(allocation);
    return ambiSuccess;
}

HIP_CALL(hipIpcGetMemHandle, (ambiIpcMemHandle_t * handle, void *pointer), ambiIpcGetMemHandle(handle, pointer))
HIP_CALL(hipIpcOpenMemHandle, (void **pointer, ambiIpcMemHandle_t handle, unsigned flags),
         openMemory(pointer, handle, flags))
HIP_CALL(hipIpcCloseMemHandle, (void *pointer), closeMemory(pointer))
HIP_CALL(hipIpcGetEventHandle, (ambiIpcEventHandle_t * handle, ambiEvent_t event), ambiIpcGetEventHandle(handle, event))
HIP_CALL(hipIpcOpenEventHandle, (ambiEvent_t * event, ambiIpcEventHandle_t handle),
         ambiIpcOpenEventHandle(event, handle))
