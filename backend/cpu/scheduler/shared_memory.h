/* Shared memory. A block stays on one host thread, so each host thread has a range of its own, far from the heap and
 * from the scheduler's state. Arrays lie apart in it, and an overrun that a GPU would forgive harms nothing. */
#pragma once

/* The calling thread's dynamic shared memory, or NULL without memory. */
void *ambiDynamicSharedMemory(void);
