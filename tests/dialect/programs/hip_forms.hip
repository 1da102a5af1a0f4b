/* HIP's own forms: both meanings of hipLaunchKernel, vectors, its intrinsics and its platform macros. */
#include <hip/hip_bf16.h>
#include <hip/hip_complex.h>
#include <hip/hip_cooperative_groups.h>
#include <hip/hip_ext.h>
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>
#include <roctx.h>

#include "check.h"

#if defined(__HIP_PLATFORM_AMD__) == defined(__HIP_PLATFORM_NVIDIA__) || !defined(__HIPCC__)
#error "HIP source sees one platform"
#endif

__device__ int total;

__global__ void none(hipLaunchParm) { total += 1; }
__global__ void converted(hipLaunchParm, long amount) { total += (int)amount; }
template <class T> __global__ void deduced(hipLaunchParm, T amount) { total += (int)amount; }
template <class T> __global__ void pointedTo(hipLaunchParm, const T *amount) { total += (int)*amount; }
template <class T, int factor> __global__ void named(hipLaunchParm, T amount, const int *absent) {
    total += absent ? 0 : factor * amount;
}
__global__ void modern(int amount) { total += amount; }

__global__ void intrinsics(int *failed) {
    namespace cg = cooperative_groups;
    const int t = (int)threadIdx.x, lane = (int)__lane_id();
    const uint3 index = threadIdx;
    REQUIRE(index.x == hipThreadIdx_x && max(threadIdx.x, blockDim.x) == blockDim.x);
    REQUIRE(__bitextract_u32(0xabcdu + blockIdx.y, 4, 8) == 0xbc);
    REQUIRE(__shfl(t, warpSize + 1) == t - lane + 1);
    REQUIRE(__reduce_add_sync(~0ULL, 1) == warpSize);
    REQUIRE(__builtin_nontemporal_load(failed) > 0);
    REQUIRE(__half2float(__hmax2(__floats2half2_rn(1.5f, 0), __floats2half2_rn(1, 2)).x) == 1.5f);
    REQUIRE(__bfloat162float(__float2bfloat16_rn(257.0f + blockIdx.y)) == 256);
    REQUIRE((__half22float2(__floats2half2_rn(1, 2)) * 2.0f).y == 4);
    REQUIRE(hipCimagf(hipCmulf(make_hipFloatComplex(1, 2), make_hipFloatComplex(3, 4))) == 10);
    REQUIRE(cg::reduce(cg::tiled_partition<16>(cg::this_thread_block()), 1, cg::plus<int>()) == 16);

    __shared__ float4 shared[2];
    if (t == 0) shared[0] = (float4)3, shared[1] = {1, 2, 3, 4};
#if defined(AMBI_BACKEND_HIP) && HIP_VERSION_MAJOR >= 7 /* whose own vector types put a scalar in x alone */
    if (t == 0) shared[0].y = shared[0].z = shared[0].w = 3;
#endif
    __syncthreads();
    atomicMax(&shared[0].x, (float)t);
    __syncthreads();
    REQUIRE(shared[0] + shared[1] == make_float4(128, 5, 6, 7));
#if defined(__HIP_PLATFORM_AMD__)
    REQUIRE(__builtin_amdgcn_readfirstlane(t) == t - lane);
#else
    unsigned fromPtx;
    asm("mov.u32 %0, %%laneid;" : "=r"(fromPtx));
    REQUIRE(fromPtx == (unsigned)lane);
#endif
}

static void launchEachWay() {
    float *sixteen = managed<float>(1);
    int amount = 128, got = 0;
    void *arguments[] = {&amount};
    const void *address = (const void *)modern;
    *sixteen = 16;
    hipLaunchKernel(none, 1, 1, 0, 0);
    hipLaunchKernel(converted, dim3(1), dim3(1), 0, 0, 2);
    hipLaunchKernel(deduced, 1, 1, 0, 0, 4.5);
    hipLaunchKernel(HIP_KERNEL_NAME(named<int, 2>), 1, 1, 0, 0, 4, NULL);
    hipLaunchKernel(pointedTo, 1, 1, 0, 0, sixteen);
    CHECK(hipLaunchKernel(address, dim3(1), dim3(1), arguments, 0, 0));
    CHECK(hipLaunchKernel(reinterpret_cast<const void *>(modern), 1, 1, arguments, 0, nullptr));
    hipExtLaunchKernelGGL(modern, dim3(1), dim3(1), 0, 0, nullptr, nullptr, 0, 512);
    SYNC();
    CHECK(hipMemcpyFromSymbol(&got, HIP_SYMBOL(total), sizeof got));
    EXPECT(got, 31 + 256 + 512);
}

int main() {
    roctxRangePush("forms");
    launchEachWay();
    runRequirements(intrinsics, 128);

    hipLaunchKernelGGL(modern, 1, 2048, 0, 0, 0);
    int *pinned = nullptr;
    CHECK(hipHostMalloc(&pinned, sizeof *pinned, hipHostMallocCoherent));
    EXPECT(hipGetLastError(), hipErrorInvalidConfiguration);
    hipPointerAttribute_t attributes;
    CHECK(hipPointerGetAttributes(&attributes, pinned));
    EXPECT(attributes.type == hipMemoryTypeHost && attributes.memoryType == hipMemoryTypeHost, true);
    CHECK(hipHostFree(pinned));
    CHECK(hipFuncSetAttribute(modern, hipFuncAttributeMaxDynamicSharedMemorySize, 1024));

    hipDeviceProp_t properties;
    CHECK(hipGetDeviceProperties(&properties, 0));
    EXPECT(*properties.gcnArchName && properties.sharedMemPerBlockOptin >= 64 << 10 && properties.arch.hasWarpShuffle,
           true);
    EXPECT(strcmp(hipGetErrorName(hipErrorOutOfMemory), "hipErrorOutOfMemory"), 0);
    EXPECT(roctxRangePop(), 0);
    puts("ok");
}
