/* The builtins of AMD's compiler, and names that HIP programs define because HIP lacks them. */
#include <complex>
#include <hip/hip_runtime.h>

#include "check.h"

#ifndef __HIP_PLATFORM_NVIDIA__ /* where nvcc keeps its own intrinsics */
/* Each gives a result that ambi's own would not. */
static __device__ int __vsub4(int, int) { return -1; }
static __device__ unsigned __vcmpeq4(unsigned, unsigned) { return 2; }
static __device__ int __vmaxs4(int, int) { return 3; }
static __device__ int __dp4a(int, int, int) { return 4; }
static __device__ unsigned umin(unsigned, unsigned) { return 5; }

__global__ void ownNames(int *failed) {
    REQUIRE(__vsub4(1, 1) == -1 && __vcmpeq4(1u, 1u) == 2 && __vmaxs4(1, 1) == 3);
    REQUIRE(__vsub4(threadIdx.x, 1) == -1 && __dp4a(0, 0, 0) == 4 && umin(0u, 0u) == 5);
}
#endif

typedef float quad __attribute__((ext_vector_type(4)));
using Triple = __attribute__((ext_vector_type(3))) short;
#define VECTOR(T, count) T __attribute__((ext_vector_type(count)))
using Eight = VECTOR(unsigned, 8);

__global__ void extendedVectors(int *failed) {
    const quad v = {1, 2, 3, (float)threadIdx.x}, zeros = {};
    REQUIRE(sizeof v == 16 && sizeof(Triple) == 8 && (v * v + 1)[3] == threadIdx.x * threadIdx.x + 1);
    REQUIRE(alignof(quad) == 16 && (2 - v)[2] == -1 && (-v)[1] == -2 && zeros[3] == 0);
    Eight bits = {1, 2, 3, 4, 5, 6, 7, 8};
    bits[0] = threadIdx.x;
    bits <<= 2;
    REQUIRE((~bits & 0xff)[7] == 0xdf && bits[0] == 4 * threadIdx.x);
}

/* AMD's compiler lets kernels use std::complex. The host's results are the C library's. */
using Complex = std::complex<float>;
enum { COMPLEX_RESULTS = 16 };

__host__ __device__ static void computeWith(Complex z, Complex *results) {
    Complex scaled = z;
    scaled *= 2.0f;
    scaled /= Complex(1, 3);
    const Complex all[COMPLEX_RESULTS] = {scaled,         z * std::conj(z) - 1.0f,
                                          2.0f / z,       std::polar(2.0f, std::arg(z)),
                                          std::abs(z),    std::sqrt(z),
                                          std::exp(z),    std::log(z),
                                          std::sin(z),    std::cos(z),
                                          std::tan(z),    std::tanh(z),
                                          std::pow(z, 3), std::pow(z, z),
                                          std::norm(z),   -z};
    for (int i = 0; i < COMPLEX_RESULTS; i++) results[i] = all[i];
}

__host__ __device__ static Complex inQuadrant(unsigned i) { return {i & 1 ? -0.75f : 1.5f, i & 2 ? -1.25f : 0.5f}; }
__global__ void computeInQuadrants(Complex *results) {
    computeWith(inQuadrant(threadIdx.x), results + threadIdx.x * COMPLEX_RESULTS);
}

static void checkComplex() {
    Complex *results = managed<Complex>(4 * COMPLEX_RESULTS), wanted[COMPLEX_RESULTS];
    computeInQuadrants<<<1, 4>>>(results);
    SYNC();
    for (unsigned i = 0; i < 4 * COMPLEX_RESULTS; i++) {
        computeWith(inQuadrant(i / COMPLEX_RESULTS), wanted);
        const Complex right = wanted[i % COMPLEX_RESULTS];
        EXPECT(std::abs(results[i] - right) <= 1e-5f * std::abs(right) ? 0 : i + 1, 0);
    }
    EXPECT(Complex(1, 2) * Complex(3, 4) == Complex(-5, 10), true);
}

enum { ALL = 0xf };

__global__ void laneMoves(int *failed) {
    const int lane = __lane_id(), own = 100 + lane, inRow = lane % 16;
    REQUIRE(__ballot64(lane == 3) == 8 && (int)__mbcnt_hi(~0u, __mbcnt_lo(~0u, 0)) == lane);
    REQUIRE(__builtin_amdgcn_ds_swizzle(own, 0x041f) == 100 + (lane ^ 1));
    REQUIRE(__builtin_amdgcn_ds_swizzle(own, 0x00b8) == 100 + ((lane & ~7) | 5));
    REQUIRE(__builtin_amdgcn_ds_swizzle(own, 0x801b) == 100 + (lane ^ 3));
    REQUIRE(__builtin_amdgcn_mov_dpp(own, 0x4e, ALL, ALL, true) == 100 + (lane ^ 2));
    REQUIRE(__builtin_amdgcn_update_dpp(-1, own, 0x103, ALL, ALL, false) == (inRow < 13 ? own + 3 : -1));
    REQUIRE(__builtin_amdgcn_update_dpp(-1, own, 0x112, ALL, ALL, true) == (inRow >= 2 ? own - 2 : 0));
    REQUIRE(__builtin_amdgcn_update_dpp(-1, own, 0x121, ALL, ALL, false) == (inRow ? own - 1 : own + 15));
    REQUIRE(__builtin_amdgcn_update_dpp(-1, own, 0x141, ALL, ALL, false) == 100 + (lane ^ 7));
    const bool isWritten = lane / 16 % 2 == 1 && inRow < 8;
    REQUIRE(__builtin_amdgcn_update_dpp(-1, own, 0x140, 0xa, 0x3, false) == (isWritten ? 100 + (lane ^ 15) : -1));
#if !defined(__GFX10__) && !defined(__GFX11__) && !defined(__GFX12__)
    REQUIRE(__builtin_amdgcn_update_dpp(-1, own, 0x138, ALL, ALL, false) == (lane ? own - 1 : -1));
    REQUIRE(__builtin_amdgcn_update_dpp(-1, own, 0x134, ALL, ALL, false) == 100 + (lane + 1) % warpSize);
    REQUIRE(__builtin_amdgcn_update_dpp(-1, own, 0x142, 0xa, ALL, false) == (lane & 16 ? own - inRow - 1 : -1));
    REQUIRE(__builtin_amdgcn_update_dpp(-1, own, 0x143, 0xc, ALL, false) == (lane > 31 ? 131 : -1));
    REQUIRE(__builtin_amdgcn_sdot4(0x80ff0200 + lane, 0x02030400, 5, false) == -256 - 3 + 8 + 5);
    REQUIRE(__builtin_amdgcn_sdot4(0x7f, 0x7f, INT_MAX - lane, true) == INT_MAX);
#endif
    REQUIRE(__builtin_amdgcn_udot4(0xff000100u + lane, 0x02000300u, 1u, false) == 510 + 3 + 1);
    REQUIRE(__builtin_amdgcn_perm(0x8877665fu, 0x44332200u + lane, 0x0b0c0400u) == 0xff005f00u + lane);
}

struct Counters {
    int added, largest, swapped;
    unsigned bits;
    float sum;
};

__global__ void count(Counters *counters) {
    const int rank = blockIdx.x * blockDim.x + threadIdx.x, relaxed = __ATOMIC_RELAXED,
              agent = __HIP_MEMORY_SCOPE_AGENT;
    __hip_atomic_fetch_add(&counters->added, 2, __ATOMIC_ACQ_REL, __HIP_MEMORY_SCOPE_SYSTEM);
    __hip_atomic_fetch_add(&counters->sum, 0.5f, relaxed, agent);
    __hip_atomic_fetch_max(&counters->largest, rank - 5, relaxed, agent);
    __hip_atomic_fetch_or(&counters->bits, 1u << rank % 8, relaxed, agent);
    int seen = __hip_atomic_load(&counters->swapped, __ATOMIC_ACQUIRE, agent);
    while (!__hip_atomic_compare_exchange_strong(&counters->swapped, &seen, seen + 3, relaxed, relaxed, agent)) {}
}

int main() {
#ifndef __HIP_PLATFORM_NVIDIA__
    runRequirements(ownNames, 64);
#endif
    runRequirements(laneMoves, 64);
    Counters *counters = managed<Counters>(1);
    count<<<2, 64>>>(counters);
    SYNC();
    EXPECT(counters->added, 256);
    EXPECT(counters->sum, 64);
    EXPECT(counters->largest, 122);
    EXPECT(counters->bits, 0xff);
    EXPECT(counters->swapped, 384);
    runRequirements(extendedVectors, 64);
    checkComplex();
    puts("ok");
}
