/* Forms that some back end does not build. A macro picks one, and the CPU builds only the first. */
#include <hip/hip_runtime.h>

template <class T, int value> __global__ void fill(T *out) { out[threadIdx.x] = value; }

#ifdef HOST_DEVICE_OVERLOAD
// [host-device-overload] Only clang takes these two
__host__ float inverseRoot(float x) { return 1 / sqrtf(x); }
__device__ float inverseRoot(float x) { return rsqrtf(x); }
// [end]
#endif

#ifdef LAUNCH_MACRO
void launch(int *out) {
    // clang-format off
    // [launch-macro] Does not compile: the comma splits the macro's first argument
    hipLaunchKernelGGL(fill<int, 7>, 1, 64, 0, 0, out);
    // [end]
    // clang-format on
}
#endif

#ifdef INLINE_ASSEMBLY
__device__ void extract(unsigned word, unsigned &field) {
    // [inline-assembly] NVIDIA only
    asm("bfe.u32 %0, %1, 8, 4;" : "=r"(field) : "r"(word));
    // [end]
}
#endif

#ifdef UNSUPPORTED_LIBRARY
// [unsupported-library] NVIDIA only
#include <cutlass/cutlass.h>
// [end]
#endif

#ifdef UNSUPPORTED_API
// [unsupported-api] Only on the source's own vendor
__device__ float sample(hipTextureObject_t table, int i) { return tex1DLod<float>(table, i, 0); }
// [end]
#endif
