/* As cub/util_namespace.cuh. */
#pragma once
#pragma GCC system_header

#include_next <thrust/detail/config/namespace.h>

#if THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_CUDA && !defined(THRUST_DISABLE_ABI_NAMESPACE) &&                     \
    !defined(THRUST_WRAPPED_NAMESPACE)
#undef THRUST_DETAIL_ABI_NS_BEGIN
#define THRUST_DETAIL_ABI_NS_BEGIN inline namespace _CCCL_PP_SPLICE_WITH(_, THRUST, THRUST_VERSION, ambi) {
#endif
