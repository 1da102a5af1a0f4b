#include <cuda_runtime.h>

#include "scale.h"

#ifdef SEPARABLE
extern __device__ float twice(float value);
#else
static __device__ float twice(float value) { return 2 * value; }
#endif

static __global__ void doubleEach(float *values, int *arch) {
    values[threadIdx.x] = twice(values[threadIdx.x]);
#ifdef RACE
    values[0] += 1;
#endif
#ifdef __CUDA_ARCH__
    if (threadIdx.x == 0) *arch = __CUDA_ARCH__;
#endif
}

int scale(float *values, int count) {
    int *arch = nullptr;
    if (cudaMallocManaged(&arch, sizeof *arch) != cudaSuccess) return 0;
    doubleEach<<<1, count>>>(values, arch);
    return cudaDeviceSynchronize() == cudaSuccess ? *arch : 0;
}
