/* All that the streams and the memory tell the checker. Tickets name tasks, and ticket 0 none. */
#pragma once

#include <ambi/cores.h>

#include "scheduler/observer.h"
#include "work.h"

typedef enum {
    ambiStreamKindNull,
    ambiStreamKindBlocking, /* it and its device's null stream wait for each other's earlier work */
    ambiStreamKindNonBlocking,
} ambiStreamKind;

typedef struct {
    const char *call;
    ambiPlace place;
    ambiStreamKind streamKind;
    int device;
    uint64_t previous, awaited; /* the task before it in its stream, and one of another stream that it waits for */
    ambiWork work;
} ambiEnqueued;

typedef struct {
    /* The first is called under the queues' lock, so tickets come in order. */
    void (*taskEnqueued)(const ambiEnqueued *task);
    void (*taskStarts)(uint64_t ticket, ambiWork work);
    void (*taskEnds)(uint64_t ticket);
    /* The host has seen a task end; and a device's tasks up to a ticket, or only those that its null stream follows. */
    void (*hostFollows)(uint64_t ticket);
    void (*hostFollowsDevice)(int device, uint64_t ticket, bool onlyBlocking);

    /* The checker keeps allocations itself. Every device may reach those of AMBI_ANY_DEVICE. */
    void *(*allocate)(size_t bytes, ambiMemoryType type, int device);
    void (*initialised)(void *start); /* all of an allocation, by the runtime itself */
    void (*release)(void *start);
    void (*registered)(void *start, size_t bytes);
    void (*unregistered)(void *start);
    /* From within a task. A fill has no source. */
    void (*transfers)(void *to, const void *from, size_t bytes);
    void (*uses)(const ambiFootprint *footprint);
} ambiRuntimeObserver;

enum { AMBI_ANY_DEVICE = -1 };

/* Defined only in a program that is linked with the checker. */
extern const ambiRuntimeObserver ambiRuntimeChecker __attribute__((weak));
