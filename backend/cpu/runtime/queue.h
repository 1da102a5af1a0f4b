/* Streams as queues of tasks, each served by a host thread. Every task gets a ticket from one counter, so
 * "all that came before" is a comparison of numbers. Each function reports a failure under the name `call`. */
#pragma once

#include <stdbool.h>

#include <ambi/runtime.h>

/* A place in a stream. It outlives the stream, and all zeros has always been passed. */
typedef struct {
    uint64_t stream, ticket;
} ambiPlace;

/* Gets the task's own copy of its data, and runs after a fault too. */
typedef void (*ambiTaskFunction)(void *data, ambiPlace place);

enum { AMBI_TASK_ALIGNMENT = 128 }; /* of a task's data: the most that a kernel's parameters may ask for */

/* The data owns nothing, because a graph may copy it and run it many times. */
typedef struct {
    ambiGraphNodeType type;
    ambiTaskFunction run;
    const void *data;
    size_t bytes;
    void *held; /* an allocation that must last as long as any graph that holds this work, or NULL */
} ambiWork;

/* A stream that is being captured keeps the work for its graph, and gives a place that has been passed.
 * `place` may be NULL. */
ambiError_t ambiEnqueue(const char *call, ambiStream_t stream, ambiWork work, ambiPlace *place);

bool ambiHasPassed(ambiPlace place);
void ambiAwait(ambiPlace place);
void ambiAwaitInStream(ambiPlace place); /* by a task, so the host learns nothing */
void ambiAwaitAllStreams(void);

typedef struct {
    unsigned flags;
    int priority, device;
    bool idle;
} ambiStreamState;

ambiError_t ambiOpenQueue(const char *call, ambiStream_t *stream, unsigned flags, int priority);
bool ambiIsOpenQueue(ambiStream_t stream);
ambiError_t ambiInspectQueue(const char *call, ambiStream_t stream, ambiStreamState *state);
ambiError_t ambiDrainQueue(const char *call, ambiStream_t stream);
/* Its tasks still run. */
ambiError_t ambiCloseQueue(const char *call, ambiStream_t stream);
void ambiCloseQueuesOf(int device);
