/* The portable forms need nothing of ambi's: each vendor's own compiler builds this file as it is. */
#include "numbers.h"
#include "waves.h"

// [arch-guard] Portable
__global__ void mark(int *out) {
#if __CUDA_ARCH__ >= 700 || defined(__HIP_DEVICE_COMPILE__)
    *out = 1;
#endif
}
// [end]

// [launch-bounds] Portable: give the second bound to NVIDIA only
#ifdef __HIP_PLATFORM_AMD__
#define BOUNDS(threads, blocks) __launch_bounds__(threads)
#else
#define BOUNDS(threads, blocks) __launch_bounds__(threads, blocks)
#endif
// [end]

template <class T, int value> __global__ void BOUNDS(512, 2) fill(T *out) { out[threadIdx.x] = value; }

// [grid-size] Portable: a kernel that strides suits a grid of any size, so the launch can cap it
__global__ void clear(char *bytes, size_t count) {
    const size_t threads = (size_t)gridDim.x * blockDim.x;
    for (size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x; i < count; i += threads) bytes[i] = 0;
}
// [end]

// [host-device-overload] Portable: one function, with a branch for each pass
__host__ __device__ float inverseRoot(float x) {
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
    return rsqrtf(x);
#else
    return 1 / sqrtf(x);
#endif
}
// [end]

// [unsupported-api] Portable
__device__ float sample(const float *table, int i) { return __ldg(table + i); }
// [end]

__device__ float samples[2] = {3, 4};

__global__ void useLanguage(int *failed) {
    // [index-variables] Portable
    const uint3 thread = make_uint3(threadIdx.x, threadIdx.y, threadIdx.z);
    const unsigned larger = max((unsigned)threadIdx.x, (unsigned)blockDim.x);
    // [end]
    REQUIRE(thread.x == threadIdx.x && larger == THREADS);
    REQUIRE(fabsf(inverseRoot(sample(samples, 1)) - 0.5f) < 1e-6f);
}

__constant__ int scale;

__global__ void useBuffer(int *out, int last) {
    extern __shared__ int buffer[];
    buffer[last] = scale;
    __syncthreads();
    *out = buffer[last];
}

static void checkLaunches(int *out) {
    const int value = 9, last = 60000 / sizeof(int) - 1;
    // [launch-macro] Portable: HIP takes the chevrons too
    fill<int, 7><<<1, 64>>>(out);
    // [end]
    clear<<<1, 3>>>((char *)(out + 2), 61 * sizeof(int));
    mark<<<1, 1>>>(out + 1);
    // [symbols] Portable: the variable itself
    CHECK(cudaMemcpyToSymbol(scale, &value, sizeof value));
    // [end]
    // [shared-size] Portable, up to 64 KiB
    CHECK(cudaFuncSetAttribute((const void *)useBuffer, cudaFuncAttributeMaxDynamicSharedMemorySize, 60000));
    useBuffer<<<1, 1, 60000>>>(out, last);
    // [end]
    // [legacy-name] Portable, as is a test of __HIP_PLATFORM_AMD__
    CHECK(cudaDeviceSynchronize());
    // [end]
    for (int i = 0; i < 64; i++) EXPECT(out[i], i == 0 ? value : i == 1 ? 1 : i == 63 ? 7 : 0);

    // [last-error] Portable: ask straight after the launch, and test every other call's own result
    mark<<<1, 2048>>>(out);
    const cudaError_t status = cudaGetLastError();
    // [end]
    EXPECT(status != cudaSuccess, true);
}

static bool isOnDevice(const void *pointer) {
    // [pointer-attributes] Portable
    cudaPointerAttributes attributes;
    if (cudaPointerGetAttributes(&attributes, pointer) != cudaSuccess) return false;
#if defined(__HIP_PLATFORM_AMD__) && HIP_VERSION_MAJOR < 6
    return attributes.memoryType == cudaMemoryTypeDevice;
#else
    return attributes.type == cudaMemoryTypeDevice;
#endif
    // [end]
}

static void checkCalls(int *data) {
    const int bytes = sizeof(int), device = 0;
    int *pinned = nullptr, *onDevice = nullptr, migrates = 0;
    // [typed-calls] Portable, with cudaHostAlloc mapped to hipHostMalloc
    CHECK(cudaHostAlloc((void **)&pinned, bytes, 0));
    CHECK(cudaFuncSetAttribute((const void *)mark, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes));
    // [end]
    CHECK(cudaMalloc(&onDevice, bytes));
    EXPECT(isOnDevice(onDevice) && !isOnDevice(pinned) && !isOnDevice(&bytes), true);
    CHECK(cudaFree(onDevice));
    CHECK(cudaFreeHost(pinned));

    // [removed-property] Portable
    int kilohertz = 0;
    CHECK(cudaDeviceGetAttribute(&kilohertz, cudaDevAttrClockRate, device));
    // [end]
    EXPECT(kilohertz > 0, true);

    CHECK(cudaDeviceGetAttribute(&migrates, cudaDevAttrConcurrentManagedAccess, device));
    if (!migrates) return;
    cudaStream_t stream = nullptr;
    // [changed-signature] Portable
#if CUDART_VERSION >= 13000
    CHECK(cudaMemPrefetchAsync(data, bytes, cudaMemLocation{cudaMemLocationTypeDevice, device}, 0, stream));
#else
    CHECK(cudaMemPrefetchAsync(data, bytes, device, stream));
#endif
    // [end]
    SYNC();
}

int main() {
    int *out = managed<int>(64);
    checkWaves();
    checkNumbers();
    runRequirements(useLanguage, THREADS);
    checkLaunches(out);
    checkCalls(out);
    puts("ok");
}
