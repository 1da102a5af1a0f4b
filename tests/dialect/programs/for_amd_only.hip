/* The HIP half of a project that is written in CUDA's names: it refuses any platform but AMD's, defines CUDA's names as
 * HIP's, and brings its own versions of the intrinsics that HIP lacks. */
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>

#include "check.h"

#ifndef __HIP_PLATFORM_AMD__
#error "only AMD's platform is supported"
#endif
#ifdef CUDART_VERSION
#define IS_BUILT_AS_CUDA 1
#else
#define IS_BUILT_AS_CUDA 0
#endif

#undef cudaEventDisableTiming
#undef cudaStreamPerThread
#define cudaError_t hipError_t
#define cudaSuccess hipSuccess
#define cudaEvent_t hipEvent_t
#define cudaEventDisableTiming hipEventDisableTiming
#define cudaEventCreateWithFlags hipEventCreateWithFlags
#define cudaEventRecord hipEventRecord
#define cudaStreamPerThread hipStreamPerThread
#undef __shfl_sync
#define __shfl_sync(mask, value, lane, width) __shfl(value, lane, width)

#include <hip/hip_cooperative_groups.h>

/* CUDA's own wraps round. */
static __device__ unsigned __vsub4(unsigned a, unsigned b) { return a > b ? a - b : 0; }
static __device__ unsigned __hgt2_mask(__half2 a, __half2 b) { return __low2float(a) > __low2float(b); }

__global__ void ownIntrinsics(int *failed) {
    const unsigned zero = blockIdx.y;
    if (zero) abort();
    REQUIRE(__vsub4(zero + 1, zero + 2) == 0);
    REQUIRE(__hgt2_mask(__float2half2_rn(2), __float2half2_rn((float)zero)) == 1);
#if defined(__gfx1030__) || defined(__gfx906__)
    float sum = 1;
    const __half2 a = __floats2half2_rn(2, 3), b = __floats2half2_rn(5, 7);
    asm volatile("v_dot2_f32_f16 %0, %1, %2, %0" : "+v"(sum) : "v"(a), "v"(b));
    int bytes = 0;
    asm("v_dot4_i32_i8 %0, %1, %2, %3" : "=v"(bytes) : "v"(0x02FF + zero), "v"(0x0304), "v"(10));
    REQUIRE(sum == 32 && bytes == 12);
#endif
}

/* The host chooses its path by the architecture's name, and the kernel by its macro. */
__global__ void nameArchitecture(int *number) {
#if defined(__gfx1030__)
    *number = 1030;
#elif defined(__gfx906__)
    *number = 906;
#else
    *number = 0;
#endif
}

static void checkArchitecture() {
    hipDeviceProp_t properties;
    CHECK(hipGetDeviceProperties(&properties, 0));
    int *number = managed<int>(1);
    nameArchitecture<<<1, 1>>>(number);
    SYNC();
    EXPECT(strncmp(properties.gcnArchName, "gfx", 3), 0);
    EXPECT(*number == 1030, strncmp(properties.gcnArchName, "gfx1030", 7) == 0);
    EXPECT(*number == 906, strncmp(properties.gcnArchName, "gfx906", 6) == 0);
}

__global__ void useLastByte(int *out, int bytes) {
    extern __shared__ char pool[];
    if (threadIdx.x == 1) pool[bytes - 1] = 7;
    __syncthreads();
    if (threadIdx.x == 0) *out = pool[bytes - 1];
}

/* Every architecture of AMD's gives a block 64 KiB or more, with no opt-in. */
static void checkSharedMemory() {
    hipDeviceProp_t properties;
    int bytes = 0, *out = managed<int>(1);
    CHECK(hipGetDeviceProperties(&properties, 0));
    CHECK(hipDeviceGetAttribute(&bytes, hipDeviceAttributeMaxSharedMemoryPerBlock, 0));
    EXPECT(bytes >= 64 << 10 && properties.sharedMemPerBlock == (size_t)bytes, true);
    useLastByte<<<1, 2, bytes>>>(out, bytes);
    SYNC();
    EXPECT(*out, 7);
}

int main() {
    checkArchitecture();
    checkSharedMemory();
    EXPECT(IS_BUILT_AS_CUDA, 0);
    cudaEvent_t event;
    const hipError_t status = cudaEventCreateWithFlags(&event, cudaEventDisableTiming);
    EXPECT(status == hipSuccess && status == cudaSuccess, true);
    CHECK(cudaEventRecord(event, cudaStreamPerThread));
    CHECK(hipEventDestroy(event));
    CHECK(hipMemAdvise(managed<int>(1), sizeof(int), hipMemAdviseSetCoarseGrain, 0));
    runRequirements(ownIntrinsics, 1);
    puts("ok");
}
