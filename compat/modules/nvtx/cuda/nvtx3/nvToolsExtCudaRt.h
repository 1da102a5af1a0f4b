/* Names for streams, events and devices, which no other profiler keeps. */
#pragma once

#include <cuda_runtime_api.h>
#include <nvtx3/nvToolsExt.h>

#define nvtxNameCudaStreamA nvtxNameOsThreadA
#define nvtxNameCudaEventA nvtxNameOsThreadA
#define nvtxNameCudaDeviceA nvtxNameOsThreadA
