/* Runs a launch on all the cores. */
#pragma once

#include "wave.h"

typedef struct {
    const Kernel *kernel;
    Program *program;
    uint32_t grid[3], block[3];
    uint32_t ldsBytes, scratchBytes; /* the kernel's own included */
    bool cooperative;
} Launch;

/* How many workgroups one compute unit of a card holds at once, by their waves, registers and LDS. */
int workgroupsPerUnit(const Target *target, const Kernel *kernel, int threads, size_t ldsBytes);

/* Returns when every wave has ended. The launch has been checked against the device's limits. */
void runLaunch(const Launch *launch, const void *arguments, size_t bytes);
