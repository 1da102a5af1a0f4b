/* Stacks for GPU threads that wait. A fiber never leaves the host thread that made it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* All zeros describes the host thread's own stack. */
typedef struct {
    void *context;
    char *mapping;
    const void *stack;
    size_t stackBytes;
} ambiFiber;

/* Makes the next switch to the fiber call `entry`, which must not return. False if there is no memory. */
bool ambiFiberPrepare(ambiFiber *fiber, void (*entry)(void));
/* A sanitizer must be told of each switch, which this does and ambiCpuMakeJump does not. */
bool ambiFibersAreSanitized(void);
void ambiFiberSwitch(ambiFiber *from, ambiFiber *to);
void ambiFiberRelease(ambiFiber *fiber);

/* What a kernel may use: CUDA's most for one thread. */
enum { AMBI_FIBER_KERNEL_BYTES = 512 << 10 };
