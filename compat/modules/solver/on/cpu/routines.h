/* One problem, solved by LAPACK. */
#pragma once

#include "calls.h"

/* Returns the routine's `info`. It stops the device if there is no memory. */
int ambiSolveWithLapack(const Call *call);
