/* The stream calls. Priorities are kept and reported, but every busy stream has a thread of its own. */
#include <pthread.h>

#include "devices.h"
#include "enqueue.h"
#include "graph/capture.h"
#include "queue.h"
#include "scheduler/fault.h"

enum { LEAST_PRIORITY = 0, GREATEST_PRIORITY = -1 };

ambiError_t ambiStreamCreateWithPriority(ambiStream_t *stream, unsigned flags, int priority) {
    AMBI_REQUIRE(stream);
    if (flags & ~ambiStreamNonBlocking)
        return ambiFail(ambiErrorInvalidValue, "ambiStreamCreate: unknown flags %#x", flags);
    const ambiStreamState state = {flags, priority < 0 ? GREATEST_PRIORITY : LEAST_PRIORITY, ambiCurrentDevice()};
    return ambiOpenQueue("ambiStreamCreate", stream, state);
}

ambiError_t ambiStreamCreateWithFlags(ambiStream_t *stream, unsigned flags) {
    return ambiStreamCreateWithPriority(stream, flags, LEAST_PRIORITY);
}

ambiError_t ambiStreamCreate(ambiStream_t *stream) { return ambiStreamCreateWithFlags(stream, ambiStreamDefault); }

ambiError_t ambiStreamSynchronize(ambiStream_t stream) {
    AMBI_TRY(ambiRefuseInCapture(__func__, stream));
    AMBI_TRY(ambiRefuseUnsafeCall(__func__));
    return ambiDrainQueue(__func__, stream, true);
}

static pthread_key_t threadsStreamsKey;
static _Thread_local ambiStream_t threadsStreams[AMBI_CPU_MAX_DEVICES];

static void closeThreadsStreams(void *streams) {
    for (ambiStream_t *stream = streams; stream < (ambiStream_t *)streams + AMBI_CPU_MAX_DEVICES; stream++)
        if (*stream) (void)ambiCloseQueue("a thread's end", *stream);
}

static void createKey(void) { pthread_key_create(&threadsStreamsKey, closeThreadsStreams); }

/* Without memory for one, the null stream serves: it only orders more. */
ambiStream_t ambiCpuStreamOfThread(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    ambiStream_t *stream = &threadsStreams[ambiCurrentDevice()];
    if (*stream && ambiIsOpenQueue(*stream)) return *stream; /* a reset closes it */
    pthread_once(&once, createKey);
    pthread_setspecific(threadsStreamsKey, threadsStreams);
    if (ambiStreamCreate(stream) != ambiSuccess) *stream = NULL;
    return *stream;
}

ambiError_t ambiStreamDestroy(ambiStream_t stream) {
    if (stream && stream == threadsStreams[ambiCurrentDevice()] && ambiIsOpenQueue(stream))
        return ambiFail(ambiErrorInvalidResourceHandle, "%s: this is the thread's default stream", __func__);
    if (stream) AMBI_TRY(ambiLeaveCapture(__func__, stream));
    return ambiCloseQueue(__func__, stream);
}

ambiError_t ambiDeviceGetStreamPriorityRange(int *least, int *greatest) {
    if (least) *least = LEAST_PRIORITY;
    if (greatest) *greatest = GREATEST_PRIORITY;
    return ambiSuccess;
}

ambiError_t ambiStreamGetFlags(ambiStream_t stream, unsigned *flags) {
    AMBI_REQUIRE(flags);
    AMBI_TRY(ambiRefuseInCapture(__func__, stream));
    ambiStreamState state;
    AMBI_TRY(ambiInspectQueue(__func__, stream, &state));
    *flags = state.flags;
    return ambiSuccess;
}

ambiError_t ambiStreamGetPriority(ambiStream_t stream, int *priority) {
    AMBI_REQUIRE(priority);
    AMBI_TRY(ambiCheckStreamsCapture(__func__, stream));
    ambiStreamState state;
    AMBI_TRY(ambiInspectQueue(__func__, stream, &state));
    *priority = state.priority;
    return ambiSuccess;
}

ambiError_t ambiStreamQuery(ambiStream_t stream) {
    AMBI_TRY(ambiRefuseInCapture(__func__, stream));
    AMBI_TRY(ambiRefuseUnsafeCall(__func__));
    return ambiDrainQueue(__func__, stream, false);
}

typedef struct {
    ambiStreamCallback_t callback; /* hears of a fault */
    ambiHostFn_t function;         /* is dropped after one */
    ambiStream_t stream;
    void *data;
} HostCall;

static void runHostCall(void *data, ambiPlace place) {
    (void)place;
    const HostCall *call = data;
    if (call->callback) call->callback(call->stream, ambiReportFault("ambiStreamAddCallback"), call->data);
    else if (!ambiHasFaulted()) call->function(call->data);
}

static ambiWork workOf(const HostCall *call) {
    return (ambiWork){ambiGraphNodeTypeHost, runHostCall, call, .bytes = sizeof *call};
}

ambiError_t ambiStreamAddCallback(ambiStream_t stream, ambiStreamCallback_t callback, void *data, unsigned flags) {
    AMBI_REQUIRE(callback);
    if (flags) return ambiFail(ambiErrorInvalidValue, "%s: flags must be 0", __func__);
    AMBI_TRY(ambiRefuseInCapture(__func__, stream));
    const HostCall call = {.callback = callback, .stream = stream, .data = data};
    return ambiEnqueue(__func__, stream, workOf(&call), NULL);
}

ambiError_t ambiLaunchHostFunc(ambiStream_t stream, ambiHostFn_t function, void *data) {
    AMBI_REQUIRE(function);
    const HostCall call = {.function = function, .data = data};
    return ambiEnqueue(__func__, stream, workOf(&call), NULL);
}
