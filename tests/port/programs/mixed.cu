// CUDA source that keeps its dialect, under which ambi's host names must mix with CUDA's.
#include <assert.h>
#include <cooperative_groups.h>
#include <stdio.h>

__global__ void count(int *out) { *out = cooperative_groups::this_thread_block().size() + warpSize; }

int main() {
    int *out, lanes = 0;
    cudaDeviceProp properties;
    cudaEvent_t done;
    assert(cudaMallocManaged(&out, sizeof *out) == cudaSuccess);
    assert(cudaGetDeviceProperties(&properties, 0) == cudaSuccess);
    assert(cudaDeviceGetAttribute(&lanes, cudaDevAttrWarpSize, 0) == cudaSuccess);
    assert(cudaEventCreate(&done, cudaEventDisableTiming) == cudaSuccess);
    count<<<1, 1>>>(out);
    assert(cudaEventRecord(done) == cudaSuccess && cudaEventSynchronize(done) == cudaSuccess);
    assert(*out == 33 && lanes == 32 && properties.warpSize == 32);
    puts("ok");
}
