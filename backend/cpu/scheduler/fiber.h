/* Stacks for GPU threads that wait. A fiber never leaves the host thread that made it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include <ambi/backend/switch.h>

/* All zeros describes the host thread's own. */
typedef struct {
    char *mapping;
    const void *start;
    size_t bytes;
} ambiStack;

/* The two lie apart, since a switch reads only the first. */
typedef struct {
    ambiCpuContext *context;
    ambiStack *stack;
} ambiFiber;

/* Makes the next switch to the fiber call `entry`, which must not return. False if there is no memory. */
bool ambiFiberPrepare(ambiFiber fiber, void (*entry)(void));
void ambiFiberSwitch(ambiFiber from, ambiFiber to);
/* Whether ambiCpuSwitch will do as well. */
bool ambiFibersSwitchInline(void);
/* Whether the program runs under AddressSanitizer. */
bool ambiIsSanitized(void);
void ambiStackRelease(ambiStack *stack);

/* What a kernel may use: CUDA's most for one thread. */
enum { AMBI_FIBER_KERNEL_BYTES = 512 << 10 };
