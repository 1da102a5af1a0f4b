/* Where allocations come from: mappings of their own, with margins, and with every record kept elsewhere. So an overrun
 * that a GPU would forgive lands on spare bytes or on another allocation, and never on the C library's heap. */
#pragma once

#include <stdbool.h>

#include <ambi/runtime.h>

/* Aligned as a GPU's allocations are. NULL without memory. The type and the device are for the checker. */
void *ambiHeapAllocate(size_t bytes, ambiMemoryType type, int device);
/* `bytes` is what was asked for. */
void ambiHeapFree(void *start, size_t bytes);
/* Whether no other allocation lies in the pages of one of this size. */
bool ambiHasOwnPages(size_t bytes);

/* A hint for the whole huge pages within a large range, which spares kernels misses in the TLB. */
void ambiPreferHugePages(void *start, size_t bytes);
