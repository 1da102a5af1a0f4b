/* Reports: on standard error, and as JSON in the file that AMBI_CHECK_JSON names. A program that has had one ends
 * with a status other than 0. */
#pragma once

#include "context.h"

typedef enum {
    OUT_OF_BOUNDS,
    USE_AFTER_FREE,
    MISALIGNED,
    UNINITIALISED,
    RACE,
    HOST_RACE,
    STREAM_RACE,
    NARROW_SCOPE,
    DIVERGENT_BARRIER,
    DIVERGENT_WAVE_CALL,
    ABSENT_LANE,
    BAD_MASK,
    DEADLOCK,
    LANE_SPIN,
    DEVICE_POINTER_ON_HOST,
    HOST_POINTER_IN_KERNEL,
    PEER_POINTER,
    DIVISION,
    WIDE_SHIFT,
    PRECONDITION,
    KERNEL_FAULT,
    KINDS
} Kind;

/* Who did what, and where. */
typedef struct {
    const char *deed; /* NULL if there is no such party */
    uint32_t actor;
    int thread;
    uintptr_t call; /* 0 for the running thread's present place */
} Party;

typedef struct {
    Kind kind;
    Party first, second;
    const Allocation *allocation; /* or NULL */
    const void *address;
} Finding;

/* The running thread. */
Party ambiThisParty(const char *deed, uintptr_t call);
/* Says nothing of a fault that it has reported, or that the source suppresses. */
void ambiReport(Finding finding);
