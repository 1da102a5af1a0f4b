/* For clangd, which reads a kernel file of any dialect as CUDA, with no SDK. ambicc --editor-flags puts this first.
 * Nothing is compiled with it. */
#pragma once
#pragma clang system_header

#undef __CUDA_ARCH__

/* The C library serves both sides. The macro keeps C++'s headers from coming in with it. */
#pragma clang force_cuda_host_device begin
#define _GLIBCXX_INCLUDE_NEXT_C_HEADERS
#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#undef _GLIBCXX_INCLUDE_NEXT_C_HEADERS
#pragma clang force_cuda_host_device end

/* C++'s library stays the host's, or its later headers would contradict these. clang adds the device's new. */
#define __device__ __attribute__((device))
#define __host__ __attribute__((host))
#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <new>
#include <utility>
#undef __device__
#undef __host__

/* All of ambi serves both sides, as on the CPU. */
#pragma clang force_cuda_host_device begin
#include <ambi/runtime.h>

/* What clang makes of <<<>>> when it knows of no CUDA. */
extern "C" int cudaConfigureCall(dim3 grid, dim3 block, size_t sharedBytes = 0, ambiStream_t stream = nullptr);

#if defined(AMBI_DIALECT_CUDA)
#include <cuda_runtime.h>

#include <ambi/tile.h>
#elif defined(AMBI_DIALECT_HIP)
#include <hip/hip_runtime.h>
#else
#include <ambi/ambi.h>
#include <ambi/tile.h>
#endif
#pragma clang force_cuda_host_device end

#undef AMBI_DEVICE
#define AMBI_DEVICE AMBI_HOST_DEVICE
#undef __global__
#undef __device__
#undef __host__
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __host__ __attribute__((host))
#if __clang_major__ < 15 /* from which on it is a keyword */
#define __noinline__
#endif
