/* An event is a place in a stream, and the time at which the stream passed it. */
#include "events.h"

#include <pthread.h>
#include <search.h>

#include <ambi/backend/scheduler.h>

#include "devices.h"
#include "enqueue.h"
#include "graph/capture.h"
#include "queue.h"
#include "scheduler/fault.h"
#include "shared_events.h"

/* One recording's time. The event and the task that sets it both hold it. */
typedef struct {
    ambiResource resource;
    long long nanoseconds;
} Stamp;

typedef struct {
    uintptr_t id; /* the handle; never used twice, so a stale handle is always caught */
    unsigned flags;
    int device;
    ambiPlace place;
    ambiCaptureMark mark;    /* in place of that, if it was last recorded in a capture */
    Stamp *stamp;            /* NULL until it is recorded */
    ambiSharedEvent *shared; /* NULL unless it is for other processes too */
} Event;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *events;
static uintptr_t lastId;

static int compareIds(const void *a, const void *b) {
    const Event *left = a, *right = b;
    return (left->id > right->id) - (left->id < right->id);
}

static Event *findEvent(ambiEvent_t handle) {
    const Event key = {.id = (uintptr_t)handle};
    Event *const *node = tfind(&key, &events, compareIds);
    return node ? *node : NULL;
}

static ambiError_t refuseHandle(const char *call) {
    return ambiFail(ambiErrorInvalidResourceHandle, "%s: the event was destroyed or never created", call);
}

static ambiError_t readEvent(const char *call, ambiEvent_t handle, Event *copy) {
    pthread_mutex_lock(&lock);
    const Event *event = findEvent(handle);
    *copy = event ? *event : (Event){0};
    pthread_mutex_unlock(&lock);
    return copy->id ? ambiSuccess : refuseHandle(call);
}

static ambiError_t readUncaptured(const char *call, ambiEvent_t handle, Event *copy) {
    AMBI_TRY(readEvent(call, handle, copy));
    return copy->mark.capture ? ambiRefuseCapturedEvent(call, copy->mark) : ambiSuccess;
}

/* The event takes `shared`, which is dropped on failure. */
static ambiError_t addEvent(const char *call, ambiEvent_t *event, unsigned flags, ambiSharedEvent *shared) {
    Event *created = malloc(sizeof *created);
    pthread_mutex_lock(&lock);
    if (created) *created = (Event){.id = ++lastId, .flags = flags, .device = ambiCurrentDevice(), .shared = shared};
    const bool listed = created && tsearch(created, &events, compareIds) != NULL;
    if (listed) *event = (ambiEvent_t)created->id; /* NOLINT(performance-no-int-to-ptr) */
    pthread_mutex_unlock(&lock);
    if (listed) return ambiSuccess;
    free(created);
    ambiDrop((ambiResource *)shared);
    return ambiRecordFailure(ambiErrorMemoryAllocation, call);
}

ambiError_t ambiEventCreateWithFlags(ambiEvent_t *event, unsigned flags) {
    AMBI_REQUIRE(event);
    if (flags & ~(ambiEventBlockingSync | ambiEventDisableTiming | ambiEventInterprocess))
        return ambiFail(ambiErrorInvalidValue, "%s: unknown flags %#x", __func__, flags);
    if (flags & ambiEventInterprocess && !(flags & ambiEventDisableTiming))
        return ambiFail(ambiErrorInvalidValue, "%s: an event for other processes must have no timing", __func__);
    ambiSharedEvent *shared = NULL;
    if (flags & ambiEventInterprocess) AMBI_TRY(ambiCreateSharedEvent(__func__, &shared));
    return addEvent(__func__, event, flags, shared);
}

ambiError_t ambiIpcGetEventHandle(ambiIpcEventHandle_t *handle, ambiEvent_t event) {
    AMBI_REQUIRE(handle);
    Event copy;
    AMBI_TRY(readEvent(__func__, event, &copy));
    if (!copy.shared)
        return ambiFail(ambiErrorInvalidResourceHandle, "%s: the event lacks ambiEventInterprocess", __func__);
    *handle = ambiHandleOfSharedEvent(copy.shared);
    return ambiSuccess;
}

ambiError_t ambiIpcOpenEventHandle(ambiEvent_t *event, ambiIpcEventHandle_t handle) {
    AMBI_REQUIRE(event);
    ambiSharedEvent *shared = NULL;
    AMBI_TRY(ambiOpenSharedEvent(__func__, &shared, &handle));
    return addEvent(__func__, event, ambiEventDisableTiming | ambiEventInterprocess, shared);
}

ambiError_t ambiEventCreate(ambiEvent_t *event) { return ambiEventCreateWithFlags(event, ambiEventDefault); }

static void freeEvent(Event *event) {
    ambiDrop((ambiResource *)event->stamp);
    ambiDrop((ambiResource *)event->shared);
    free(event);
}

ambiError_t ambiEventDestroy(ambiEvent_t event) {
    pthread_mutex_lock(&lock);
    Event *found = findEvent(event);
    if (found) tdelete(found, &events, compareIds);
    pthread_mutex_unlock(&lock);
    if (!found) return refuseHandle(__func__);
    freeEvent(found);
    return ambiSuccess;
}

static int resetDevice; /* for keepOthers, under the lock */

static void keepOthers(void *owned) {
    if (((Event *)owned)->device == resetDevice || !tsearch(owned, &events, compareIds)) freeEvent(owned);
}

void ambiDestroyEventsOf(int device) {
    pthread_mutex_lock(&lock);
    void *all = events;
    events = NULL;
    resetDevice = device;
    tdestroy(all, keepOthers);
    pthread_mutex_unlock(&lock);
}

static void releaseStamp(ambiResource *stamp) { free(stamp); }

static void setStamp(void *stamp, ambiPlace place) {
    (void)place;
    (*(Stamp **)stamp)->nanoseconds = ambiCpuNanoseconds();
}

static ambiError_t enqueueStamp(const char *call, ambiStream_t stream, Event *recorded) {
    if (recorded->shared) AMBI_TRY(ambiRecordSharedEvent(call, recorded->shared, stream));
    Stamp *stamp = malloc(sizeof *stamp);
    if (!stamp) return ambiRecordFailure(ambiErrorMemoryAllocation, call);
    *stamp = (Stamp){.resource = {1, releaseStamp}};
    recorded->stamp = stamp;
    const ambiWork work = {ambiGraphNodeTypeEmpty, setStamp, &stamp, sizeof(Stamp *), .held = &stamp->resource};
    return ambiEnqueue(call, stream, work, &recorded->place);
}

ambiError_t ambiEventRecord(ambiEvent_t event, ambiStream_t stream) {
    Event copy;
    AMBI_TRY(readEvent(__func__, event, &copy));
    AMBI_TRY(ambiCheckStreamsDevice(__func__, stream, copy.device));
    Event recorded = {copy.id, copy.flags, .device = copy.device, .shared = copy.shared};
    const ambiError_t status = ambiIsCaptured(stream) ? ambiMarkCapture(__func__, stream, &recorded.mark)
                                                      : enqueueStamp(__func__, stream, &recorded);
    pthread_mutex_lock(&lock);
    Event *found = status == ambiSuccess ? findEvent(event) : NULL;
    Stamp *unused = found ? found->stamp : recorded.stamp;
    if (found) *found = recorded;
    pthread_mutex_unlock(&lock);
    ambiDrop((ambiResource *)unused);
    return status;
}

ambiError_t ambiEventQuery(ambiEvent_t event) {
    Event copy;
    AMBI_TRY(readUncaptured(__func__, event, &copy));
    AMBI_TRY(ambiRefuseUnsafeCall(__func__));
    if (copy.shared && !ambiHasSharedEventPassed(copy.shared)) return ambiErrorNotReady;
    return ambiHasPassed(copy.place) ? ambiReportFault(__func__) : ambiErrorNotReady;
}

ambiError_t ambiEventSynchronize(ambiEvent_t event) {
    Event copy;
    AMBI_TRY(readUncaptured(__func__, event, &copy));
    AMBI_TRY(ambiRefuseUnsafeCall(__func__));
    ambiAwait(copy.place);
    if (copy.shared) ambiAwaitSharedEvent(copy.shared);
    return ambiReportFault(__func__);
}

static ambiError_t checkTimed(const char *call, ambiEvent_t event) {
    Event copy;
    AMBI_TRY(readEvent(call, event, &copy));
    if (copy.mark.capture) return ambiRefuseCapturedTime(call, copy.mark);
    if (copy.flags & ambiEventDisableTiming)
        return ambiFail(ambiErrorInvalidResourceHandle, "%s: an event was created without timing", call);
    if (!copy.place.ticket) return ambiFail(ambiErrorInvalidResourceHandle, "%s: an event was never recorded", call);
    return ambiSuccess;
}

static ambiError_t readTime(const char *call, ambiEvent_t event, long long *nanoseconds) {
    Event copy;
    AMBI_TRY(readEvent(call, event, &copy));
    if (!ambiHasPassed(copy.place)) return ambiErrorNotReady;
    pthread_mutex_lock(&lock);
    const Event *found = findEvent(event);
    const bool isUnchanged = found && found->place.ticket == copy.place.ticket; /* by another thread */
    if (isUnchanged) *nanoseconds = found->stamp->nanoseconds;
    pthread_mutex_unlock(&lock);
    if (!isUnchanged) return ambiErrorNotReady;
    return ambiReportFault(call);
}

ambiError_t ambiEventElapsedTime(float *milliseconds, ambiEvent_t start, ambiEvent_t stop) {
    AMBI_REQUIRE(milliseconds);
    AMBI_TRY(checkTimed(__func__, start));
    AMBI_TRY(checkTimed(__func__, stop));
    long long from = 0, to = 0;
    AMBI_TRY(readTime(__func__, start, &from));
    AMBI_TRY(readTime(__func__, stop, &to));
    *milliseconds = (float)((double)(to - from) / 1e6);
    return ambiSuccess;
}

ambiError_t ambiStreamWaitEvent(ambiStream_t stream, ambiEvent_t event, unsigned flags) {
    if (flags) return ambiFail(ambiErrorInvalidValue, "%s: flags must be 0", __func__);
    Event copy;
    AMBI_TRY(readEvent(__func__, event, &copy));
    AMBI_TRY(ambiCheckStreamsCapture(__func__, stream));
    if (copy.mark.capture) return ambiJoinCapture(__func__, stream, copy.mark);
    if (!copy.place.ticket && !copy.shared && ambiIsCaptured(stream)) return ambiSuccess;
    AMBI_TRY(ambiRefuseOutsideWait(__func__, stream));
    const ambiTaskOrder wait = {stream, {.type = ambiGraphNodeTypeEmpty}, .awaited = copy.place};
    AMBI_TRY(ambiPushTasks(__func__, &wait, 1, NULL));
    return copy.shared ? ambiFollowSharedEvent(__func__, copy.shared, stream) : ambiSuccess;
}
