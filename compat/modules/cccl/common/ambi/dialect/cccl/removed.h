/* What CUB 3 has dropped. Programs choose these names by CUDA's version, which ambi gives as 12, and hipCUB keeps them.
 * They come through a using-directive, so those of a program that restores them itself win. */
#pragma once
#pragma GCC system_header

#include <cub/config.cuh>

#if CUB_MAJOR_VERSION >= 3
#include <cuda/functional>
#include <cuda/std/functional>

namespace ambi::removed_from_cub {
using Equality = ::cuda::std::equal_to<>;
using Inequality = ::cuda::std::not_equal_to<>;
using Sum = ::cuda::std::plus<>;
using Difference = ::cuda::std::minus<>;
using Division = ::cuda::std::divides<>;
using Max = ::cuda::maximum<>;
using Min = ::cuda::minimum<>;
} // namespace ambi::removed_from_cub

CUB_NAMESPACE_BEGIN
using namespace ::ambi::removed_from_cub;
CUB_NAMESPACE_END
#endif
