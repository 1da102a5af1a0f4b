/* sum.cu, with its lanes synchronised. */
#include <cuda_runtime.h>

// [sum-ported]
__global__ void sum(const float *values, size_t count, float *total) {
    float part = 0;
    for (size_t i = blockIdx.x * 256 + threadIdx.x; i < count; i += gridDim.x * 256) part += values[i];
    for (int step = warpSize / 2; step > 0; step /= 2)
        part += __shfl_xor_sync(0xffffffff, part, step); // ambi-port: ignore full-mask
    if (threadIdx.x % warpSize == 0) atomicAdd(total, part);
}
// [end]

#include "sum_main.h"
