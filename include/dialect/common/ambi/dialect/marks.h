/* Profiler ranges and marks, for the back end's own profiler where it has one. */
#pragma once

#include <ambi/runtime.h>

#include <ambi/backend/marks.h>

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

/* Where a program asks for profiling to start and stop, the trace gets a mark. */
static inline ambiError_t ambiProfilerStart(void) {
    ambiMark("profiler start");
    return ambiSuccess;
}

static inline ambiError_t ambiProfilerStop(void) {
    ambiMark("profiler stop");
    return ambiSuccess;
}
