#include "shared_events.h"

#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

#include "enqueue.h"
#include "shared_files.h"

enum { SLOTS = 256, POLL_NANOSECONDS = 50000 };

/* Recordings in two streams may pass in either order, so each has a slot, which gets its number when it has passed. */
typedef struct {
    _Atomic uint64_t latest, passed[SLOTS];
} Counters;

struct ambiSharedEvent {
    ambiResource resource;
    ambiSharedFile shared;
    bool isOwn; /* this process keeps the file open */
    Counters *counters;
};

typedef struct {
    ambiSharedEvent *event;
    uint64_t number;
} Recording;

static void release(ambiResource *resource) {
    ambiSharedEvent *event = (ambiSharedEvent *)resource;
    if (event->counters) munmap(event->counters, sizeof(Counters));
    if (event->isOwn) close(event->shared.file);
    free(event);
}

static ambiError_t create(const char *call, ambiSharedEvent *event) {
    event->shared = (ambiSharedFile){AMBI_SHARES_EVENT, .bytes = sizeof(Counters)};
    AMBI_TRY(ambiCreateSharedFile(call, &event->shared));
    event->isOwn = true;
    void *pages = mmap(NULL, sizeof(Counters), PROT_READ | PROT_WRITE, MAP_SHARED, event->shared.file, 0);
    if (pages == MAP_FAILED) return ambiRecordFailure(ambiErrorMemoryAllocation, call);
    event->counters = pages;
    return ambiSuccess;
}

static ambiError_t attach(const char *call, ambiSharedEvent *event, const ambiIpcEventHandle_t *handle) {
    char *pages = NULL;
    AMBI_TRY(ambiMapSharedFile(call, &pages, &event->shared, handle, AMBI_SHARES_EVENT));
    event->counters = (Counters *)pages;
    return ambiSuccess;
}

/* With no handle, it makes a new event. */
ambiError_t ambiOpenSharedEvent(const char *call, ambiSharedEvent **event, const ambiIpcEventHandle_t *handle) {
    ambiSharedEvent *opened = malloc(sizeof *opened);
    if (!opened) return ambiRecordFailure(ambiErrorMemoryAllocation, call);
    *opened = (ambiSharedEvent){.resource = {1, release}};
    const ambiError_t status = handle ? attach(call, opened, handle) : create(call, opened);
    if (status == ambiSuccess) *event = opened;
    else release(&opened->resource);
    return status;
}

ambiError_t ambiCreateSharedEvent(const char *call, ambiSharedEvent **event) {
    return ambiOpenSharedEvent(call, event, NULL);
}

ambiIpcEventHandle_t ambiHandleOfSharedEvent(const ambiSharedEvent *event) {
    ambiIpcEventHandle_t handle = {0};
    memcpy(&handle, &event->shared, sizeof event->shared);
    return handle;
}

static bool hasPassed(const Counters *counters, uint64_t number) { return counters->passed[number % SLOTS] >= number; }

static void pass(void *data, ambiPlace place) {
    (void)place;
    const Recording *recording = data;
    _Atomic uint64_t *slot = &recording->event->counters->passed[recording->number % SLOTS];
    for (uint64_t seen = *slot;
         seen < recording->number && !atomic_compare_exchange_weak(slot, &seen, recording->number);) {}
}

static void await(void *data, ambiPlace place) {
    (void)place;
    const Recording *recording = data;
    while (!hasPassed(recording->event->counters, recording->number))
        nanosleep(&(struct timespec){.tv_nsec = POLL_NANOSECONDS}, NULL);
}

static ambiError_t enqueue(const char *call, ambiStream_t stream, ambiTaskFunction run, Recording recording) {
    const ambiWork work = {ambiGraphNodeTypeHost, run, &recording, sizeof recording,
                           .held = &recording.event->resource};
    return ambiEnqueue(call, stream, work, NULL);
}

ambiError_t ambiRecordSharedEvent(const char *call, ambiSharedEvent *event, ambiStream_t stream) {
    Recording recording = {event, ++event->counters->latest};
    const ambiError_t status = enqueue(call, stream, pass, recording);
    if (status != ambiSuccess) pass(&recording, (ambiPlace){0}); /* or another process would wait for ever */
    return status;
}

bool ambiHasSharedEventPassed(const ambiSharedEvent *event) {
    return hasPassed(event->counters, event->counters->latest);
}

void ambiAwaitSharedEvent(ambiSharedEvent *event) {
    await(&(Recording){event, event->counters->latest}, (ambiPlace){0});
}

ambiError_t ambiFollowSharedEvent(const char *call, ambiSharedEvent *event, ambiStream_t stream) {
    return enqueue(call, stream, await, (Recording){event, event->counters->latest});
}
