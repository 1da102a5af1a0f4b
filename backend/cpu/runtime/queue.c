#include "queue.h"

#include <pthread.h>
#include <string.h>

#include "backend.h"
#include "checker.h"
#include "device.h"
#include "graph/capture.h"
#include "scheduler/block.h"
#include "scheduler/fault.h"

typedef struct Task {
    struct Task *next;
    uint64_t ticket;
    ambiWork work;
    _Alignas(AMBI_TASK_ALIGNMENT) char data[];
} Task;

typedef struct Queue {
    struct Queue *next;
    uint64_t id; /* the stream's handle; never used twice, so a stale handle is always caught */
    unsigned flags;
    int priority, device;
    bool served, closed;
    Task *first, *last; /* the first stays until it has finished */
    pthread_cond_t changed;
} Queue;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t taskFinished = PTHREAD_COND_INITIALIZER;
static Queue nullQueue = {.changed = PTHREAD_COND_INITIALIZER}; /* heads the list */
static uint64_t lastTicket, lastId;

static Queue *findQueue(uint64_t id) {
    Queue *queue = &nullQueue;
    while (queue && queue->id != id) queue = queue->next;
    return queue;
}

/* On success the lock is held. */
static ambiError_t lockQueue(const char *call, ambiStream_t stream, Queue **queue) {
    pthread_mutex_lock(&lock);
    *queue = findQueue((uintptr_t)stream);
    if (*queue && !(*queue)->closed) return ambiSuccess;
    pthread_mutex_unlock(&lock);
    (void)ambiFail(ambiErrorInvalidResourceHandle, "%s: the stream was destroyed or never created", call);
    return ambiErrorInvalidResourceHandle;
}

static bool holdsUpTo(const Queue *queue, uint64_t ticket) {
    return queue && queue->first && queue->first->ticket <= ticket;
}

/* The null stream and the blocking streams wait for each other's earlier work. */
static bool isHeldBack(uint64_t id, unsigned flags, uint64_t ticket) {
    if (id != 0) return !(flags & ambiStreamNonBlocking) && holdsUpTo(&nullQueue, ticket);
    for (const Queue *other = nullQueue.next; other; other = other->next)
        if (!(other->flags & ambiStreamNonBlocking) && holdsUpTo(other, ticket)) return true;
    return false;
}

static void removeQueue(Queue *queue) {
    Queue *before = &nullQueue;
    while (before->next != queue) before = before->next;
    before->next = queue->next;
    pthread_cond_destroy(&queue->changed);
    free(queue);
}

static void *serve(void *served) {
    Queue *queue = served;
    pthread_mutex_lock(&lock);
    while (queue->first || !queue->closed) {
        Task *task = queue->first;
        if (!task) {
            pthread_cond_wait(&queue->changed, &lock);
            continue;
        }
        while (isHeldBack(queue->id, queue->flags, task->ticket)) pthread_cond_wait(&taskFinished, &lock);
        pthread_mutex_unlock(&lock);
        const ambiPlace place = {queue->id, task->ticket};
        AMBI_TELL(ambiCheckRunning, place, task->work);
        task->work.run(task->data, place);
        AMBI_TELL(ambiCheckFinished, place);
        pthread_mutex_lock(&lock);
        queue->first = task->next;
        free(task);
        pthread_cond_broadcast(&taskFinished);
    }
    removeQueue(queue);
    pthread_mutex_unlock(&lock);
    ambiReleaseWorker();
    return NULL;
}

static bool startServing(Queue *queue) {
    pthread_t thread;
    queue->served = pthread_create(&thread, NULL, serve, queue) == 0;
    if (queue->served) pthread_detach(thread);
    return queue->served;
}

ambiError_t ambiEnqueue(const char *call, ambiStream_t stream, ambiWork work, ambiPlace *place) {
    Queue *queue = NULL;
    AMBI_TRY(ambiReportFault(call));
    if (place) *place = (ambiPlace){0};
    if (ambiIsCaptured(stream)) return ambiCaptureWork(call, stream, work);
    if (!stream) AMBI_TRY(ambiRefuseInCapture(call, stream));
    AMBI_TRY(lockQueue(call, stream, &queue));
    const size_t bytes = sizeof(Task) + (work.bytes + sizeof(Task) - 1) / sizeof(Task) * sizeof(Task);
    Task *task = queue->served || startServing(queue) ? aligned_alloc(_Alignof(Task), bytes) : NULL;
    if (task) {
        *task = (Task){.ticket = ++lastTicket, .work = work};
        task->work.data = task->data;
        AMBI_TELL(ambiCheckEnqueued, call, (ambiPlace){queue->id, task->ticket},
                  !(queue->flags & ambiStreamNonBlocking), work);
        memcpy(task->data, work.data, work.bytes);
        *(queue->first ? &queue->last->next : &queue->first) = task;
        queue->last = task;
        if (place) *place = (ambiPlace){queue->id, task->ticket};
        pthread_cond_signal(&queue->changed);
    }
    const bool queued = task != NULL;
    pthread_mutex_unlock(&lock);
    return queued ? ambiSuccess
                  : ambiFail(ambiErrorMemoryAllocation, "%s: no memory or thread for the stream's work", call);
}

bool ambiHasPassed(ambiPlace place) {
    pthread_mutex_lock(&lock);
    const bool passed = !holdsUpTo(findQueue(place.stream), place.ticket);
    pthread_mutex_unlock(&lock);
    if (passed) AMBI_TELL(ambiCheckHostFollows, place);
    return passed;
}

void ambiAwait(ambiPlace place) {
    ambiAwaitInStream(place);
    AMBI_TELL(ambiCheckHostFollows, place);
}

void ambiAwaitInStream(ambiPlace place) {
    pthread_mutex_lock(&lock);
    while (holdsUpTo(findQueue(place.stream), place.ticket)) pthread_cond_wait(&taskFinished, &lock);
    pthread_mutex_unlock(&lock);
}

void ambiAwaitAllStreams(void) {
    pthread_mutex_lock(&lock);
    const uint64_t ticket = lastTicket;
    for (const Queue *queue = &nullQueue; queue;) {
        if (holdsUpTo(queue, ticket)) {
            pthread_cond_wait(&taskFinished, &lock);
            queue = &nullQueue; /* the list may have changed */
        } else {
            queue = queue->next;
        }
    }
    pthread_mutex_unlock(&lock);
    AMBI_TELL(ambiCheckHostFollowsAll, ticket);
}

ambiError_t ambiOpenQueue(const char *call, ambiStream_t *stream, unsigned flags, int priority) {
    Queue *queue = malloc(sizeof *queue);
    if (!queue) return ambiRecordFailure(ambiErrorMemoryAllocation, call);
    pthread_mutex_lock(&lock);
    *queue = (Queue){
        .next = nullQueue.next, .id = ++lastId, .flags = flags, .priority = priority, .device = ambiCurrentDevice()};
    pthread_cond_init(&queue->changed, NULL);
    nullQueue.next = queue;
    *stream = (ambiStream_t)(uintptr_t)queue->id; /* NOLINT(performance-no-int-to-ptr) */
    pthread_mutex_unlock(&lock);
    return ambiSuccess;
}

bool ambiIsOpenQueue(ambiStream_t stream) {
    pthread_mutex_lock(&lock);
    const Queue *queue = findQueue((uintptr_t)stream);
    const bool open = queue && !queue->closed;
    pthread_mutex_unlock(&lock);
    return open;
}

static bool isBusy(uint64_t id, uint64_t ticket) {
    return holdsUpTo(findQueue(id), ticket) || (id == 0 && isHeldBack(0, 0, ticket));
}

ambiError_t ambiInspectQueue(const char *call, ambiStream_t stream, ambiStreamState *state) {
    Queue *queue = NULL;
    AMBI_TRY(lockQueue(call, stream, &queue));
    *state = (ambiStreamState){queue->flags, queue->priority, stream ? queue->device : ambiCurrentDevice(),
                               !isBusy(queue->id, lastTicket)};
    pthread_mutex_unlock(&lock);
    return ambiSuccess;
}

ambiError_t ambiDrainQueue(const char *call, ambiStream_t stream) {
    Queue *queue = NULL;
    AMBI_TRY(lockQueue(call, stream, &queue));
    const uint64_t ticket = lastTicket;
    while (isBusy((uintptr_t)stream, ticket)) pthread_cond_wait(&taskFinished, &lock);
    pthread_mutex_unlock(&lock);
    AMBI_TELL(ambiCheckHostFollowsStream, (uintptr_t)stream);
    return ambiReportFault(call);
}

static void closeQueue(Queue *queue) {
    queue->closed = true;
    if (queue->served) pthread_cond_signal(&queue->changed);
    else removeQueue(queue);
}

ambiError_t ambiCloseQueue(const char *call, ambiStream_t stream) {
    Queue *queue = NULL;
    if (!stream) return ambiFail(ambiErrorInvalidResourceHandle, "%s: the null stream cannot be destroyed", call);
    AMBI_TRY(lockQueue(call, stream, &queue));
    closeQueue(queue);
    pthread_mutex_unlock(&lock);
    return ambiSuccess;
}

void ambiCloseQueuesOf(int device) {
    pthread_mutex_lock(&lock);
    for (Queue *queue = nullQueue.next, *next; queue; queue = next) {
        next = queue->next;
        if (queue->device == device) closeQueue(queue);
    }
    pthread_mutex_unlock(&lock);
}
