/* CUDA's types and arithmetic where HIP's differ. Each must have CUDA's result on every back end. */
#pragma once

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <stdint.h>

#include "../../dialect/programs/check.h"

// [vector-operators] Ambiguous in HIP; without it, a * b still compiles, and multiplies element by element
__device__ float2 operator*(float2 a, float2 b) { return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; }
// [end]

// [vector-alignment] 48 bytes in CUDA, and 64 in HIP
struct Body {
    int id;
    double4 position;
};
// [end]
static_assert(sizeof(Body) == 48 && sizeof(char3) == 3 && sizeof(float3) == 12 && sizeof(double3) == 24);

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
__global__ void useTypes(int *failed) {
    REQUIRE((make_float2(0, 1) * make_float2(0, 1)).x == -1);
    // [vector-init] (2, 0, 0, 0) in CUDA and ROCm 7; (2, 2, 2, 2) before
    const float4 point{2.0f};
    // [end]
    REQUIRE(point.x == 2 && point.w == 0);

    // [half2-members] 1.5 in CUDA; 15872 up to ROCm 5.7
    const __half2 pair = __floats2half2_rn(1.5f, 2.0f);
    const float low = pair.x;
    // [end]
    REQUIRE(low == 1.5f && __high2float(__hmax2(pair, __float2half2_rn(3))) == 3);

    const float value = 1 + 3 / 256.0f; /* a tie */
    // [bfloat16] Does not compile in HIP, renamed or not
    const __nv_bfloat16 narrow = __float2bfloat16_rn(value);
    const __nv_bfloat162 twice = make_bfloat162(narrow, narrow);
    // [end]
    REQUIRE(__bfloat162float(twice.y) == 1 + 4 / 256.0f);
}
#pragma GCC diagnostic pop

__global__ void useIntegers(int *failed) {
    // [min-max] In a kernel: 2 in CUDA, and -1 in HIP
    const double mixed = min(-1, 2u);
    // [end]
    REQUIRE(mixed == 2);

    const unsigned a = 1, b = 3;
    // [intrinsic-types] Never true in HIP
    const bool fewer = __popc(a) - __popc(b) < 0;
    // [end]
    REQUIRE(fewer && (long long)(__ffs(0) - 1) == -1 && __umul24(0x800000, 0x100) == 0x80000000u);

    // [halving-add] 15 in CUDA; 1 up to ROCm 6.2
    const int middle = __hadd(10, 20);
    // [end]
    REQUIRE(middle == 15 && __hadd(-3, 0) == -2 && __rhadd(10, 21) == 16 && __uhadd(~0u, ~0u) == ~0u);
}

__global__ void useMissingIntrinsics(int *failed) {
    const int a = 0x01ff0380, b = 0x02020201;
    // [missing-intrinsic] Neither is in HIP
    const int dot = __dp4a(a, b, 0);
    const unsigned difference = __vsub4(a, b);
    // [end]
    REQUIRE(dot == -122 && difference == 0xfffd017f);
    REQUIRE(__vsubss4(a, b) == 0xfffd0180 && __vcmpeq4(a, 0x01000300) == 0xff00ff00);
    REQUIRE(__ffsll((uint64_t)1 << 40) == 41 && __byte_perm(a, b, 0x8888) == 0x80808080);
    __shared__ int slot;
    __nanosleep(1);
    if (!__isShared(&slot)) __trap();
    REQUIRE(__ldcs(failed) != 0 && __ldcg(failed) != 0);
}

__global__ void useRounding(int *failed) {
    const float a = 1 + 1 / 4096.0f, c = -(1 + 2 / 4096.0f), x = NAN;
    // [rounding-intrinsics] In HIP: one fused operation, an approximate root, and NaN where CUDA gives 0
    const float sum = __fadd_rn(__fmul_rn(a, a), c);
    const float root = __fsqrt_rn(a);
    const float clamped = __saturatef(x);
    // [end]
    REQUIRE(sum == 0 && root == 1 + 1 / 8192.0f && clamped == 0);
    REQUIRE(__fadd_rd(1, -1e-20f) < 1 && __fadd_ru(1, 1e-20f) > 1);

    // [float-to-int] INT_MAX on NVIDIA; in HIP the compiler drops whatever stores it
    const int whole = __float2int_rn(3e9f);
    // [end]
    REQUIRE(whole == 0x7fffffff);
}

static void checkNumbers() {
    // [min-max] On the host: 0.5 in CUDA, and 0 in HIP
    const float rate = 0.5f;
    const float least = min(rate, 2.5f);
    // [end]
    EXPECT(least, 0.5);
    runRequirements(useTypes, 1);
    runRequirements(useIntegers, 1);
    runRequirements(useMissingIntrinsics, 1);
    runRequirements(useRounding, 1);
}
