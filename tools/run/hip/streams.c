/* Streams and events. */
#include "calls.h"

enum { LEGACY = 1, PER_THREAD = 2 };

ambiStream_t ownStream(ambiStream_t stream) {
    return (uintptr_t)stream == LEGACY ? NULL : (uintptr_t)stream == PER_THREAD ? ambiStreamPerThread : stream;
}

/* The CPU back end never gives a handle twice, but it may give those that HIP has set aside. */
static ambiError_t createStream(ambiStream_t *stream, unsigned flags, int priority) {
    for (;;) {
        AMBI_TRY(ambiStreamCreateWithPriority(stream, flags, priority));
        if ((uintptr_t)*stream > PER_THREAD) return ambiSuccess;
        AMBI_TRY(ambiStreamDestroy(*stream));
    }
}

/* HIP's top three flags choose how far an event's fence reaches, and here every fence reaches everywhere. */
static unsigned ownEventFlags(unsigned flags) { return flags & UINT32_MAX >> 3; }

HIP_CALL(hipStreamCreate, (ambiStream_t * stream), createStream(stream, ambiStreamDefault, 0))
HIP_CALL(hipStreamCreateWithFlags, (ambiStream_t * stream, unsigned flags), createStream(stream, flags, 0))
HIP_CALL(hipStreamCreateWithPriority, (ambiStream_t * stream, unsigned flags, int priority),
         createStream(stream, flags, priority))
HIP_CALL(hipStreamDestroy, (ambiStream_t stream),
         ownStream(stream) == stream ? ambiStreamDestroy(stream) : ambiErrorInvalidResourceHandle)
HIP_CALL(hipStreamGetFlags, (ambiStream_t stream, unsigned *flags), ambiStreamGetFlags(ownStream(stream), flags))
HIP_CALL(hipStreamGetPriority, (ambiStream_t stream, int *priority), ambiStreamGetPriority(ownStream(stream), priority))
HIP_CALL(hipDeviceGetStreamPriorityRange, (int *least, int *greatest),
         ambiDeviceGetStreamPriorityRange(least, greatest))
HIP_CALL(hipStreamSynchronize, (ambiStream_t stream), ambiStreamSynchronize(ownStream(stream)))
HIP_CALL(hipStreamQuery, (ambiStream_t stream), ambiStreamQuery(ownStream(stream)))
HIP_CALL(hipStreamWaitEvent, (ambiStream_t stream, ambiEvent_t event, unsigned flags),
         ambiStreamWaitEvent(ownStream(stream), event, flags))
HIP_CALL(hipStreamAddCallback, (ambiStream_t stream, ambiStreamCallback_t callback, void *data, unsigned flags),
         ambiStreamAddCallback(ownStream(stream), callback, data, flags))
HIP_CALL(hipLaunchHostFunc, (ambiStream_t stream, ambiHostFn_t function, void *data),
         ambiLaunchHostFunc(ownStream(stream), function, data))

/* rocPRIM asks these, to choose its settings. The CPU back end lets a stream be used only on its own device. */
HIP_CALL(hipStreamGetDevice, (ambiStream_t stream, int *device), ((void)stream, ANSWER(device, currentDevice())))
int hipGetStreamDeviceId(void) { return currentDevice(); }

HIP_CALL(hipEventCreate, (ambiEvent_t * event), ambiEventCreate(event))
HIP_CALL(hipEventCreateWithFlags, (ambiEvent_t * event, unsigned flags),
         ambiEventCreateWithFlags(event, ownEventFlags(flags)))
HIP_CALL(hipEventDestroy, (ambiEvent_t event), ambiEventDestroy(event))
HIP_CALL(hipEventRecord, (ambiEvent_t event, ambiStream_t stream), ambiEventRecord(event, ownStream(stream)))
HIP_CALL(hipEventQuery, (ambiEvent_t event), ambiEventQuery(event))
HIP_CALL(hipEventSynchronize, (ambiEvent_t event), ambiEventSynchronize(event))
HIP_CALL(hipEventElapsedTime, (float *milliseconds, ambiEvent_t start, ambiEvent_t stop),
         ambiEventElapsedTime(milliseconds, start, stop))
