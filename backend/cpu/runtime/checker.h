/* What the runtime tells the checker, in check/. These exist only in a program that is linked with it. */
#pragma once

#include <ambi/cores.h>

#include "queue.h"
#include "scheduler/block.h"

#define AMBI_HOOK __attribute__((weak))
#define AMBI_TELL(hook, ...) ((hook) ? (hook)(__VA_ARGS__) : (void)0)

/* The work of a launch, whose data starts with an ambiGrid. */
void ambiRunLaunch(void *data, ambiPlace place);

/* Memory. Any device may reach that of device -1. Release gives false for what is not the checker's. */
AMBI_HOOK void *ambiCheckAllocate(size_t bytes, ambiMemoryType type, int device);
AMBI_HOOK bool ambiCheckRelease(void *start);
AMBI_HOOK bool ambiCheckIsShared(const void *address);
AMBI_HOOK void ambiCheckTransfer(void *to, const void *from, size_t bytes); /* a fill has no source */
AMBI_HOOK void ambiCheckFootprint(const ambiFootprint *footprint);

/* Streams. The first runs under the queues' lock, and tickets come in order. */
AMBI_HOOK void ambiCheckEnqueued(const char *call, ambiPlace place, bool blocking, ambiWork work);
AMBI_HOOK void ambiCheckRunning(ambiPlace place, ambiWork work);
AMBI_HOOK void ambiCheckStreamFollows(uint64_t stream, ambiPlace place);
AMBI_HOOK void ambiCheckHostFollows(ambiPlace place);
AMBI_HOOK void ambiCheckHostFollowsStream(uint64_t stream);
AMBI_HOOK void ambiCheckHostFollowsAll(uint64_t ticket);
AMBI_HOOK void ambiCheckFinished(ambiPlace place);

/* Blocks. The first returns the block's dynamic shared memory, or NULL to leave that as it is. */
AMBI_HOOK void *ambiCheckBlockStarts(const ambiGrid *grid, uint64_t number);
AMBI_HOOK void ambiCheckBlockEnds(void);
AMBI_HOOK void ambiCheckWorkerEnds(void);
AMBI_HOOK void ambiCheckAtBarrier(int line, const void *caller);
AMBI_HOOK void ambiCheckBarrierOpens(void);
AMBI_HOOK void ambiCheckAtWaveCall(const void *caller);
AMBI_HOOK void ambiCheckLanesMeet(int wave, uint64_t lanes, uint64_t live);
AMBI_HOOK void ambiCheckGridMeets(bool isLeaving);

typedef enum { ambiFaultOther, ambiFaultMask, ambiFaultDeadlock } ambiFaultKind;
/* `waiting` is the rank of the thread whose wave operation is to blame, or -1 for the running thread. */
AMBI_HOOK void ambiCheckFault(ambiFaultKind kind, const char *cause, int waiting);
