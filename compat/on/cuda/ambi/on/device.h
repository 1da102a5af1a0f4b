/* What HIP source's device side needs from the CUDA back end. */
#pragma once

#include <ambi/on/extended_vectors.h>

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

#ifdef __CUDA_ARCH__ /* HIP's kernels may call it, and nvcc warns of the second declaration */
#pragma nv_diagnostic push
#pragma nv_diag_suppress 20040
extern "C" inline __host__ __device__ void abort() noexcept { __trap(); }
#pragma nv_diagnostic pop
#endif
