/* What HIP source's device side needs from the CUDA back end. */
#pragma once

#ifdef __CUDA_ARCH__
#define AMBI_IN_DEVICE_PASS 1
#else
#define AMBI_IN_DEVICE_PASS 0
#endif

#undef __launch_bounds__
#define __launch_bounds__(...) __annotate__(launch_bounds(ambi::firstBound(__VA_ARGS__)))

namespace ambi {
AMBI_DEVICE void requireCaller(ambiLaneMask, int) {} /* compute-sanitizer does */
} // namespace ambi

AMBI_DEVICE long long wall_clock64() { return clock64(); }

/* nvcc would ignore clang's attribute, and leave a scalar. */
// clang-format off
#define ext_vector_type(count) _Pragma("GCC error \"ambi: nvcc has no ext_vector_type. Use float4 or its kin.\"")
// clang-format on
#define __ext_vector_type__(count) ext_vector_type(count)
