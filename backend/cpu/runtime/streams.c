/* The stream calls. Priorities are kept and reported, but every stream has a thread of its own. */
#include <pthread.h>

#include "backend.h"
#include "checker.h"
#include "graph/capture.h"
#include "queue.h"
#include "scheduler/fault.h"

enum { LEAST_PRIORITY = 0, GREATEST_PRIORITY = -1 };

ambiError_t ambiStreamCreateWithPriority(ambiStream_t *stream, unsigned flags, int priority) {
    AMBI_REQUIRE(stream);
    if (flags & ~ambiStreamNonBlocking)
        return ambiFail(ambiErrorInvalidValue, "ambiStreamCreate: unknown flags %#x", flags);
    return ambiOpenQueue("ambiStreamCreate", stream, flags, priority < 0 ? GREATEST_PRIORITY : LEAST_PRIORITY);
}

ambiError_t ambiStreamCreateWithFlags(ambiStream_t *stream, unsigned flags) {
    return ambiStreamCreateWithPriority(stream, flags, LEAST_PRIORITY);
}

ambiError_t ambiStreamCreate(ambiStream_t *stream) { return ambiStreamCreateWithFlags(stream, ambiStreamDefault); }

ambiError_t ambiStreamDestroy(ambiStream_t stream) {
    if (stream) AMBI_TRY(ambiRefuseInCapture(__func__, stream));
    return ambiCloseQueue(__func__, stream);
}

ambiError_t ambiStreamSynchronize(ambiStream_t stream) {
    AMBI_TRY(ambiRefuseInCapture(__func__, stream));
    return ambiDrainQueue(__func__, stream);
}

static pthread_key_t streamOfThread;

static void closeStreamOfThread(void *stream) { (void)ambiCloseQueue("a thread's end", stream); }
static void createKey(void) { pthread_key_create(&streamOfThread, closeStreamOfThread); }

/* Without memory for one, the null stream serves: it only orders more. */
ambiStream_t ambiCpuStreamOfThread(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, createKey);
    ambiStream_t stream = pthread_getspecific(streamOfThread);
    if (stream && ambiIsOpenQueue(stream)) return stream; /* a reset closes it */
    stream = NULL;
    if (ambiStreamCreate(&stream) == ambiSuccess) pthread_setspecific(streamOfThread, stream);
    return stream;
}

ambiError_t ambiDeviceGetStreamPriorityRange(int *least, int *greatest) {
    if (least) *least = LEAST_PRIORITY;
    if (greatest) *greatest = GREATEST_PRIORITY;
    return ambiSuccess;
}

ambiError_t ambiStreamGetFlags(ambiStream_t stream, unsigned *flags) {
    AMBI_REQUIRE(flags);
    ambiStreamState state;
    AMBI_TRY(ambiInspectQueue(__func__, stream, &state));
    *flags = state.flags;
    return ambiSuccess;
}

ambiError_t ambiStreamGetPriority(ambiStream_t stream, int *priority) {
    AMBI_REQUIRE(priority);
    ambiStreamState state;
    AMBI_TRY(ambiInspectQueue(__func__, stream, &state));
    *priority = state.priority;
    return ambiSuccess;
}

ambiError_t ambiStreamQuery(ambiStream_t stream) {
    ambiStreamState state;
    AMBI_TRY(ambiRefuseInCapture(__func__, stream));
    AMBI_TRY(ambiInspectQueue(__func__, stream, &state));
    if (state.idle) AMBI_TELL(ambiCheckHostFollowsStream, (uintptr_t)stream);
    return state.idle ? ambiReportFault(__func__) : ambiErrorNotReady;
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

ambiError_t ambiStreamAddCallback(ambiStream_t stream, ambiStreamCallback_t callback, void *data, unsigned flags) {
    AMBI_REQUIRE(callback);
    if (flags) return ambiFail(ambiErrorInvalidValue, "%s: flags must be 0", __func__);
    const HostCall call = {.callback = callback, .stream = stream, .data = data};
    return ambiEnqueue(__func__, stream, (ambiWork){ambiGraphNodeTypeHost, runHostCall, &call, sizeof call, NULL},
                       NULL);
}

ambiError_t ambiLaunchHostFunc(ambiStream_t stream, ambiHostFn_t function, void *data) {
    AMBI_REQUIRE(function);
    const HostCall call = {.function = function, .data = data};
    return ambiEnqueue(__func__, stream, (ambiWork){ambiGraphNodeTypeHost, runHostCall, &call, sizeof call, NULL},
                       NULL);
}
