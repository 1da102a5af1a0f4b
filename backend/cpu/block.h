/* Runs one block on the calling host thread. */
#pragma once

#include <ambi/launch.h>

enum { AMBI_CPU_MAX_SHARED_BYTES = 227 << 10 };

typedef struct {
    ambiKernel kernel;
    dim3 grid, block;
    size_t sharedBytes;
    const void *arguments;
} ambiGrid;

/* `number` counts blocks with x varying fastest. A failure is reported with ambiRaiseFault. */
void ambiRunBlock(const ambiGrid *grid, uint64_t number);

/* Frees the calling host thread's stacks, before it ends. */
void ambiReleaseWorker(void);
