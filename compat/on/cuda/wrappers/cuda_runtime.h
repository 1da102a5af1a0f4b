/* CUDA's own runtime, with what it has removed. nvcc includes this before every kernel file. */
#pragma once
#pragma GCC system_header

#if defined(AMBI_DIALECT_HIP) && defined(__CUDACC__)
/* In HIP source warpSize is a constant. A macro would rename the device property too, so CUDA's steps aside. */
#include <cuda_runtime_api.h>
#define warpSize cudaOwnWarpSize
#include <device_launch_parameters.h>
#undef warpSize
static constexpr int warpSize = 32;
#endif

#include_next <cuda_runtime.h>

#ifndef AMBI_DIALECT_HIP
#include <ambi/on/removed.h>
#endif
