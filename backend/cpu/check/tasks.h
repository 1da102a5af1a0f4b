/* The order that streams, events, flags and the host's waits give to whole tasks. All host threads count as one, since
 * the checker does not see their locks. */
#pragma once

#include "places.h"
#include "runtime/observer.h"

/* A vector clock: for some streams, the last ticket that comes before a task. */
typedef struct Clock Clock;

typedef struct {
    ambiPlace place;
    const char *name;
    const void *entry; /* of a kernel */
    ambiGraphNodeType type;
    ambiStreamKind streamKind;
    int device;
    dim3 grid, block;
    /* An actor is a block, or the one of any other task. The next after a task's is the host, until another is
     * enqueued. */
    uint32_t firstActor, actors;
    Trace origin;
    uint64_t previous, awaited, lastNull; /* the tickets of the tasks that it waits for */
    const Clock *_Atomic clock;           /* from when it starts */
    _Atomic uint64_t hostBefore;          /* it follows what the host did before that ticket was given out */
    _Atomic uint64_t knownFrom;           /* the first ticket given out once the host followed it; or 0 */
    struct Releases *_Atomic releases;    /* see ordering.h */
} Task;

extern _Atomic uint32_t ambiHostActor;

uint64_t ambiLastTicket(void);
Task *ambiTaskAt(uint64_t ticket);
const Task *ambiTaskOfActor(uint32_t actor);
static inline bool ambiIsHostActor(const Task *task, uint32_t actor) {
    return actor == task->firstActor + task->actors;
}

void ambiAddTask(const ambiEnqueued *enqueued);
/* Every task that it waits for has ended. */
void ambiStartTask(Task *task);
void ambiHostFollows(uint64_t ticket);
void ambiHostFollowsDevice(int device, uint64_t ticket, bool onlyBlocking);

/* In the rest, `task` is running, or is NULL for the host's present. */

/* Whether all that an actor did comes before the task. */
bool ambiActorPrecedes(uint32_t actor, const Task *task);
/* Makes that so, since the task has read a flag that the actor set. */
void ambiFollowActor(uint32_t actor, Task *task);
/* Whether every task after that ticket which may have used memory comes before the task. */
bool ambiFollowsAllSince(uint64_t ticket, const Task *task);
