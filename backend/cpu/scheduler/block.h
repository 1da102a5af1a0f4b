/* Runs blocks, one at a time, on the calling host thread. */
#pragma once

#include "fiber.h"
#include "observer.h"
#include "pool.h"

/* Runs the first of the blocks, and perhaps more, and returns the first that is left. Their numbers count with x
 * varying fastest. Of a cooperative launch it runs one. A failure is reported with ambiRaiseFault. */
uint64_t ambiRunBlocks(const ambiGrid *grid, ambiItemRange blocks);
/* Comes between the blocks of two launches. */
void ambiLeaveGrid(void);

/* The rest are called from within a kernel. */

/* Raises a fault that names the running thread, and leaves the block. */
_Noreturn void ambiAbandonBlock(ambiError_t status, const char *cause);
_Noreturn void ambiAbandonBlockFor(ambiError_t status, ambiMistake mistake);
/* As ambiCpuYield, for a thread that is known to wait for another block. */
void ambiYieldToOtherBlocks(void);

/* A number that stays the same for as long as one GPU thread runs without waiting. 0 outside a kernel, and within the
 * scheduler. A signal handler may call it. */
uint64_t ambiRunOfThread(void);

const ambiGrid *ambiRunningGrid(void);
const ambiStack *ambiRunningStack(void);
