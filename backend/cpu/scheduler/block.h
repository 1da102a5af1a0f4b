/* Runs one block on the calling host thread. */
#pragma once

#include <ambi/launch.h>

#include "fiber.h"

enum { AMBI_CPU_MAX_SHARED_BYTES = 227 << 10 };

/* Where the blocks of a cooperative launch wait for each other. */
typedef struct {
    _Atomic unsigned arrived, round, left;
} ambiMeeting;

typedef struct {
    ambiKernel kernel;
    dim3 grid, block;
    size_t sharedBytes;
    const void *arguments;
    uint64_t ticket;
    ambiMeeting *meeting; /* NULL unless the launch is cooperative */
} ambiGrid;

/* `number` counts blocks with x varying fastest. A failure is reported with ambiRaiseFault. */
void ambiRunBlock(const ambiGrid *grid, uint64_t number);
/* Comes between the blocks of two launches. */
void ambiLeaveGrid(void);

/* From within a kernel: raises a fault that names the running thread, and leaves the block. */
_Noreturn void ambiAbandonBlock(ambiError_t status, const char *cause);

const ambiStack *ambiRunningStack(void);

/* Frees the calling host thread's stacks, before it ends. */
void ambiReleaseWorker(void);
