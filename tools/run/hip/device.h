/* The limits of the emulated device that are not in the table of targets. */
#pragma once

#include <stddef.h>

enum { MAX_GRID_HEIGHT = 65536 }; /* blocks in y and in z */

/* hipLimitStackSize: what each lane gets, beyond a kernel's own frame, if the depth of its calls is not known. */
size_t stackLimit(void);
