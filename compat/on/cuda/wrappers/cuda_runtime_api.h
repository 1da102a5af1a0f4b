/* CUDA's own host API, with what it has removed. */
#pragma once
#pragma GCC system_header

#include_next <cuda_runtime_api.h>

#if !defined(AMBI_DIALECT_HIP) && !defined(__CUDA_RUNTIME_H__)
#include <cuda_runtime.h>
#endif
