/* The order that streams, events and the host's waits give to whole tasks. All host threads count as one, since the
 * checker does not see their locks. */
#pragma once

#include <pthread.h>

#include "places.h"
#include "runtime/checker.h"

/* What comes before a task: for each stream, the last ticket. */
typedef struct Clock Clock;

typedef struct {
    ambiPlace place;
    const char *name;
    const void *entry; /* of a kernel */
    ambiGraphNodeType type;
    int device;
    dim3 grid, block;
    /* An actor is a block, or the one of a copy. The next after a task's is the host, until another is enqueued. */
    uint32_t firstActor, actors;
    Trace origin;
    Clock *clock;
    struct Releases *_Atomic releases; /* see ordering.h */
} Task;

Task *ambiTaskAt(uint64_t ticket);
const Task *ambiTaskOfActor(uint32_t actor);
static inline bool ambiIsHostActor(const Task *task, uint32_t actor) {
    return actor == task->firstActor + task->actors;
}
extern _Atomic uint32_t ambiHostActor;

/* Whether all that an actor did comes before a task that is running, or with NULL before the host's present. */
bool ambiActorPrecedes(uint32_t actor, const Task *task);
