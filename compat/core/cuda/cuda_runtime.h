/* CUDA's runtime, and in a kernel file the device side. */
#pragma once
#pragma GCC system_header

#define __CUDA_RUNTIME_H__
#include <cuda_runtime_api.h>

#if defined(AMBI_DIALECT_KERNELS) && defined(AMBI_DIALECT_CUDA)
#include <ambi/dialect/cuda_device.h>

#include <ambi/dialect/generated/joined_cuda_device.h>
#endif
