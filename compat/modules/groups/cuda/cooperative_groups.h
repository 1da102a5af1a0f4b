/* CUDA's cooperative groups, which only a kernel file gets. */
#pragma once
#pragma GCC system_header

#include <cuda_runtime.h>

#ifdef AMBI_DIALECT_KERNELS
#include <ambi/dialect/groups.h>
#endif
