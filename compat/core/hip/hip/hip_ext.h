/* A launch between two events. */
#pragma once

#include <hip/hip_runtime.h>

#define hipExtAnyOrderLaunch 1 /* a permission, which the other back ends do not use */

#define hipExtLaunchKernelGGL(kernel, ...) AMBI_LAUNCH_TIMED((kernel), __VA_ARGS__)
#define AMBI_LAUNCH_TIMED(kernel, grid, block, shared, stream, start, stop, flags, ...)                                \
    do {                                                                                                               \
        const ambiStream_t ambiStream = (stream);                                                                      \
        const ambiEvent_t ambiStart = (start), ambiStop = ((void)(flags), ambiEvent_t(stop));                          \
        if (ambiStart) (void)ambiEventRecord(ambiStart, ambiStream);                                                   \
        AMBI_LAUNCH_GGL(kernel, grid, block, shared, ambiStream, __VA_ARGS__);                                         \
        if (ambiStop) (void)ambiEventRecord(ambiStop, ambiStream);                                                     \
    } while (0)
