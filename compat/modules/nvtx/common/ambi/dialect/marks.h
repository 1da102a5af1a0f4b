/* Profiler ranges and marks, for the back end's own profiler where it has one. */
#pragma once

#include <ambi/runtime.h>

#include <ambi/on/marks.h>

__attribute__((weak)) __thread int ambiRangeDepth; /* NOLINT(misc-definitions-in-headers): it is weak */

/* These give the level of the range, from 0, or -1 if none is open. */
static inline int ambiRangePush(const char *text) {
    ambiBackendRangePush(text);
    return ambiRangeDepth++;
}

static inline int ambiRangePop(void) {
    ambiBackendRangePop();
    return ambiRangeDepth > 0 ? --ambiRangeDepth : -1;
}
