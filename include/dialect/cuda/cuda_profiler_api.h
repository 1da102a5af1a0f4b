#pragma once

#include <cuda_runtime_api.h>

#include <ambi/dialect/marks.h>

#define cudaProfilerStart ambiProfilerStart
#define cudaProfilerStop ambiProfilerStop
