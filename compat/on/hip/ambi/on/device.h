/* What the dialects' device side needs from the HIP back end. */
#pragma once

#ifdef __HIP_DEVICE_COMPILE__
#define AMBI_IN_DEVICE_PASS 1
#else
#define AMBI_IN_DEVICE_PASS 0
#endif

/* clang 22 defines neither, and in a condition they would count as 0. */
#if !defined(AMBI_DIALECT_CUDA) && !defined(__AMDGCN_WAVEFRONT_SIZE)
#define __AMDGCN_WAVEFRONT_SIZE AMBI_HIP_WAVE_SIZE
#endif
#if !defined(AMBI_DIALECT_CUDA) && !defined(__AMDGCN_WAVEFRONT_SIZE__)
#define __AMDGCN_WAVEFRONT_SIZE__ AMBI_HIP_WAVE_SIZE
#endif

/* clang wants this declared, and with per-thread streams HIP 5 declares it only under another name. */
#pragma push_macro("hipLaunchKernel")
#undef hipLaunchKernel
extern "C" hipError_t hipLaunchKernel(const void *, dim3, dim3, void **, size_t, hipStream_t);
#pragma pop_macro("hipLaunchKernel")

/* clang makes <<<>>> call the function of this name. One that is local to the file wins over HIP's, so the launch
 * passes through ambi's checks, and its error is kept until it is read. */
static hipError_t ambiLaunchFromChevrons(const void *, dim3, dim3, void **, size_t, hipStream_t) asm("hipLaunchKernel");
__attribute__((used)) static hipError_t ambiLaunchFromChevrons(const void *kernel, dim3 grid, dim3 block,
                                                               void **arguments, size_t sharedBytes,
                                                               hipStream_t stream) {
    return ambiLaunchKernel(kernel, grid, block, arguments, sharedBytes, stream);
}

namespace ambi {

/* A lockstep wave would ignore a mask that omits its caller, and give a wrong result in silence. */
AMBI_DEVICE void requireCaller(ambiLaneMask omitted, int lane) {
    if (omitted >> lane & 1) __builtin_trap();
}

AMBI_DEVICE void require(bool, const char *) {} /* only the CPU's checker reports a broken precondition */

AMBI_DEVICE bool isShared(const void *address) {
    return __builtin_amdgcn_is_shared((const __attribute__((address_space(0))) void *)address);
}
AMBI_DEVICE bool isLocal(const void *address) {
    return __builtin_amdgcn_is_private((const __attribute__((address_space(0))) void *)address);
}
AMBI_DEVICE bool isCooperative() { return __ockl_grid_is_valid(); }
AMBI_DEVICE void syncGrid() { __ockl_grid_sync(); }

} // namespace ambi

#ifdef AMBI_DIALECT_CUDA
/* HIP has these for kernels alone, and clang takes each side's own overload. */
#include <ambi/dialect/gpu_math.h>
AMBI_GPU_MATH(rsqrt, (double x), 1 / sqrt(x))

#undef __launch_bounds__
#define __launch_bounds__(...) __attribute__((amdgpu_flat_work_group_size(1, ambi::firstBound(__VA_ARGS__))))

/* Source that serves both vendors must take its CUDA branches. */
#undef __HIPCC__
#undef __HIP_PLATFORM_AMD__
#undef __HIP_PLATFORM_HCC__
#undef __HIP_DEVICE_COMPILE__
#endif
