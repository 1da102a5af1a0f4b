/* Checks each access against its area's bounds, and against what the area's cells remember. */
#pragma once

#include "areas.h"

/* Beside the kinds that a cell keeps. A volatile access is atomic, except between the lanes of a wave in shared
 * memory, where it is the old way of counting on lockstep. A copy may move bytes that nothing has written. */
enum { VOLATILE = 4, COPYING = 8 };

/* `call` is the return address into the user's code. False if the memory is none that the checker watches. */
bool ambiCheckAccess(const void *address, size_t bytes, unsigned kind, uintptr_t call);

/* Two writes of one value do no harm, so a race between writes is judged once the second has been made. */
void ambiSettleWrite(void);
void ambiSettleBlock(void);
