/* The calls that start and stop a profiler. */
#pragma once

#include <cuda_runtime_api.h>

#define cudaProfilerStart ambiProfilerStart
#define cudaProfilerStop ambiProfilerStop
