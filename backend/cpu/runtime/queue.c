#include "queue.h"

#include <pthread.h>
#include <search.h>
#include <string.h>
#include <time.h>

#include "devices.h"
#include "observer.h"
#include "scheduler/fault.h"
#include "scheduler/threads.h"

/* As on a GPU, a call waits once its stream is this far behind. CUDA's queues hold about 1,024 launches. */
enum { FULL_TASKS = 4096, FULL_BYTES = 16 << 20 };

/* A queue's id is its stream's handle. None is used twice, so a stale handle is always caught. The null streams' are
 * above the vendors' special handles. */
enum { FIRST_NULL_ID = 16, FIRST_CREATED_ID = FIRST_NULL_ID + AMBI_CPU_MAX_DEVICES };

typedef struct Task {
    struct Task *next;
    uint64_t ticket;
    ambiPlace awaited;
    ambiWork work;
    _Alignas(AMBI_TASK_ALIGNMENT) char data[];
} Task;

typedef struct Queue {
    uint64_t id;
    ambiStreamState state;
    ambiStreamKind kind;
    bool isClosed;
    Task *first, *last; /* the first stays until it has ended */
    size_t tasks, bytes;
    uint64_t lastTicket;
    uint64_t awaitedTicket;             /* the soonest that a thread waits for, or 0 */
    struct Queue *nextBusy, **busyLink; /* in the list of those that have a thread; else the link is NULL */
} Queue;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t taskEnded = PTHREAD_COND_INITIALIZER;
static Queue nullQueues[AMBI_CPU_MAX_DEVICES];
static void *createdQueues;
static Queue *busyQueues;
/* The next push frees them, or else a queue that runs dry. So a stream seldom competes with the host for the heap. */
static Task *spentTasks;
static uint64_t lastTicket, nextId = FIRST_CREATED_ID;

static ambiStream_t handleOf(uint64_t id) {
    return (ambiStream_t)(uintptr_t)id; /* NOLINT(performance-no-int-to-ptr) */
}

ambiStream_t ambiNullStreamOf(int device) { return handleOf(FIRST_NULL_ID + device); }

static int compareIds(const void *a, const void *b) {
    const Queue *left = a, *right = b;
    return (left->id > right->id) - (left->id < right->id);
}

static Queue *findQueue(uint64_t id) {
    if (id >= FIRST_NULL_ID && id < FIRST_CREATED_ID) {
        Queue *queue = &nullQueues[id - FIRST_NULL_ID];
        if (!queue->id) *queue = (Queue){id, {.device = (int)(id - FIRST_NULL_ID)}, .kind = ambiStreamKindNull};
        return queue;
    }
    Queue *const *node = tfind(&(Queue){.id = id}, &createdQueues, compareIds);
    return node ? *node : NULL;
}

static Queue *findOpenQueue(ambiStream_t stream) {
    Queue *queue = findQueue((uintptr_t)(stream ? stream : ambiNullStreamOf(ambiCurrentDevice())));
    return queue && !queue->isClosed ? queue : NULL;
}

/* False in a forked child, where the lock's holder may be gone, and no task will ever end. */
static bool lockQueues(void) { return !ambiIsForkedChild() && pthread_mutex_lock(&lock) == 0; }

static ambiError_t refuseHandle(const char *call) {
    if (ambiIsForkedChild()) return ambiReportFault(call);
    return ambiFail(ambiErrorInvalidResourceHandle, "%s: the stream was destroyed or never created", call);
}

/* Unless it gives NULL, the lock is held. */
static Queue *lockQueue(ambiStream_t stream) {
    if (!lockQueues()) return NULL;
    Queue *queue = findOpenQueue(stream);
    if (!queue) pthread_mutex_unlock(&lock);
    return queue;
}

static bool holdsUpTo(const Queue *queue, uint64_t ticket) {
    return queue && queue->first && queue->first->ticket <= ticket;
}

static void askToBeWoken(Queue *queue, uint64_t ticket) {
    if (ticket > queue->lastTicket) ticket = queue->lastTicket;
    if (!queue->awaitedTicket || ticket < queue->awaitedTicket) queue->awaitedTicket = ticket;
}

/* It may return early, and the queue may be gone by then. */
static void sleepUntil(Queue *queue, uint64_t ticket) {
    askToBeWoken(queue, ticket);
    pthread_cond_wait(&taskEnded, &lock);
}

static void awaitPlace(ambiPlace place) {
    for (Queue *queue; holdsUpTo(queue = findQueue(place.stream), place.ticket);) sleepUntil(queue, place.ticket);
}

/* One of the device's queues that has work up to the ticket, or NULL. */
static Queue *findBusy(int device, uint64_t ticket, bool onlyBlocking) {
    for (Queue *queue = busyQueues; queue; queue = queue->nextBusy) {
        const bool counts = !onlyBlocking || queue->kind != ambiStreamKindNonBlocking;
        if (counts && queue->state.device == device && holdsUpTo(queue, ticket)) return queue;
    }
    return NULL;
}

/* A queue whose work up to the ticket must end before the next task of this one starts, or NULL. */
static Queue *findObstacle(const Queue *queue, uint64_t ticket) {
    if (queue->kind == ambiStreamKindNull) return findBusy(queue->state.device, ticket, true);
    if (queue->kind == ambiStreamKindNonBlocking) return NULL;
    Queue *null = &nullQueues[queue->state.device];
    return holdsUpTo(null, ticket) ? null : NULL;
}

static void removeQueue(Queue *queue) {
    tdelete(queue, &createdQueues, compareIds);
    free(queue);
}

static void runTask(Task *task, uint64_t stream) {
    AMBI_TELL(ambiRuntimeChecker, taskStarts(task->ticket, task->work));
    if (task->work.run) task->work.run(task->data, (ambiPlace){stream, task->ticket});
    AMBI_TELL(ambiRuntimeChecker, taskEnds(task->ticket));
    ambiDrop(task->work.held);
}

static void freeTasks(Task *task) {
    for (Task *next; task; task = next) {
        next = task->next;
        free(task);
    }
}

/* Under the lock. The caller frees them after it. */
static Task *takeSpentTasks(void) {
    Task *tasks = spentTasks;
    spentTasks = NULL;
    return tasks;
}

static void popTask(Queue *queue) {
    Task *task = queue->first;
    queue->first = task->next;
    queue->tasks--;
    queue->bytes -= task->work.bytes;
    task->next = spentTasks;
    spentTasks = task;
    if (!queue->awaitedTicket || holdsUpTo(queue, queue->awaitedTicket)) return;
    queue->awaitedTicket = 0;
    pthread_cond_broadcast(&taskEnded);
}

static void serve(void *served) {
    Queue *queue = served;
    pthread_mutex_lock(&lock);
    while (queue->first) {
        Task *task = queue->first;
        for (Queue *other; (other = findObstacle(queue, task->ticket - 1));) sleepUntil(other, task->ticket - 1);
        awaitPlace(task->awaited);
        pthread_mutex_unlock(&lock);
        runTask(task, queue->id);
        pthread_mutex_lock(&lock);
        popTask(queue);
    }
    *queue->busyLink = queue->nextBusy;
    if (queue->nextBusy) queue->nextBusy->busyLink = queue->busyLink;
    queue->busyLink = NULL;
    if (queue->isClosed) removeQueue(queue);
    Task *spent = takeSpentTasks();
    pthread_mutex_unlock(&lock);
    freeTasks(spent);
}

static bool startServing(Queue *queue) {
    if (queue->busyLink) return true;
    if (!ambiRunInThread(serve, queue)) return false;
    queue->nextBusy = busyQueues;
    if (busyQueues) busyQueues->busyLink = &queue->nextBusy;
    queue->busyLink = &busyQueues;
    busyQueues = queue;
    return true;
}

/* Until half is done, so that the host is not woken for each task. */
static void awaitRoom(ambiStream_t stream) {
    Queue *queue = findOpenQueue(stream);
    if (!queue || (queue->tasks < FULL_TASKS && queue->bytes < FULL_BYTES)) return;
    awaitPlace((ambiPlace){queue->id, queue->first->ticket + (queue->lastTicket - queue->first->ticket) / 2});
}

/* A list in the orders' order, or NULL without memory. */
static Task *createTasks(const ambiTaskOrder *orders, size_t count) {
    Task *list = NULL;
    for (size_t i = count; i-- > 0;) {
        const ambiWork work = orders[i].work;
        const size_t units = (sizeof(Task) + work.bytes + AMBI_TASK_ALIGNMENT - 1) / AMBI_TASK_ALIGNMENT;
        Task *task = aligned_alloc(AMBI_TASK_ALIGNMENT, units * AMBI_TASK_ALIGNMENT);
        if (!task) {
            freeTasks(list);
            return NULL;
        }
        *task = (Task){.next = list, .awaited = orders[i].awaited, .work = work};
        task->work.data = task->data;
        if (work.bytes) memcpy(task->data, work.data, work.bytes);
        list = task;
    }
    return list;
}

static void appendTask(const char *call, Queue *queue, Task *task) {
    task->next = NULL;
    task->ticket = ++lastTicket;
    const ambiEnqueued told = {.call = call,
                               .place = {queue->id, task->ticket},
                               .streamKind = queue->kind,
                               .device =
                                   queue->state.device == AMBI_NO_DEVICE ? ambiCurrentDevice() : queue->state.device,
                               .previous = queue->lastTicket,
                               .awaited = task->awaited.ticket,
                               .work = task->work};
    AMBI_TELL(ambiRuntimeChecker, taskEnqueued(&told));
    ambiHold(task->work.held);
    *(queue->first ? &queue->last->next : &queue->first) = task;
    queue->last = task;
    queue->lastTicket = task->ticket;
    queue->tasks++;
    queue->bytes += task->work.bytes;
}

/* Under the lock. A thread that it starts for nothing leaves at once. */
static ambiError_t prepareQueues(const char *call, const ambiTaskOrder *orders, size_t count) {
    awaitRoom(orders[count - 1].stream);
    for (size_t i = 0; i < count; i++) {
        Queue *queue = findOpenQueue(orders[i].stream);
        if (!queue) return refuseHandle(call);
        if (!startServing(queue))
            return ambiFail(ambiErrorMemoryAllocation, "%s: no thread for the stream's work", call);
    }
    return ambiSuccess;
}

ambiError_t ambiPushTasks(const char *call, const ambiTaskOrder *orders, size_t count, ambiPlace *last) {
    AMBI_TRY(ambiReportFault(call));
    Task *tasks = createTasks(orders, count);
    if (!tasks) return ambiFail(ambiErrorMemoryAllocation, "%s: no memory for the stream's work", call);
    pthread_mutex_lock(&lock);
    const ambiError_t status = prepareQueues(call, orders, count);
    for (size_t i = 0; tasks && status == ambiSuccess; i++) {
        Task *task = tasks;
        tasks = task->next;
        const size_t back = orders[i].awaitedEarlier;
        if (back) task->awaited = (ambiPlace){findOpenQueue(orders[i - back].stream)->id, lastTicket + 1 - back};
        Queue *queue = findOpenQueue(orders[i].stream);
        appendTask(call, queue, task);
        if (last) *last = (ambiPlace){queue->id, task->ticket};
    }
    Task *spent = takeSpentTasks();
    pthread_mutex_unlock(&lock);
    freeTasks(spent);
    freeTasks(tasks);
    return status;
}

bool ambiHasPassed(ambiPlace place) {
    if (!lockQueues()) return true;
    const bool passed = !holdsUpTo(findQueue(place.stream), place.ticket);
    pthread_mutex_unlock(&lock);
    if (passed) AMBI_TELL(ambiRuntimeChecker, hostFollows(place.ticket));
    return passed;
}

void ambiAwaitUnseen(ambiPlace place) {
    if (!lockQueues()) return;
    awaitPlace(place);
    pthread_mutex_unlock(&lock);
}

void ambiAwaitBriefly(ambiPlace place) {
    enum { MOMENT_NANOSECONDS = 50 * 1000 * 1000, SECOND = 1000 * 1000 * 1000 };
    struct timespec deadline;
    clock_gettime(CLOCK_MONOTONIC, &deadline);
    deadline.tv_sec += (deadline.tv_nsec + MOMENT_NANOSECONDS) / SECOND;
    deadline.tv_nsec = (deadline.tv_nsec + MOMENT_NANOSECONDS) % SECOND;
    if (!lockQueues()) return;
    for (Queue *queue; holdsUpTo(queue = findQueue(place.stream), place.ticket);) {
        askToBeWoken(queue, place.ticket);
        if (pthread_cond_clockwait(&taskEnded, &lock, CLOCK_MONOTONIC, &deadline) != 0) break;
    }
    pthread_mutex_unlock(&lock);
}

void ambiAwait(ambiPlace place) {
    ambiAwaitUnseen(place);
    (void)ambiHasPassed(place);
}

/* Is called with the lock held, and releases it. */
static void awaitDevice(int device, bool onlyBlocking) {
    const uint64_t ticket = lastTicket;
    for (Queue *queue; (queue = findBusy(device, ticket, onlyBlocking));) sleepUntil(queue, ticket);
    pthread_mutex_unlock(&lock);
    AMBI_TELL(ambiRuntimeChecker, hostFollowsDevice(device, ticket, onlyBlocking));
}

void ambiAwaitDevice(int device) {
    if (lockQueues()) awaitDevice(device, false);
}

void ambiAwaitAllDevices(void) {
    for (int device = 0; device < ambiDeviceTotal(); device++) ambiAwaitDevice(device);
}

ambiError_t ambiOpenQueue(const char *call, ambiStream_t *stream, ambiStreamState state) {
    if (!lockQueues()) return ambiReportFault(call);
    Queue *queue = malloc(sizeof *queue);
    const ambiStreamKind kind =
        state.flags & ambiStreamNonBlocking ? ambiStreamKindNonBlocking : ambiStreamKindBlocking;
    if (queue) *queue = (Queue){nextId++, state, .kind = kind};
    const bool isListed = queue && tsearch(queue, &createdQueues, compareIds);
    if (isListed) *stream = handleOf(queue->id);
    else free(queue);
    pthread_mutex_unlock(&lock);
    return isListed ? ambiSuccess : ambiRecordFailure(ambiErrorMemoryAllocation, call);
}

bool ambiIsOpenQueue(ambiStream_t stream) { return lockQueue(stream) && pthread_mutex_unlock(&lock) == 0; }

ambiError_t ambiInspectQueue(const char *call, ambiStream_t stream, ambiStreamState *state) {
    *state = (ambiStreamState){0};
    const Queue *queue = lockQueue(stream);
    if (!queue) return refuseHandle(call);
    *state = queue->state;
    pthread_mutex_unlock(&lock);
    return ambiSuccess;
}

ambiError_t ambiCheckStreamsDevice(const char *call, ambiStream_t stream, int device) {
    ambiStreamState state;
    AMBI_TRY(ambiInspectQueue(call, stream, &state));
    if (state.device == device) return ambiSuccess;
    return ambiFail(ambiErrorInvalidResourceHandle, "%s: the stream is device %d's, not device %d's", call,
                    state.device, device);
}

bool ambiIsIdleQueue(ambiStream_t stream) {
    const Queue *queue = lockQueue(stream);
    if (!queue) return false;
    const bool isIdle = !queue->first && !findObstacle(queue, lastTicket);
    pthread_mutex_unlock(&lock);
    return isIdle;
}

ambiError_t ambiDrainQueue(const char *call, ambiStream_t stream, bool waits) {
    const Queue *queue = lockQueue(stream);
    if (!queue) return refuseHandle(call);
    const bool isNull = queue->kind == ambiStreamKindNull;
    if (!waits && (queue->first || (isNull && findObstacle(queue, lastTicket)))) {
        pthread_mutex_unlock(&lock);
        return ambiErrorNotReady;
    }
    if (isNull) {
        awaitDevice(queue->state.device, true);
    } else {
        const ambiPlace end = {queue->id, queue->lastTicket};
        pthread_mutex_unlock(&lock);
        ambiAwait(end);
    }
    return ambiReportFault(call);
}

ambiError_t ambiCloseQueue(const char *call, ambiStream_t stream) {
    if (!stream) return ambiFail(ambiErrorInvalidResourceHandle, "%s: the null stream cannot be destroyed", call);
    Queue *queue = (uintptr_t)stream >= FIRST_CREATED_ID ? lockQueue(stream) : NULL;
    if (!queue) return refuseHandle(call);
    queue->isClosed = true;
    if (!queue->busyLink) removeQueue(queue);
    pthread_mutex_unlock(&lock);
    return ambiSuccess;
}

static int resetDevice; /* for closeIfReset, under the lock */

static void closeIfReset(void *owned) {
    Queue *queue = owned;
    queue->isClosed |= queue->state.device == resetDevice;
    if (queue->isClosed && !queue->busyLink) free(queue);
    else tsearch(queue, &createdQueues, compareIds);
}

void ambiCloseQueuesOf(int device) {
    if (!lockQueues()) return;
    void *all = createdQueues;
    createdQueues = NULL;
    resetDevice = device;
    tdestroy(all, closeIfReset);
    pthread_mutex_unlock(&lock);
}
