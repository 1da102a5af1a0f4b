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
}

int main() {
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
