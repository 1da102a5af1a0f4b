/* The calls that act on a whole device. */
#include "card.h"
#include "devices.h"
#include "events.h"
#include "graph/capture.h"
#include "memory/regions.h"
#include "memory/variables.h"
#include "queue.h"
#include "scheduler/fault.h"

ambiError_t ambiDeviceSynchronize(void) {
    AMBI_TRY(ambiRefuseInAnyCapture(__func__));
    ambiAwaitDevice(ambiCurrentDevice());
    return ambiReportFault(__func__);
}

ambiError_t ambiDeviceReset(void) {
    const int device = ambiCurrentDevice();
    if (ambiIsForkedChild()) return ambiReportFault(__func__);
    if (ambiHasFaulted()) ambiAwaitAllDevices(); /* which drop their work only while the fault lasts */
    else ambiAwaitDevice(device);
    ambiAbortCapturesOf(device);
    ambiCloseQueuesOf(device);
    ambiDestroyEventsOf(device);
    ambiFreeRegionsOf(device);
    ambiResetVariables(device);
    ambiForgetPeers(device);
    ambiRestoreLimits();
    ambiClearFault();
    return ambiSuccess;
}
