/* Borrows device memory for a workspace, without starving the program. */
#pragma once

#include <stdbool.h>

#include <ambi/runtime.h>

/* Whether the current device has room for ambi's code, which the driver loads at the first launch. */
bool hasRoomToRun(void);

/* False if memory is short. Release it with ambiFreeAsync. */
bool borrow(void **memory, size_t bytes, ambiStream_t stream);
