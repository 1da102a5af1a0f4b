/* The runtime's host threads. One that has finished waits a while for more work, since it keeps its fibers' stacks.
 * Each has the default floating-point environment and can take a kernel's signals, whatever its creator had. */
#pragma once

#include <stdbool.h>

/* Calls the function at once, in a thread that is doing nothing else. False if no thread can be made. */
bool ambiRunInThread(void (*function)(void *data), void *data);
