#pragma once

#include <cuda_runtime_api.h>

#define cudaProfilerStart ambiProfilerStart
#define cudaProfilerStop ambiProfilerStop
