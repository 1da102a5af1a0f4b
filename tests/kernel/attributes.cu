/* What ambicc reads of a kernel on the CPU: its launch bounds and its shared memory. */
#include <type_traits>

#include "../dialect/programs/check.h"

template <int threads, class T> __launch_bounds__(threads, 2) __global__ void tiled(int *out) {
    __shared__ T first[threads], second[threads];
    alignas(4) __shared__ char third[8];
    static_assert(std::extent<decltype(first)>::value == threads, "a shared array has its own type");
    first[threadIdx.x] = second[threadIdx.x] = third[0] = 1;
    *out = (int)(first[0] + second[0]) + third[0];
}

__shared__ int ofFile[16], unused[4];
template <class T> __device__ T exchange(T value) {
    __shared__ T slots[32];
    slots[threadIdx.x] = value;
    return slots[0];
}
__device__ int exchangeTwice(int value) { return exchange(exchange(value)) + (ofFile[0] = 0); }
__global__ void throughHelpers(int *out) {
    __shared__ int unused[2];
    *out = unused[0] = exchangeTwice(1) + exchange(ofFile[0]);
}

/* Each kernel has the arrays of the instances and the overloads that it calls, and no others. */
__device__ int staged(int value) { return exchange(value) + exchange((short)value); }
__device__ int staged(double value) {
    __shared__ double slots[100], more[2];
    more[0] = slots[threadIdx.x] = value;
    return (int)(slots[0] + more[0]);
}
template <class T> __global__ void throughOverloads(int *out) { *out = staged((T)*out); }

__global__ void dynamic(int *out) {
    extern __shared__ int values[];
    *out = values[0] = 4;
}

/* A GPU's shared memory is far from all else. */
__global__ void overrun(int *out, int count) {
    __shared__ int few[4];
    int *volatile unbounded = few;
    for (int i = -count; i < count; i++) unbounded[i] = -1;
    __syncthreads();
    atomicAdd(out, (int)threadIdx.x + few[0]);
}

static void retune(int *out) {
    int value = 5, *values[] = {out};
    void *arguments[] = {values};
    cudaKernelNodeParams call = {};
    call.func = (void *)dynamic;
    call.gridDim = call.blockDim = 1;
    call.sharedMemBytes = sizeof value;
    call.kernelParams = arguments;
    cudaGraph_t graph;
    cudaGraphNode_t node;
    cudaGraphExec_t executable;
    CHECK(cudaGraphCreate(&graph, 0));
    CHECK(cudaGraphAddKernelNode(&node, graph, nullptr, 0, &call));
    values[0] = out + 1;
    CHECK(cudaGraphKernelNodeSetParams(node, &call));
    CHECK(cudaGraphInstantiateWithFlags(&executable, graph, 0));
    out[0] = value;
    CHECK(cudaGraphLaunch(executable, nullptr));
    SYNC();
    EXPECT(out[0] * 10 + out[1], 54);
}

int main() {
    int *out = managed<int>(2), blocks = -1, most = 0;
    cudaFuncAttributes attributes;
    CHECK(cudaFuncGetAttributes(&attributes, tiled<64, double>));
    EXPECT(attributes.maxThreadsPerBlock, 64);
    EXPECT(attributes.sharedSizeBytes, 2 * 64 * sizeof(double) + 8);
    CHECK(cudaFuncGetAttributes(&attributes, throughHelpers));
    EXPECT(attributes.sharedSizeBytes, (16 + 32 + 2) * sizeof(int));
    CHECK(cudaFuncGetAttributes(&attributes, throughOverloads<int>));
    EXPECT(attributes.sharedSizeBytes, 32 * (sizeof(int) + sizeof(short)));
    CHECK(cudaFuncGetAttributes(&attributes, throughOverloads<double>));
    EXPECT(attributes.sharedSizeBytes, (100 + 2) * sizeof(double));
    CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, tiled<64, double>, 128, 0));
    EXPECT(blocks, 0);
    tiled<64, double><<<1, 128>>>(out);
    EXPECT(cudaGetLastError() != cudaSuccess, true);

    CHECK(cudaDeviceGetAttribute(&most, cudaDevAttrMaxSharedMemoryPerBlock, 0));
    tiled<64, double><<<1, 1, most>>>(out);
    EXPECT(cudaGetLastError(), cudaErrorInvalidValue);
    dynamic<<<1, 1, most + 4>>>(out);
    EXPECT(cudaGetLastError(), cudaErrorInvalidValue);
    CHECK(cudaDeviceGetAttribute(&most, cudaDevAttrMaxSharedMemoryPerBlockOptin, 0));
    CHECK(cudaFuncSetAttribute(dynamic, cudaFuncAttributeMaxDynamicSharedMemorySize, most));
    dynamic<<<1, 1, most>>>(out);
    SYNC();
    EXPECT(*out, 4);

    *out = 0;
    overrun<<<1, 8>>>(out, 2000);
    SYNC();
    EXPECT(*out, 20);
    retune(out);
    puts("ok");
}
