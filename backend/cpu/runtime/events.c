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
    ambiCaptureMark mark; /* in place of that, if it was last recorded in a capture */
    Stamp *stamp;         /* NULL until it is recorded */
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

ambiError_t ambiEventCreateWithFlags(ambiEvent_t *event, unsigned flags) {
    AMBI_REQUIRE(event);
    if (flags & ~(ambiEventBlockingSync | ambiEventDisableTiming))
        return ambiFail(ambiErrorInvalidValue, "%s: unknown flags %#x", __func__, flags);
    Event *created = malloc(sizeof *created);
    if (!created) return ambiRecordFailure(ambiErrorMemoryAllocation, __func__);
    pthread_mutex_lock(&lock);
    *created = (Event){.id = ++lastId, .flags = flags, .device = ambiCurrentDevice()};
    const bool listed = tsearch(created, &events, compareIds) != NULL;
    if (listed) *event = (ambiEvent_t)created->id; /* NOLINT(performance-no-int-to-ptr) */
    else free(created);
    pthread_mutex_unlock(&lock);
    return listed ? ambiSuccess : ambiRecordFailure(ambiErrorMemoryAllocation, __func__);
}

ambiError_t ambiEventCreate(ambiEvent_t *event) { return ambiEventCreateWithFlags(event, ambiEventDefault); }

static void freeEvent(Event *event) {
    ambiDrop((ambiResource *)event->stamp);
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
    Event recorded = {copy.id, copy.flags, .device = copy.device};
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
    return ambiHasPassed(copy.place) ? ambiReportFault(__func__) : ambiErrorNotReady;
}

ambiError_t ambiEventSynchronize(ambiEvent_t event) {
    Event copy;
    AMBI_TRY(readUncaptured(__func__, event, &copy));
    AMBI_TRY(ambiRefuseUnsafeCall(__func__));
    ambiAwait(copy.place);
    return ambiReportFault(__func__);
}

static ambiError_t checkTimed(const char *call, ambiEvent_t event) {
    Event copy;
    AMBI_TRY(readEvent(call, event, &copy));
    if (copy.mark.capture) return ambiRecordFailure(ambiErrorCapturedEvent, call); /* which spoils nothing */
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
    if (!copy.place.ticket && ambiIsCaptured(stream)) return ambiSuccess;
    AMBI_TRY(ambiRefuseOutsideWait(__func__, stream));
    const ambiTaskOrder wait = {stream, {.type = ambiGraphNodeTypeEmpty}, .awaited = copy.place};
    return ambiPushTasks(__func__, &wait, 1, NULL);
}
