#include "enqueue.h"

#include "graph/capture.h"
#include "queue.h"
#include "scheduler/fault.h"

ambiError_t ambiEnqueue(const char *call, ambiStream_t stream, ambiWork work, ambiPlace *place) {
    AMBI_TRY(ambiReportFault(call));
    if (place) *place = (ambiPlace){0};
    if (ambiIsCaptured(stream)) return ambiCaptureWork(call, stream, work);
    AMBI_TRY(ambiRefuseInCapture(call, stream));
    return ambiPushTasks(call, &(ambiTaskOrder){stream, .work = work}, 1, place);
}
