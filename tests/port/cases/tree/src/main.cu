#include <config/sizes.h>
#include "reduce.cuh"

__global__ void total(float *out) {
    const float sum = reduce(out[threadIdx.x % config::tile]);
    if (threadIdx.x % config::warp_size == 0) out[threadIdx.x / 32] = sum; // finds wave-size
}
