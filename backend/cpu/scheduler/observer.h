/* All that the scheduler tells the checker. Each call is made on the host thread that runs the block. */
#pragma once

#include "grid.h"
#include "wave.h"

typedef enum {
    ambiMistakeCrash,
    ambiMistakeMask,
    ambiMistakeDeadlock,
    ambiMistakeDivision, /* the only one that the kernel survives */
} ambiMistakeKind;

typedef struct {
    ambiMistakeKind kind;
    const char *cause;
    int waiting;           /* the rank of the thread whose wave operation is to blame, or -1 for the running thread */
    uintptr_t instruction; /* that raised a signal, or 0 */
} ambiMistake;

typedef struct {
    /* Returns the block's dynamic shared memory. */
    void *(*blockStarts)(const ambiGrid *grid, uint64_t number);
    void (*blockEnds)(void);
    void (*threadWaits)(ambiCpuWaitKind kind, uintptr_t caller);
    void (*barrierOpens)(void);
    void (*lanesMeet)(const ambiWave *wave, uint64_t lanes);
    void (*gridMeets)(bool isLeaving);
    void (*mistakeMade)(ambiMistake mistake);
    /* The checker keeps shared memory itself. An array lasts as long as the calling host thread. */
    void *(*createSharedArray)(const char *name, size_t bytes);
    bool (*isShared)(const void *address);
} ambiBlockObserver;

/* Defined only in a program that is linked with the checker. */
extern const ambiBlockObserver ambiBlockChecker __attribute__((weak));

#define AMBI_TELL(observer, call) (&(observer) ? (observer).call : (void)0)
