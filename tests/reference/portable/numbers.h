/* Types and arithmetic with one result in every toolkit. */
#pragma once

#include "names.h"

// [vector-operators] Portable: give it a name
__device__ float2 complexProduct(float2 a, float2 b) {
    return make_float2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}
// [end]

// [vector-alignment] Portable: a type of your own, and an assertion
struct alignas(16) Position {
    double x, y, z, w;
};
struct Body {
    int id;
    Position position;
};
static_assert(sizeof(Body) == 48, "the layout in the file");
// [end]

// [fp8-format] Portable: decode the format that the data is in, here OCP's
__device__ float fromE4M3(uint8_t byte) {
    const int exponent = byte >> 3 & 15, fraction = byte & 7;
    const float size = exponent ? ldexpf(8.0f + fraction, exponent - 10) : ldexpf((float)fraction, -9);
    return (byte & 127) == 127 ? NAN : byte & 128 ? -size : size;
}
// [end]

// [bfloat16] Portable: keep the bits, and round ties to even
__device__ uint16_t toBfloat16(float value) {
    const uint32_t bits = __float_as_uint(value);
    return value != value ? 0x7fff : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}
// [end]

__global__ void useTypes(int *failed) {
    REQUIRE(complexProduct(make_float2(0, 1), make_float2(0, 1)).x == -1);
    // [vector-init] Portable
    const float4 point = make_float4(2, 0, 0, 0), twos = make_float4(2, 2, 2, 2);
    // [end]
    REQUIRE(point.w == 0 && twos.w == 2);

    const __half2 pair = __floats2half2_rn(1.5f, 2.0f);
    // [half2-members] Portable
    const float low = __low2float(pair), high = __high2float(pair);
    // [end]
    REQUIRE(low == 1.5f && high == 2);
    REQUIRE(fromE4M3(0x38) == 1 && fromE4M3(0xfe) == -448 && fromE4M3(1) == 1 / 512.0f && !(fromE4M3(0x7f) > 0));
    REQUIRE(toBfloat16(1 + 1 / 256.0f) == 0x3f80 && toBfloat16(1 + 3 / 256.0f) == 0x3f82 && toBfloat16(NAN) == 0x7fff);
}

// [halving-add] Portable
__device__ int halvingAdd(int a, int b) { return (int)(((long long)a + b) >> 1); }
// [end]

// [missing-intrinsic] Portable
__device__ int dotOfBytes(int a, int b, int sum) {
    for (int shift = 0; shift < 32; shift += 8) sum += (int8_t)(a >> shift) * (int8_t)(b >> shift);
    return sum;
}
__device__ unsigned subtractBytes(unsigned a, unsigned b) {
    return ((a | 0x80808080) - (b & 0x7f7f7f7f)) ^ ((a ^ ~b) & 0x80808080);
}
// [end]

__global__ void useIntegers(int *failed) {
    // [min-max] Portable: name the type
    const float least = fminf(0.5f, 2.5f);
    const unsigned mixed = min((unsigned)-1, 2u);
    // [end]
    REQUIRE(least == 0.5f && mixed == 2);

    const unsigned a = 1, b = 3, word = 0x1234;
    // [intrinsic-types] Portable
    const bool fewer = (int)__popc(a) - (int)__popc(b) < 0;
    // [end]
    // [inline-assembly] Portable: say it in C++, and leave the instruction to the compiler
    const unsigned field = word >> 8 & 15;
    // [end]
    REQUIRE(fewer && field == 2);
    REQUIRE(halvingAdd(-3, 0) == -2 && halvingAdd(INT_MAX, INT_MAX) == INT_MAX);
    REQUIRE(dotOfBytes(0x01ff0380, 0x02020201, 0) == -122 && subtractBytes(0x01ff0380, 0x02020201) == 0xfffd017f);
}

// [rounding-intrinsics] Portable, as sqrtf(a) and fminf(fmaxf(x, 0), 1) are without fast math
__device__ float multiplyThenAdd(float a, float b, float c) {
#ifdef __HIP_PLATFORM_AMD__
#pragma clang fp contract(off)
    return a * b + c;
#else
    return __fadd_rn(__fmul_rn(a, b), c);
#endif
}
// [end]

// [float-to-int] Portable
__device__ int toInt(float x) { return x != x ? 0 : x >= 0x1p31f ? INT_MAX : __float2int_rn(fmaxf(x, -0x1p31f)); }
// [end]

// [atomic-overloads] Portable: a name of your own, over the integer compare-and-swap
__device__ float atomicMaxFloat(float *address, float value) {
    int seen = atomicOr((int *)address, 0), expected;
    do {
        expected = seen;
        seen = atomicCAS((int *)address, expected, __float_as_int(fmaxf(__int_as_float(expected), value)));
    } while (seen != expected);
    return __int_as_float(seen);
}
// [end]

__global__ void useFloats(int *failed) {
    const float a = 1 + 1 / 4096.0f, x = NAN;
    REQUIRE(multiplyThenAdd(a, a, -(1 + 2 / 4096.0f)) == 0);
    REQUIRE(sqrtf(a) == 1 + 1 / 8192.0f && fminf(fmaxf(x, 0), 1) == 0);
    REQUIRE(toInt(3e9f) == INT_MAX && toInt(-3e9f) == INT_MIN && toInt(x) == 0 && toInt(2.5f) == 2);

    __shared__ float sum, largest;
    float *total = &sum;
    if (threadIdx.x == 0) sum = 0, largest = -100;
    __syncthreads();
    // [unsafe-atomics] Portable, without -munsafe-fp-atomics
    atomicAdd(total, 1.0f);
    // [end]
    atomicMaxFloat(&largest, (float)threadIdx.x - 64);
    __syncthreads();
    REQUIRE(sum == 64 && largest == -1);
}

static void checkNumbers() {
    runRequirements(useTypes, 1);
    runRequirements(useIntegers, 1);
    runRequirements(useFloats, 64);
}
