// Casts to integers that C++ leaves undefined give a GPU's results in kernels, and the processor's on the host.
#include <climits>
#include <cmath>
#include <cuda_fp16.h>

#include "../dialect/programs/check.h"

enum { VALUES = 8 };
static const double values[VALUES] = {NAN, -INFINITY, -3.5, -0.5, 100.5, 300, 3e9, 1e30};

template <class To, class From> __global__ void convert(const From *from, To *cast, To *assigned) {
    cast[threadIdx.x] = (To)from[threadIdx.x];
    assigned[threadIdx.x] += from[threadIdx.x];
}

template <class To, class From> static void expectCasts(const To (&wanted)[VALUES]) {
    From *from = managed<From>(VALUES);
    To *cast = managed<To>(VALUES), *assigned = managed<To>(VALUES);
    for (int i = 0; i < VALUES; i++) from[i] = (From)values[i];
    convert<<<1, VALUES>>>(from, cast, assigned);
    SYNC();
    for (int i = 0; i < VALUES; i++) {
        if (cast[i] == wanted[i] && assigned[i] == wanted[i]) continue;
        printf("%s: %g gives %lld and %lld\n", __PRETTY_FUNCTION__, values[i], (long long)cast[i],
               (long long)assigned[i]);
        exit(1);
    }
}

// `one` keeps the compiler from working them out.
__global__ void callLibrary(int *failed, float one) {
    const float zero = 0 * one, huge = 1e30f * one;
    REQUIRE(lrintf(huge) == LONG_MAX && llround((double)huge) == LLONG_MAX && lroundf(-2.5f * one) == -3);
    REQUIRE(!signbit(fmaxf(-zero, zero)) && !signbit(fmaxf(zero, -zero)) && !signbit(max(-zero, zero)));
    REQUIRE(signbit(fminf(-zero, zero)) && signbit(fmin((double)zero, -(double)zero)) && signbit(min(zero, -zero)));
    REQUIRE(fmaxf(zero / zero, one) == 1 && fminf(one, zero / zero) == 1);
    REQUIRE((signed char)__float2half(200 * one) == 127 && (unsigned char)__float2half(300 * one) == 255);
    REQUIRE((short)__float2half(-huge) == SHRT_MIN && (int)__float2half(-2.5f * one) == -2);
    REQUIRE(lrint(huge) == LONG_MAX && std::llrint(huge) == LLONG_MAX);
    REQUIRE(lround(huge) == LONG_MAX && std::llround(huge) == LLONG_MAX);
    REQUIRE(!signbit(fmax(-zero, zero)) && !signbit(fmax(zero, -zero)) && !signbit(std::fmax(zero, -zero)));
    REQUIRE(signbit(fmin(-zero, zero)) && signbit(fmin(zero, -zero)));
    REQUIRE(signbit(min(zero, -(double)zero)) && signbit(min(-(double)zero, zero)));
    REQUIRE(!signbit(max(-zero, (double)zero)) && !signbit(max((double)zero, -zero)));
    REQUIRE(__isinff(-one / zero) == 1 && __isinf(-(double)one / zero) == 1 && __isnanf(zero / zero) == 1);
    REQUIRE(__signbitf(-one) == 1 && __signbit(-(double)one) == 1 && __finitef(one) == 1);
    REQUIRE(!signbit(normcdfinvf(0.5f * one)));
}

int main() {
#if AMBI_CPU_WAVE_SIZE == 64
    const bool isAmd = true;
#else
    const bool isAmd = false;
#endif
    const int nanOfDouble = isAmd ? 0 : INT_MIN;
    const long long wideNan = isAmd ? 0 : LLONG_MIN;
    const unsigned char negativeByte = isAmd ? 253 : 0;
    expectCasts<int, float>({0, INT_MIN, -3, 0, 100, 300, INT_MAX, INT_MAX});
    expectCasts<int, double>({nanOfDouble, INT_MIN, -3, 0, 100, 300, INT_MAX, INT_MAX});
    expectCasts<unsigned, float>({0, 0, 0, 0, 100, 300, 3000000000, UINT_MAX});
    expectCasts<signed char, float>({0, 0, -3, 0, 100, 44, -1, -1});
    expectCasts<unsigned char, float>({0, 0, negativeByte, 0, 100, 44, (unsigned char)(isAmd ? 255 : 0), 255});
    expectCasts<unsigned short, double>({0, 0, 0, 0, 100, 300, 3000000000 % 65536, 65535});
    expectCasts<long long, float>({wideNan, LLONG_MIN, -3, 0, 100, 300, 3000000000, LLONG_MAX});
    expectCasts<unsigned long long, double>({(unsigned long long)wideNan, 0, 0, 0, 100, 300, 3000000000, ULLONG_MAX});
    int *failed = managed<int>(1);
    *failed = INT_MAX;
    callLibrary<<<1, 1>>>(failed, 1);
    SYNC();
    EXPECT(*failed, INT_MAX);
#if defined(__x86_64__) && !defined(SANITIZED)
    const volatile float huge = 1e30f;
    EXPECT((int)huge, INT_MIN);
#endif
    puts("ok");
}
