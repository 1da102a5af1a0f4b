/* The order within a launch. A block has one count of time, which each barrier, wave synchronisation and fence
 * advances. Beyond those, an access is ordered by a release (a fence, then an atomic write) that comes no later than
 * one which the running thread has acquired (by an atomic read of what was released to). */
#pragma once

#include "context.h"

bool ambiIsOrderedSlowly(Access earlier, int rank);

HOT bool ambiIsKnownToPrecede(uint32_t actor) {
    for (int i = 0; i < KNOWN_RANGES; i++)
        if (isAmongActors(actor, ambiContext.known[i])) return true;
    return false;
}

/* Whether the access comes before the present of the running thread, which has that rank. */
static inline bool ambiIsOrdered(Access earlier, int rank) {
    const Context *context = &ambiContext;
    if (earlier.actor == context->actor && (earlier.time < context->block.barrier || earlier.thread == rank))
        return true;
    return ambiIsKnownToPrecede(earlier.actor) || ambiIsOrderedSlowly(earlier, rank);
}

void ambiOrderAtBarrier(void);
/* Every wave operation passes on what its lanes have acquired. Only one that `synchronises` orders their accesses. */
void ambiOrderLanes(const ambiWave *wave, uint64_t lanes, bool synchronises);
void ambiOrderAtGridBarrier(bool isLeaving);

void ambiFence(Scope scope);
/* Before an atomic or volatile write, and after such a read by the thread of that rank. */
void ambiReleaseTo(const void *address, uintptr_t call);
void ambiAcquireFrom(const void *address, int rank, uintptr_t call);

/* Whether the earlier write's thread then set a flag that the running thread has read: so the program counts on an
 * order between the two accesses to `data`, whether or not a fence gives it one. */
bool ambiIsSignalled(Access earlier, const void *data, uintptr_t call);

/* Once the task has ended. */
void ambiForgetReleases(Task *task);
