/* CUB names its namespace after __CUDA_ARCH_LIST__, which util_device.cuh sees changed. One name serves, since every
 * file has the same tuning. */
#pragma once
#pragma GCC system_header

#include_next <cub/util_namespace.cuh>

#if !defined(CUB_DISABLE_NAMESPACE_MAGIC) && !defined(CUB_WRAPPED_NAMESPACE)
#undef CUB_DETAIL_MAGIC_NS_BEGIN
#define CUB_DETAIL_MAGIC_NS_BEGIN inline namespace _CCCL_PP_SPLICE_WITH(_, CUB, CUB_VERSION, ambi) {
#endif
