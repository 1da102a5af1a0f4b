/* rocThrust's name for the GPU's system, as in thrust::hip::par. */
#pragma once
#pragma GCC system_header

#include_next <thrust/system/cuda/detail/execution_policy.h>

THRUST_NAMESPACE_BEGIN
namespace cuda {}
namespace hip = cuda;
THRUST_NAMESPACE_END
