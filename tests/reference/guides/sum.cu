/* Where the guide from CUDA starts: a sum as it was written before Volta. */
#include <cuda_runtime.h>

// [sum]
__global__ void sum(const float *values, size_t count, float *total) {
    __shared__ volatile float parts[256];
    float part = 0;
    for (size_t i = blockIdx.x * 256 + threadIdx.x; i < count; i += gridDim.x * 256) part += values[i];
    parts[threadIdx.x] = part;
    __syncthreads();
    for (unsigned step = 128; step >= 32; step /= 2) {
        if (threadIdx.x < step) parts[threadIdx.x] += parts[threadIdx.x + step];
        __syncthreads();
    }
    for (unsigned step = 16; step > 0; step /= 2) // one warp is left, so no barrier
        if (threadIdx.x < step) parts[threadIdx.x] += parts[threadIdx.x + step];
    if (threadIdx.x == 0) atomicAdd(total, parts[0]);
}
// [end]

#include "sum_main.h"
