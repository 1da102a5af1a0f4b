/* CUDA that goes wrong in HIP or in another version of CUDA, and that ambicc mends. */
#include "numbers.h"
#include "waves.h"

// [arch-guard] An empty kernel in HIP
__global__ void mark(int *out) {
#if __CUDA_ARCH__ >= 700
    *out = 1;
#endif
}
// [end]

// [launch-bounds] Two blocks on an SM in CUDA; two waves on a SIMD in HIP, half of what was meant on CDNA
__global__ void __launch_bounds__(512, 2) bounded(int *out) { *out = 2; }
// [end]

#if __CUDA_ARCH__ >= 900
#define THREE_BOUNDS __launch_bounds__(64, 1, 1)
#else
#define THREE_BOUNDS
#endif
__global__ void THREE_BOUNDS thriceBounded(int *out, const __grid_constant__ int value) { *out = value; }

// [atomic-overloads] A redefinition in HIP
__device__ float atomicMax(float *address, float value) {
    return __int_as_float(atomicMax((int *)address, __float_as_int(value))); // for values from 0 up
}
// [end]

__global__ void useLanguage(int *failed) {
    // [index-variables] The first is an error in HIP, and the second in ROCm 5.2
    const uint3 thread = threadIdx;
    const unsigned larger = max(threadIdx.x, blockDim.x);
    // [end]
    REQUIRE(thread.x == threadIdx.x && larger == THREADS);

#if __CUDA_ARCH__ >= 800
    const int value = 1;
    // [missing-warp-function] CUDA's, which HIP lacks before ROCm 7
    const int total = __reduce_add_sync(__activemask(), value);
    // [end]
    REQUIRE(total == warpSize);
#endif

    __shared__ float largest;
    __shared__ int count;
    if (threadIdx.x == 0) largest = 0, count = 0;
    __syncthreads();
    atomicMax(&largest, (float)threadIdx.x);
    atomicAdd_block(&count, 1);
    __syncthreads();
    REQUIRE(largest == THREADS - 1 && count == THREADS);
}

static void checkLaunches(int *out) {
    mark<<<1, 1>>>(out);
    bounded<<<1, 1>>>(out + 1);
    thriceBounded<<<1, 1>>>(out + 2, 3);
    // [legacy-name] Gone in CUDA 13
    CHECK(cudaThreadSynchronize());
    // [end]
    for (int i = 0; i < 3; i++) EXPECT(out[i], i + 1);

    // [last-error] Before ROCm 7 the second call erases the launch's error
    mark<<<1, 2048>>>(out);
    CHECK(cudaDeviceSynchronize());
    const cudaError_t status = cudaGetLastError();
    // [end]
    EXPECT(status != cudaSuccess, true);
}

static bool isOnDevice(const void *pointer) {
    // [pointer-attributes] In ROCm 5 the call fails on plain memory, and 2 means an array
    cudaPointerAttributes attributes;
    CHECK(cudaPointerGetAttributes(&attributes, pointer));
    return attributes.type == 2;
    // [end]
}

static void checkCalls(int *data) {
    const int bytes = sizeof(int), device = 0;
    int *pinned = nullptr, *onDevice = nullptr;
    // [typed-calls] Neither compiles as hipMallocHost and hipFuncSetAttribute
    CHECK(cudaMallocHost(&pinned, bytes));
    CHECK(cudaFuncSetAttribute(mark, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes));
    // [end]
    CHECK(cudaMalloc(&onDevice, bytes));
    EXPECT(isOnDevice(onDevice) && !isOnDevice(pinned) && !isOnDevice(&bytes), true);
    CHECK(cudaFree(onDevice));
    CHECK(cudaFreeHost(pinned));

    // [removed-property] Gone in CUDA 13
    cudaDeviceProp properties;
    CHECK(cudaGetDeviceProperties(&properties, device));
    const int kilohertz = properties.clockRate;
    // [end]
    EXPECT(kilohertz > 0, true);

    if (!properties.concurrentManagedAccess) return;
    cudaStream_t stream = nullptr;
    // [changed-signature] Right in CUDA 12 and in HIP; an error in CUDA 13
    CHECK(cudaMemPrefetchAsync(data, bytes, device, stream));
    // [end]
    SYNC();
}

int main() {
    int *out = managed<int>(3);
    checkWaves();
    checkNumbers();
    checkLaunches(out);
    checkCalls(out);
    runRequirements(useLanguage, THREADS);
    puts("ok");
}
