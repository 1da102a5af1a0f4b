/* Streams as queues of tasks. A queue that has tasks has a host thread, which runs them in order. Each function reports
 * a failure under the name `call`, and takes NULL for the current device's null stream. */
#pragma once

#include "work.h"

typedef struct {
    ambiStream_t stream;
    ambiWork work;
    ambiPlace awaited;     /* it does not start before this has been passed */
    size_t awaitedEarlier; /* or, if not 0, before the task that many places earlier in its batch has ended */
} ambiTaskOrder;

/* Enqueues all the tasks with no others between them, or none. It first waits while the last one's queue is full.
 * `last`, which may be NULL, becomes that task's place. */
ambiError_t ambiPushTasks(const char *call, const ambiTaskOrder *orders, size_t count, ambiPlace *last);

/* The host learns of what it waits for, so the checker orders that before the host's later deeds. */
bool ambiHasPassed(ambiPlace place);
void ambiAwait(ambiPlace place);
void ambiAwaitDevice(int device);
void ambiAwaitAllDevices(void);
/* For a call that waits here, but need not on a GPU. */
void ambiAwaitUnseen(ambiPlace place);
/* The same, but it gives up after a moment, in case the stream is waiting for the caller. */
void ambiAwaitBriefly(ambiPlace place);

typedef struct {
    unsigned flags;
    int priority, device;
} ambiStreamState;

/* A queue of this device is the runtime's own: no reset closes it, and no device's synchronisation waits for it. */
enum { AMBI_NO_DEVICE = -1 };

ambiStream_t ambiNullStreamOf(int device);
ambiError_t ambiOpenQueue(const char *call, ambiStream_t *stream, ambiStreamState state);
bool ambiIsOpenQueue(ambiStream_t stream);
ambiError_t ambiInspectQueue(const char *call, ambiStream_t stream, ambiStreamState *state);
ambiError_t ambiCheckStreamsDevice(const char *call, ambiStream_t stream, int device);
/* Whether a new task would start at once. The host learns nothing from it. */
bool ambiIsIdleQueue(ambiStream_t stream);
/* Waits for the queue's tasks; or, unless `waits`, gives ambiErrorNotReady if it would have to. */
ambiError_t ambiDrainQueue(const char *call, ambiStream_t stream, bool waits);
/* Its tasks still run. */
ambiError_t ambiCloseQueue(const char *call, ambiStream_t stream);
void ambiCloseQueuesOf(int device);
