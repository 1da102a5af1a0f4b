#include "tasks.h"

#include "areas.h"
#include "runtime/device.h"

enum { MAX_TASKS = 1 << 26, MAX_ACTORS_OF_TASK = 1 << 24 };

struct Clock {
    uint64_t floor; /* every ticket up to this */
    size_t count;
    ambiPlace places[];
};

typedef struct Stream {
    struct Stream *next;
    uint64_t id;
    bool blocking;
    Clock *clock; /* what its next task follows */
} Stream;

_Atomic uint32_t ambiHostActor = 1;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Task *tasks; /* by ticket; the one of ticket 0 has no actors, and is followed by the host's first */
static _Atomic uint64_t lastTicket;
static uint64_t forgotten; /* the clocks up to this ticket have been freed */
static Clock *host;
static Stream *streams;

static void *orAbort(void *allocated) {
    if (!allocated) abort();
    return allocated;
}

static bool covers(const Clock *clock, ambiPlace place) {
    for (size_t i = 0; clock && i < clock->count; i++)
        if (clock->places[i].stream == place.stream && clock->places[i].ticket >= place.ticket) return true;
    return place.ticket <= (clock ? clock->floor : 0);
}

static void addPlace(Clock *clock, ambiPlace place) {
    size_t i = 0;
    while (i < clock->count && clock->places[i].stream != place.stream) i++;
    if (covers(clock, place)) return;
    clock->places[i] = place;
    clock->count += i == clock->count;
}

/* Replaces *own with one that also covers `other` and `place`. */
static void join(Clock **own, const Clock *other, ambiPlace place) {
    const Clock *both[] = {*own, other};
    const size_t room = (*own ? (*own)->count : 0) + (other ? other->count : 0) + 1;
    Clock *joined = orAbort(calloc(1, sizeof *joined + room * sizeof place));
    for (int i = 0; i < 2; i++)
        if (both[i] && both[i]->floor > joined->floor) joined->floor = both[i]->floor;
    for (int i = 0; i < 2; i++)
        for (size_t j = 0; both[i] && j < both[i]->count; j++) addPlace(joined, both[i]->places[j]);
    addPlace(joined, place);
    free(*own);
    *own = joined;
}

static Stream *findStream(uint64_t id) {
    Stream *stream = streams;
    while (stream && stream->id != id) stream = stream->next;
    if (stream) return stream;
    stream = orAbort(malloc(sizeof *stream));
    *stream = (Stream){.next = streams, .id = id};
    return streams = stream;
}

/* The null stream and the blocking streams follow each other's earlier work. */
static void followStream(Clock **clock, uint64_t id, bool withNullStream) {
    for (const Stream *stream = streams; stream; stream = stream->next)
        if (stream->id == id || (id == 0 && stream->blocking) || (withNullStream && stream->id == 0))
            join(clock, stream->clock, (ambiPlace){0});
}

static void createTasks(void) {
    tasks = ambiReserve(MAX_TASKS * sizeof *tasks);
    tasks[0].firstActor = 1;
}

Task *ambiTaskAt(uint64_t ticket) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, createTasks);
    return &tasks[ticket];
}

void ambiCheckEnqueued(const char *call, ambiPlace place, bool blocking, ambiWork work) {
    const ambiGrid *launch = work.run == ambiRunLaunch ? work.data : NULL;
    const uint64_t blocks = launch ? (uint64_t)launch->grid.x * launch->grid.y * launch->grid.z : 1;
    Task task = {place,
                 call,
                 .type = work.type,
                 .device = ambiCurrentDevice(),
                 .firstActor = ambiHostActor + 1,
                 .actors = (uint32_t)(blocks < MAX_ACTORS_OF_TASK ? blocks : MAX_ACTORS_OF_TASK)};
    if (place.ticket >= MAX_TASKS || task.firstActor > UINT32_MAX - 2 * MAX_ACTORS_OF_TASK) {
        fprintf(stderr, "ambi check: the run is past the checker's limit of 2^26 tasks and 2^32 blocks\n");
        _Exit(EXIT_FAILURE);
    }
    if (launch) task.entry = launch->kernel.entry, task.grid = launch->grid, task.block = launch->block;
    else if (work.type != ambiGraphNodeTypeEmpty) task.origin = ambiTraceHere();

    pthread_mutex_lock(&lock);
    Stream *stream = findStream(place.stream);
    stream->blocking = blocking;
    join(&task.clock, host, place);
    followStream(&task.clock, place.stream, blocking);
    join(&stream->clock, task.clock, place);
    *ambiTaskAt(place.ticket) = task;
    lastTicket = place.ticket;
    ambiHostActor = task.firstActor + task.actors;
    pthread_mutex_unlock(&lock);
}

void ambiCheckStreamFollows(uint64_t stream, ambiPlace place) {
    pthread_mutex_lock(&lock);
    join(&findStream(stream)->clock, ambiTaskAt(place.ticket)->clock, place);
    pthread_mutex_unlock(&lock);
}

void ambiCheckHostFollows(ambiPlace place) {
    pthread_mutex_lock(&lock);
    join(&host, ambiTaskAt(place.ticket)->clock, place);
    pthread_mutex_unlock(&lock);
}

void ambiCheckHostFollowsStream(uint64_t stream) {
    pthread_mutex_lock(&lock);
    followStream(&host, stream, false);
    pthread_mutex_unlock(&lock);
}

/* Those tasks have finished, and all that is enqueued from now on follows them, so their clocks can go. */
void ambiCheckHostFollowsAll(uint64_t ticket) {
    pthread_mutex_lock(&lock);
    join(&host, &(Clock){.floor = ticket}, (ambiPlace){0});
    while (forgotten < ticket) {
        Task *task = ambiTaskAt(++forgotten);
        free(task->clock);
        task->clock = NULL;
    }
    while (streams && ticket == lastTicket) {
        Stream *idle = streams;
        streams = idle->next;
        free(idle->clock);
        free(idle);
    }
    pthread_mutex_unlock(&lock);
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

bool ambiActorPrecedes(uint32_t actor, const Task *task) {
    const Task *earlier = ambiTaskOfActor(actor);
    if (ambiIsHostActor(earlier, actor)) return !task || earlier->place.ticket < task->place.ticket;
    if (task) return covers(task->clock, earlier->place);
    pthread_mutex_lock(&lock);
    const bool covered = covers(host, earlier->place);
    pthread_mutex_unlock(&lock);
    return covered;
}
