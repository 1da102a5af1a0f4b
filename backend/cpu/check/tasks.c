/* A clock leaves out what can be told without it, so that it stays short however many streams there have been: the
 * task's own stream, the tasks that the host followed before this one was enqueued, and the blocking streams' tasks
 * that come before an entry for their null stream. Clocks never change, and tasks share them. */
#include "tasks.h"

#include <pthread.h>

#include "runtime/devices.h"
#include "runtime/queue.h"
#include "support.h"

enum { MAX_TASKS = 1 << 26, MAX_ACTORS_OF_TASK = 1 << 24 };

struct Clock {
    size_t count;
    ambiPlace places[]; /* sorted by stream */
};

_Atomic uint32_t ambiHostActor = 1;

static bool touchesMemory(ambiGraphNodeType type) {
    return type != ambiGraphNodeTypeEmpty && type != ambiGraphNodeTypeMemAlloc && type != ambiGraphNodeTypeMemFree;
}

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Task *tasks; /* by ticket; the one of ticket 0 has no actors, and is followed by the host's first */
static _Atomic uint64_t lastTicket;
static uint64_t lastNullTickets[AMBI_CPU_MAX_DEVICES];
static uint64_t followedTickets[AMBI_CPU_MAX_DEVICES][2]; /* by the host: all up to here, and the blocking streams' */

static void createTasks(void) {
    tasks = ambiReserve(MAX_TASKS * sizeof *tasks);
    tasks[0].firstActor = 1;
    tasks[0].knownFrom = 1;
}

uint64_t ambiLastTicket(void) { return lastTicket; }

Task *ambiTaskAt(uint64_t ticket) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, createTasks);
    return &tasks[ticket];
}

const Task *ambiTaskOfActor(uint32_t actor) {
    uint64_t low = 0, high = lastTicket;
    while (low < high) {
        const uint64_t middle = (low + high + 1) / 2;
        if (tasks[middle].firstActor <= actor) low = middle;
        else high = middle - 1;
    }
    return ambiTaskAt(low);
}

void ambiAddTask(const ambiEnqueued *enqueued) {
    const ambiGrid *launch = enqueued->work.dataKind == ambiDataGrid ? enqueued->work.data : NULL;
    const uint64_t blocks = launch ? ambiCountOf(launch->grid) : 1, ticket = enqueued->place.ticket;
    if (ticket >= MAX_TASKS || ambiHostActor > UINT32_MAX - 2 * MAX_ACTORS_OF_TASK) {
        fprintf(stderr, "ambi check: the run is past the checker's limit of 2^26 tasks and 2^32 blocks\n");
        _Exit(EXIT_FAILURE);
    }
    Task *task = ambiTaskAt(ticket);
    *task = (Task){.place = enqueued->place,
                   .name = enqueued->call,
                   .type = enqueued->work.type,
                   .streamKind = enqueued->streamKind,
                   .device = enqueued->device,
                   .firstActor = ambiHostActor + 1,
                   .actors = (uint32_t)(blocks < MAX_ACTORS_OF_TASK ? blocks : MAX_ACTORS_OF_TASK),
                   .previous = enqueued->previous,
                   .awaited = enqueued->awaited,
                   .hostBefore = ticket};
    if (launch) {
        task->entry = launch->kernel.entry;
        task->grid = launch->grid;
        task->block = launch->block;
    } else if (touchesMemory(task->type)) {
        task->origin = ambiTraceHere();
    }
    if (task->streamKind == ambiStreamKindBlocking) task->lastNull = lastNullTickets[task->device];
    if (task->streamKind == ambiStreamKindNull) lastNullTickets[task->device] = ticket;
    lastTicket = ticket;
    ambiHostActor = task->firstActor + task->actors;
}

static size_t countOf(const Clock *clock) { return clock ? clock->count : 0; }

/* Where the stream's entry is, or would be. */
static size_t findEntry(const Clock *clock, uint64_t stream) {
    size_t low = 0;
    for (size_t high = countOf(clock); low < high;) {
        const size_t middle = (low + high) / 2;
        if (clock->places[middle].stream < stream) low = middle + 1;
        else high = middle;
    }
    return low;
}

static uint64_t ticketIn(uint64_t stream, const Clock *clock, const Task *task) {
    if (stream == task->place.stream) return task->place.ticket;
    const size_t i = findEntry(clock, stream);
    return clock && i < clock->count && clock->places[i].stream == stream ? clock->places[i].ticket : 0;
}

/* Whether the earlier task precedes one that has that clock. */
static bool precedes(const Task *earlier, const Clock *clock, const Task *task) {
    if (earlier->knownFrom && earlier->knownFrom <= task->place.ticket) return true;
    if (ticketIn(earlier->place.stream, clock, task) >= earlier->place.ticket) return true;
    return earlier->streamKind == ambiStreamKindBlocking &&
           ticketIn((uintptr_t)ambiNullStreamOf(earlier->device), clock, task) > earlier->place.ticket;
}

/* A task's next clock. It is copied at the first change. */
typedef struct {
    Task *task;
    const Clock *clock;
    Clock *copy;
} Joining;

static void addPlace(Joining *joining, ambiPlace place) {
    if (precedes(&tasks[place.ticket], joining->clock, joining->task)) return;
    const Clock *old = joining->clock;
    Clock *clock = ambiOrStop(malloc(sizeof *clock + (countOf(old) + 1) * sizeof place));
    clock->count = 0;
    for (size_t i = 0, before = findEntry(old, place.stream); i <= countOf(old); i++) {
        if (i == before) clock->places[clock->count++] = place;
        if (i == countOf(old) || old->places[i].stream == place.stream) continue;
        if (!precedes(&tasks[old->places[i].ticket], NULL, joining->task))
            clock->places[clock->count++] = old->places[i];
    }
    free(joining->copy);
    joining->clock = joining->copy = clock;
}

static void join(Joining *joining, const Task *earlier) {
    const Clock *theirs = earlier->clock;
    addPlace(joining, earlier->place);
    for (size_t i = 0; i < countOf(theirs); i++) addPlace(joining, theirs->places[i]);
    RAISE(joining->task->hostBefore, earlier->hostBefore);
}

static bool isBlockingOn(int device, const Task *task) {
    return task->device == device && task->streamKind != ambiStreamKindNonBlocking;
}

void ambiStartTask(Task *task) {
    const Task *previous = &tasks[task->previous];
    Joining joining = {task, previous->clock, NULL};
    RAISE(task->hostBefore, previous->hostBefore);
    join(&joining, &tasks[task->awaited]);
    join(&joining, &tasks[task->lastNull]);
    if (task->streamKind == ambiStreamKindNull)
        for (const Task *other = previous + 1; other < task; other++)
            if (isBlockingOn(task->device, other)) join(&joining, other);
    task->clock = joining.clock;
}

static void markKnown(uint64_t ticket) {
    for (; !tasks[ticket].knownFrom; ticket = tasks[ticket].previous) tasks[ticket].knownFrom = lastTicket + 1;
}

/* With the earlier tasks that its entry in a clock stands for. */
static void markEntry(uint64_t ticket) {
    const Task *task = &tasks[ticket];
    markKnown(ticket);
    if (task->streamKind != ambiStreamKindNull) return;
    for (uint64_t *followed = &followedTickets[task->device][true]; *followed < ticket;)
        if (isBlockingOn(task->device, &tasks[++*followed])) markKnown(*followed);
}

static void markWithClock(uint64_t ticket) {
    const Clock *clock = tasks[ticket].clock;
    if (tasks[ticket].knownFrom) return;
    markEntry(ticket);
    for (size_t i = 0; i < countOf(clock); i++) markEntry(clock->places[i].ticket);
}

void ambiHostFollows(uint64_t ticket) {
    if (ticket == 0) return;
    pthread_mutex_lock(&lock);
    markWithClock(ticket);
    pthread_mutex_unlock(&lock);
}

void ambiHostFollowsDevice(int device, uint64_t ticket, bool onlyBlocking) {
    pthread_mutex_lock(&lock);
    uint64_t *followed = &followedTickets[device][onlyBlocking];
    for (uint64_t next = *followed + 1; next <= ticket; next++)
        if (onlyBlocking ? isBlockingOn(device, &tasks[next]) : tasks[next].device == device) markWithClock(next);
    RAISE(*followed, ticket);
    pthread_mutex_unlock(&lock);
}

bool ambiActorPrecedes(uint32_t actor, const Task *task) {
    const Task *earlier = ambiTaskOfActor(actor);
    if (!ambiIsHostActor(earlier, actor)) return task ? precedes(earlier, task->clock, task) : earlier->knownFrom != 0;
    /* A host function may wait for the host by means that the checker does not see. */
    return !task || task->type == ambiGraphNodeTypeHost || earlier->place.ticket < task->hostBefore;
}

void ambiFollowActor(uint32_t actor, Task *task) {
    const Task *earlier = ambiTaskOfActor(actor);
    pthread_mutex_lock(&lock);
    if (ambiIsHostActor(earlier, actor)) {
        if (task) RAISE(task->hostBefore, earlier->place.ticket + 1);
    } else if (task) {
        Joining joining = {task, task->clock, NULL};
        join(&joining, earlier);
        task->clock = joining.clock;
    } else {
        markWithClock(earlier->place.ticket);
    }
    pthread_mutex_unlock(&lock);
}

bool ambiFollowsAllSince(uint64_t ticket, const Task *task) {
    for (const Task *other = &tasks[lastTicket]; other > &tasks[ticket]; other--) {
        const bool isLaterInStream = other->place.stream == task->place.stream;
        if (touchesMemory(other->type) && !isLaterInStream && !precedes(other, task->clock, task)) return false;
    }
    return true;
}
