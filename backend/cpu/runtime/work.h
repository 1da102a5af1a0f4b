/* One piece of a stream's work, such as a launch or a copy, as queues and graphs keep it. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

#include <ambi/runtime.h>

/* A place in a stream. Every task gets a ticket from one counter, so "all that came before" is a comparison of numbers.
 * A place outlives its stream, and all zeros has always been passed. */
typedef struct {
    uint64_t stream, ticket;
} ambiPlace;

/* Something that lasts while a task, a graph or the program holds it. It is the first member of what it counts for. */
typedef struct ambiResource {
    _Atomic size_t holders;
    void (*release)(struct ambiResource *resource); /* must not wait for a stream */
} ambiResource;

/* Both take NULL. */
static inline void ambiHold(ambiResource *resource) {
    if (resource) resource->holders++;
}
static inline void ambiDrop(ambiResource *resource) {
    if (resource && --resource->holders == 0) resource->release(resource);
}

/* Gets the task's own copy of its data, and runs after a fault too. */
typedef void (*ambiTaskFunction)(void *data, ambiPlace place);

enum { AMBI_TASK_ALIGNMENT = 128 }; /* of a task's data: the most that a kernel's parameters may ask for */

/* What the checker may read from a task's data. */
typedef enum {
    ambiDataOpaque,
    ambiDataGrid,       /* it starts with an ambiGrid */
    ambiDataFootprints, /* nothing: the task reports what it uses */
} ambiDataKind;

/* The data owns nothing, because a graph may copy it and run it many times. */
typedef struct {
    ambiGraphNodeType type;
    ambiTaskFunction run; /* NULL for a mere mark in the stream */
    const void *data;
    size_t bytes;
    ambiResource *held; /* by each copy of the work; or NULL */
    ambiDataKind dataKind;
} ambiWork;
