/* HIP that goes wrong on NVIDIA or in another version of ROCm, and that ambicc mends. */

// [hip-on-nvidia] With ROCm 5.2's headers and nvcc 12.0 or 13.0, this line alone does not compile
#include <hip/hip_runtime.h>
// [end]

#include <algorithm>
#include <hip/hip_fp8.h>

#include "waves.h"

// [wavefront-macro] Goes wrong with clang 22: a macro that is not defined counts as 0
#if __AMDGCN_WAVEFRONT_SIZE == 64
using LaneMask = uint64_t;
#else
using LaneMask = uint32_t;
#endif
// [end]

// [legacy-name] False since ROCm 6.0, with no warning
#ifdef __HIP_PLATFORM_HCC__
constexpr bool onAmd = true;
#else
constexpr bool onAmd = false;
#endif
// [end]

#ifdef __HIP_PLATFORM_AMD__
static_assert(onAmd);
#else
static_assert(!onAmd);
#endif

__global__ void useWave(int *failed) {
    // [constant-warp-size] An error in CUDA and in ROCm 7
    __shared__ int totals[1024 / warpSize];
    // [end]
    if (threadIdx.x == 0) totals[0] = sizeof totals;
    __syncthreads();
    REQUIRE(totals[0] == 4096 / warpSize && 8 * sizeof(LaneMask) == warpSize);

    // [missing-warp-function] HIP's, which CUDA lacks
    const unsigned lane = __lane_id();
    const uint64_t below = __lanemask_lt();
    // [end]
    REQUIRE(lane == threadIdx.x % warpSize && below == (1ull << lane) - 1);
}

__global__ void useTypes(int *failed) {
    // [vector-init] (2, 2, 2, 2) before ROCm 7; (2, 0, 0, 0) since; an error in CUDA
    const float4 twos(2.0f);
    // [end]
    REQUIRE(twos.x == 2 && (twos + twos).x == 4);
#if HIP_VERSION_MAJOR < 7
    REQUIRE(twos.w == 2);
#endif

    const int a = threadIdx.x, b = 5;
    // [host-device-overload] nvcc refuses this without --expt-relaxed-constexpr
    const int larger = std::max(a, b);
    // [end]
    REQUIRE(larger == 5);

    __shared__ float sum;
    float *total = &sum;
    sum = 0;
    // [unsafe-atomics] May add nothing, if total is in pinned or managed memory
    unsafeAtomicAdd(total, 1.0f);
    // [end]
    atomicMax(total, 0.5f);
    REQUIRE(sum == 1);
}

static void checkFp8() {
    // [fp8-format] A byte that NVIDIA wrote for 1.0 reads as 0.5
    __hip_fp8_e4m3_fnuz weight;
    weight.__x = 0x38;
    const float value = (float)weight;
    // [end]
    EXPECT(value, 0.5);
}

__constant__ int scale;

__global__ void useBuffer(int *out, int last) {
    // [dynamic-shared] Right on both vendors; a plain C++ compiler finds no such array to link
    extern __shared__ int buffer[];
    // [end]
    // [dynamic-shared] In native ambi source, for all three
    int *values = ambiDynamicShared<int>();
    // [end]
    buffer[last] = scale;
    __syncthreads();
    *out = values[last];
}

static void checkLaunch(int *out) {
    const int value = 7, last = 60000 / sizeof(int) - 1;
    // [symbols] Right on AMD; HIP's NVIDIA header makes it &scale
    CHECK(hipMemcpyToSymbol(HIP_SYMBOL(scale), &value, sizeof value));
    // [end]
    // [shared-size] Fine on AMD; NVIDIA refuses the launch
    useBuffer<<<1, 1, 60000>>>(out, last);
    // [end]
    SYNC();
    EXPECT(*out, value);
}

int main() {
    checkWaves();
    runRequirements(useWave, THREADS);
    runRequirements(useTypes, 1);
    checkFp8();
    checkLaunch(managed<int>(1));
    puts("ok");
}
