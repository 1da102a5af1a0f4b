#include "capture.h"

#include <pthread.h>

#include "backend.h"
#include "runtime/devices.h"
#include "runtime/queue.h"

/* A stream in a capture, or an event's mark: the nodes that later work depends on. */
typedef struct Tip {
    struct Tip *next;
    ambiStream_t stream;
    bool blocking;
    size_t index; /* of a mark */
    ambiNodes last;
} Tip;

typedef struct Capture {
    struct Capture *next;
    unsigned long long id;
    ambiStream_t origin;
    int device;
    ambiStreamCaptureMode mode;
    pthread_t thread;
    ambiGraph_t graph;
    Tip *streams, *marks;
    bool spoiled;
} Capture;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Capture *_Atomic captures; /* read without the lock, to see that there are none */
static unsigned long long lastId;
static _Thread_local ambiSteps recording;
static _Thread_local ambiStreamCaptureMode threadsMode = ambiStreamCaptureModeGlobal;

/* No stream has an address as its number. */
ambiStream_t ambiRecordingStream(void) { return (ambiStream_t)&lastId; }

ambiSteps ambiTakeRecording(void) {
    const ambiSteps taken = recording;
    recording = (ambiSteps){0};
    return taken;
}

static Tip *findStream(ambiStream_t stream, Capture **capture) {
    for (*capture = captures; *capture; *capture = (*capture)->next)
        for (Tip *tip = (*capture)->streams; tip; tip = tip->next)
            if (tip->stream == stream) return tip;
    return NULL;
}

/* NULL once it has ended. */
static Capture *findCapture(ambiCaptureMark mark) {
    Capture *capture = captures;
    while (capture && capture->id != mark.capture) capture = capture->next;
    return capture;
}

static Tip *addTip(Tip **list, ambiStream_t stream, bool blocking) {
    Tip *tip = malloc(sizeof *tip);
    if (!tip) return NULL;
    *tip = (Tip){.next = *list, .stream = stream, .blocking = blocking, .index = *list ? (*list)->index + 1 : 0};
    return *list = tip;
}

static bool follow(Tip *tip, ambiNodes nodes) {
    for (size_t i = 0; i < nodes.count; i++) {
        size_t known = 0;
        while (known < tip->last.count && tip->last.items[known] != nodes.items[i]) known++;
        if (known == tip->last.count && !ambiAppendNode(&tip->last, nodes.items[i])) return false;
    }
    return true;
}

/* A failure spoils the capture. */
static ambiError_t unlock(const char *call, Capture *capture, ambiError_t status) {
    if (capture && status != ambiSuccess) capture->spoiled = true;
    pthread_mutex_unlock(&lock);
    return ambiRecord(status, call);
}

static ambiError_t stateOf(const Capture *capture) {
    return !capture ? ambiErrorIllegalState : capture->spoiled ? ambiErrorStreamCaptureInvalidated : ambiSuccess;
}

bool ambiIsCaptured(ambiStream_t stream) {
    if (stream == ambiRecordingStream()) return true;
    if (!captures) return false;
    Capture *capture = NULL;
    pthread_mutex_lock(&lock);
    findStream(stream, &capture);
    pthread_mutex_unlock(&lock);
    return capture != NULL;
}

ambiError_t ambiCaptureWork(const char *call, ambiStream_t stream, ambiWork work) {
    ambiSteps steps = {0};
    if (!ambiAppendStep(stream == ambiRecordingStream() ? &recording : &steps, work)) {
        ambiClearSteps(&steps);
        return ambiRecordFailure(ambiErrorMemoryAllocation, call);
    }
    if (stream == ambiRecordingStream()) return ambiSuccess;
    Capture *capture = NULL;
    ambiGraphNode_t node = NULL;
    pthread_mutex_lock(&lock);
    Tip *tip = findStream(stream, &capture);
    if (!tip || capture->spoiled) {
        const ambiError_t status = unlock(call, capture, stateOf(capture));
        ambiClearSteps(&steps);
        return status;
    }
    ambiError_t status = ambiAddNode(call, &node, capture->graph, tip->last, work.type, steps);
    tip->last.count = 0;
    if (status == ambiSuccess && !ambiAppendNode(&tip->last, node)) status = ambiErrorMemoryAllocation;
    return unlock(call, capture, status);
}

static bool holdsUpNullStream(const Capture *capture, const Tip *tip) {
    return tip->blocking && capture->device == ambiCurrentDevice();
}

/* Under the lock. */
static ambiError_t checkNullStream(bool spoils) {
    ambiError_t status = ambiSuccess;
    for (Capture *capture = captures; capture; capture = capture->next) {
        for (const Tip *tip = capture->streams; tip; tip = tip->next) {
            if (!holdsUpNullStream(capture, tip)) continue;
            capture->spoiled |= spoils;
            status = ambiErrorStreamCaptureImplicit;
        }
    }
    return status;
}

/* `ifActive` is the status for a stream whose capture is not spoiled, and `ifSpoiled` for the others. */
static ambiError_t checkStream(const char *call, ambiStream_t stream, ambiError_t ifActive, ambiError_t ifSpoiled) {
    if (!captures) return ambiSuccess;
    Capture *capture = NULL;
    pthread_mutex_lock(&lock);
    if (!stream) return unlock(call, NULL, checkNullStream(true));
    findStream(stream, &capture);
    return unlock(call, capture, !capture ? ambiSuccess : capture->spoiled ? ifSpoiled : ifActive);
}

ambiError_t ambiCheckStreamsCapture(const char *call, ambiStream_t stream) {
    return checkStream(call, stream, ambiSuccess, ambiErrorStreamCaptureInvalidated);
}

ambiError_t ambiRefuseInCapture(const char *call, ambiStream_t stream) {
    return checkStream(call, stream, ambiErrorStreamCaptureUnsupported, ambiErrorStreamCaptureUnsupported);
}

ambiError_t ambiRefuseOutsideWait(const char *call, ambiStream_t stream) {
    return checkStream(call, stream, ambiErrorStreamCaptureIsolation, ambiErrorStreamCaptureInvalidated);
}

void ambiSpoilCaptureOf(ambiStream_t stream) {
    Capture *capture = NULL;
    pthread_mutex_lock(&lock);
    if (findStream(stream, &capture)) capture->spoiled = true;
    pthread_mutex_unlock(&lock);
}

static ambiError_t errorOfCapturedEvent(const Capture *capture) {
    return capture && !capture->spoiled ? ambiErrorCapturedEvent : ambiErrorInvalidValue;
}

ambiError_t ambiRefuseCapturedTime(const char *call, ambiCaptureMark mark) {
    pthread_mutex_lock(&lock);
    const ambiError_t status = errorOfCapturedEvent(findCapture(mark));
    pthread_mutex_unlock(&lock);
    return ambiRecordFailure(status, call);
}

ambiError_t ambiRefuseCapturedEvent(const char *call, ambiCaptureMark mark) {
    pthread_mutex_lock(&lock);
    Capture *capture = findCapture(mark);
    return unlock(call, capture, errorOfCapturedEvent(capture));
}

static bool isOfDevice(const Capture *capture) { return capture->device == ambiCurrentDevice(); }

static bool forbidsUnsafeCalls(const Capture *capture) {
    if (threadsMode == ambiStreamCaptureModeRelaxed || capture->mode == ambiStreamCaptureModeRelaxed) return false;
    if (pthread_equal(capture->thread, pthread_self())) return true;
    return threadsMode == ambiStreamCaptureModeGlobal && capture->mode == ambiStreamCaptureModeGlobal;
}

static ambiError_t refuseInEach(const char *call, bool (*forbids)(const Capture *capture)) {
    if (!captures) return ambiSuccess;
    ambiError_t status = ambiSuccess;
    pthread_mutex_lock(&lock);
    for (Capture *capture = captures; capture; capture = capture->next) {
        if (!forbids(capture)) continue;
        capture->spoiled = true;
        status = ambiErrorStreamCaptureUnsupported;
    }
    return unlock(call, NULL, status);
}

ambiError_t ambiRefuseInAnyCapture(const char *call) { return refuseInEach(call, isOfDevice); }
ambiError_t ambiRefuseUnsafeCall(const char *call) { return refuseInEach(call, forbidsUnsafeCalls); }

ambiError_t ambiThreadExchangeStreamCaptureMode(ambiStreamCaptureMode *mode) {
    AMBI_REQUIRE(mode);
    if (*mode > ambiStreamCaptureModeRelaxed)
        return ambiFail(ambiErrorInvalidValue, "%s: unknown mode %d", __func__, (int)*mode);
    const ambiStreamCaptureMode earlier = threadsMode;
    threadsMode = *mode;
    *mode = earlier;
    return ambiSuccess;
}

ambiError_t ambiMarkCapture(const char *call, ambiStream_t stream, ambiCaptureMark *mark) {
    Capture *capture = NULL;
    pthread_mutex_lock(&lock);
    const Tip *tip = findStream(stream, &capture);
    if (!tip || capture->spoiled) return unlock(call, capture, stateOf(capture));
    Tip *copy = addTip(&capture->marks, NULL, false);
    if (!copy || !follow(copy, tip->last)) return unlock(call, capture, ambiErrorMemoryAllocation);
    *mark = (ambiCaptureMark){capture->id, copy->index};
    return unlock(call, capture, ambiSuccess);
}

ambiError_t ambiJoinCapture(const char *call, ambiStream_t stream, ambiCaptureMark mark) {
    ambiStreamState state;
    AMBI_TRY(ambiInspectQueue(call, stream, &state));
    pthread_mutex_lock(&lock);
    Capture *capture = findCapture(mark), *own = NULL;
    if (!capture || capture->spoiled) return unlock(call, NULL, ambiErrorInvalidValue);
    if (!stream) return unlock(call, capture, ambiErrorStreamCaptureImplicit);
    Tip *tip = findStream(stream, &own);
    if (own && own != capture) {
        capture->spoiled = true;
        return unlock(call, own, ambiErrorStreamCaptureMerge);
    }
    if (!tip) tip = addTip(&capture->streams, stream, !(state.flags & ambiStreamNonBlocking));
    const Tip *marked = capture->marks;
    while (marked->index != mark.index) marked = marked->next;
    return unlock(call, capture, tip && follow(tip, marked->last) ? stateOf(capture) : ambiErrorMemoryAllocation);
}

static void freeTips(Tip *tip) {
    for (Tip *next; tip; tip = next) {
        next = tip->next;
        free(tip->last.items);
        free(tip);
    }
}

ambiError_t ambiLeaveCapture(const char *call, ambiStream_t stream) {
    if (!captures) return ambiSuccess;
    Capture *capture = NULL;
    pthread_mutex_lock(&lock);
    Tip *tip = findStream(stream, &capture);
    if (!tip) return unlock(call, NULL, ambiSuccess);
    if (capture->origin == stream) return unlock(call, capture, ambiErrorStreamCaptureUnsupported);
    Tip **link = &capture->streams;
    while (*link != tip) link = &(*link)->next;
    *link = tip->next;
    tip->next = NULL;
    freeTips(tip);
    return unlock(call, capture, ambiSuccess);
}

/* Under the lock. */
static void unlist(const Capture *capture) {
    if (captures == capture) captures = capture->next;
    for (Capture *other = captures; other; other = other->next)
        if (other->next == capture) other->next = capture->next;
}

/* With its graph, unless that has been taken. */
static void freeCapture(Capture *capture) {
    if (capture->graph) (void)ambiGraphDestroy(capture->graph);
    freeTips(capture->streams);
    freeTips(capture->marks);
    free(capture);
}

void ambiAbortCapturesOf(int device) {
    pthread_mutex_lock(&lock);
    for (Capture *capture = captures, *next; capture; capture = next) {
        next = capture->next;
        if (capture->device != device) continue;
        unlist(capture);
        freeCapture(capture);
    }
    pthread_mutex_unlock(&lock);
}

ambiError_t ambiStreamBeginCapture(ambiStream_t stream, ambiStreamCaptureMode mode) {
    ambiStreamState state;
    AMBI_TRY(ambiInspectQueue(__func__, stream, &state));
    if (mode > ambiStreamCaptureModeRelaxed)
        return ambiFail(ambiErrorInvalidValue, "%s: unknown mode %d", __func__, (int)mode);
    if (!stream) AMBI_TRY(ambiCheckStreamsCapture(__func__, stream));
    if (!stream) return ambiFail(ambiErrorStreamCaptureUnsupported, "%s: the null stream cannot be captured", __func__);
    if (ambiIsCaptured(stream)) return ambiFail(ambiErrorIllegalState, "%s: the stream is being captured", __func__);
    Capture *capture = calloc(1, sizeof *capture);
    if (!capture || !addTip(&capture->streams, stream, !(state.flags & ambiStreamNonBlocking)) ||
        ambiGraphCreate(&capture->graph, 0) != ambiSuccess) {
        if (capture) freeTips(capture->streams);
        free(capture);
        return ambiRecordFailure(ambiErrorMemoryAllocation, __func__);
    }
    pthread_mutex_lock(&lock);
    capture->id = ++lastId;
    capture->origin = stream;
    capture->device = state.device;
    capture->mode = mode;
    capture->thread = pthread_self();
    capture->next = captures;
    captures = capture;
    return unlock(__func__, NULL, ambiSuccess);
}

/* All the work must lead to the origin's last nodes. A node depends only on earlier ones. */
static ambiError_t checkJoined(ambiNodes nodes, ambiNodes last) {
    bool *reached = calloc(nodes.count + 1, sizeof *reached);
    if (!reached) return ambiErrorMemoryAllocation;
    for (size_t i = 0; i < last.count; i++) reached[last.items[i]->index] = true;
    size_t left = nodes.count;
    for (; left > 0 && reached[left - 1]; left--) {
        const ambiNodes after = nodes.items[left - 1]->after;
        for (size_t i = 0; i < after.count; i++) reached[after.items[i]->index] = true;
    }
    free(reached);
    return left == 0 ? ambiSuccess : ambiErrorStreamCaptureUnjoined;
}

ambiError_t ambiStreamEndCapture(ambiStream_t stream, ambiGraph_t *graph) {
    AMBI_REQUIRE(graph);
    *graph = NULL;
    if (!stream) AMBI_TRY(ambiCheckStreamsCapture(__func__, stream));
    Capture *capture = NULL;
    pthread_mutex_lock(&lock);
    const Tip *tip = findStream(stream, &capture);
    if (!tip) return unlock(__func__, NULL, ambiErrorIllegalState);
    if (capture->origin != stream) return unlock(__func__, capture, ambiErrorStreamCaptureUnmatched);
    unlist(capture);
    pthread_mutex_unlock(&lock);

    const bool mayEnd = capture->mode == ambiStreamCaptureModeRelaxed || pthread_equal(capture->thread, pthread_self());
    const ambiError_t status = capture->spoiled ? stateOf(capture)
                               : !mayEnd        ? ambiErrorStreamCaptureWrongThread
                                                : checkJoined(capture->graph->nodes, tip->last);
    if (status == ambiSuccess) {
        *graph = capture->graph;
        capture->graph = NULL;
    }
    freeCapture(capture);
    return ambiRecord(status, __func__);
}

ambiError_t ambiStreamGetCaptureInfo(ambiStream_t stream, ambiStreamCaptureStatus *status, unsigned long long *id,
                                     ambiGraph_t *graph, const ambiGraphNode_t **last, size_t *count) {
    AMBI_REQUIRE(status);
    ambiStreamState state;
    AMBI_TRY(ambiInspectQueue(__func__, stream, &state));
    Capture *capture = NULL;
    pthread_mutex_lock(&lock);
    if (!stream && checkNullStream(false) != ambiSuccess) return unlock(__func__, NULL, ambiErrorStreamCaptureImplicit);
    const Tip *tip = findStream(stream, &capture);
    *status = !tip               ? ambiStreamCaptureStatusNone
              : capture->spoiled ? ambiStreamCaptureStatusInvalidated
                                 : ambiStreamCaptureStatusActive;
    if (tip && id) *id = capture->id;
    if (tip && graph) *graph = capture->graph;
    if (tip && last) *last = tip->last.items;
    if (tip && count) *count = tip->last.count;
    return unlock(__func__, NULL, ambiSuccess);
}

ambiError_t ambiStreamIsCapturing(ambiStream_t stream, ambiStreamCaptureStatus *status) {
    return ambiStreamGetCaptureInfo(stream, status, NULL, NULL, NULL, NULL);
}
