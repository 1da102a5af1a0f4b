/* How every call gives work to a stream. */
#pragma once

#include "work.h"

/* A stream that is being captured keeps the work for its graph, and gives a place that has been passed.
 * `place` may be NULL. */
ambiError_t ambiEnqueue(const char *call, ambiStream_t stream, ambiWork work, ambiPlace *place);
