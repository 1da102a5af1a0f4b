/* The kernels that ambicc has compiled, by address. Each registers itself as its program or library is loaded. */
#pragma once

#include <ambi/backend/scheduler.h>

typedef struct {
    const void *entry;
    ambiCpuKernelFacts *facts;
    const ambiCpuParameter *parameters;
    void (*call)(const void *entry, void **arguments);
} ambiRegisteredKernel;

/* All but the entry is zero for a kernel that is not known. */
ambiRegisteredKernel ambiFindKernel(const void *entry);
/* How much dynamic shared memory a launch may ask for. */
size_t ambiDynamicSharedLimit(const ambiCpuKernelFacts *facts, bool needsOptIn, int waveSize);
