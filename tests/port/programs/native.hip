// HIP source that becomes native, with each form of its launches.
#include "hip/hip_runtime.h"
#include <stdio.h>

#define ONCE(statement) statement

__device__ int total;

__global__ void early(hipLaunchParm, int a, int b) { atomicAdd(&total, a + b); }
template <class T> __global__ void deduced(T amount) { atomicAdd(&total, (int)amount); }
template <class T, int amount> __global__ void named() {
    HIP_DYNAMIC_SHARED(T, one);
    one[hipThreadIdx_x] = amount;
    atomicAdd(&total, __shfl(one[0], 0) * __popcll(__ballot(1)));
}
__global__ void vectors(float2 v) {
    const float2 twice = v + v;
    atomicAdd(&total, (int)twice.y);
}

int main() {
    hipLaunchKernel(early, 1, 1, 0, 0, 1, 2);
    hipLaunchKernelGGL(deduced, 1, 1, 0, 0, 4.0);
    ONCE(hipLaunchKernelGGL(deduced, dim3(1), dim3(1), 0, 0, 8));
    ONCE(hipLaunchKernelGGL(HIP_KERNEL_NAME(named<int, 16>), 1, 1, sizeof(int), 0));
    vectors<<<1, 1>>>(make_float2(0, std::max(16.0f, 1.0f)));
    int got = 0;
    assert(hipMemcpyFromSymbol(&got, HIP_SYMBOL(total), sizeof got) == hipSuccess && got == 63);
    puts("ok");
}
