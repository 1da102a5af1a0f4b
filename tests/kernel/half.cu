#include <ambi/half.h>

#include "checks.h"

/* Each pair of neighbouring finite values: both survive a trip through float, the midpoint rounds to the even
 * one, and anything off the midpoint rounds to the nearer. The threads share out the pairs. */
template <class Widen, class Narrow>
static AMBI_DEVICE void expectRounding(Checks checks, unsigned largest, Widen widen, Narrow narrow) {
    for (unsigned bits = threadIdx.x; bits < largest; bits += blockDim.x) {
        const float low = widen(bits), middle = low + (widen(bits + 1) - low) / 2;
        EXPECT_EQ(narrow(low), bits);
        EXPECT_EQ(narrow(-low), bits | 0x8000);
        EXPECT_EQ(narrow(middle), bits + bits % 2);
        EXPECT_EQ(narrow(__uint_as_float(__float_as_uint(middle) - 1)), bits);
        EXPECT_EQ(narrow(__uint_as_float(__float_as_uint(middle) + 1)), bits + 1);
    }
    EXPECT_EQ(narrow(opaque(3.4e38f)), largest + 1);
    EXPECT_EQ((narrow(opaque(NAN)) & 0x7FFFu) > largest + 1, true);
}

AMBI_KERNEL(checkHalf, checks) {
    expectRounding(
        checks, 0x7BFF, [](unsigned bits) { return __half2float(__ushort_as_half((unsigned short)bits)); },
        [](float value) { return __half_as_ushort(__float2half(value)); });
    EXPECT_EQ(__half2float(__ushort_as_half(opaque<unsigned short>(1))), 0x1p-24f);
    EXPECT_EQ(__half2float(__double2half(opaque(1 + 0x1p-11 + 0x1p-40))), 1 + 0x1p-10f);

    const __half near = __float2half(opaque(1 + 0x1p-6f)), square = __float2half(1 + 0x1p-5f);
    EXPECT_EQ(__half2float(__hfma(near, near, __hneg(square))), 0x1p-12f);
    EXPECT_EQ(__half2float(__hdiv(__float2half(opaque(3.0f)), __float2half(2))), 1.5f);
    const __half2 pair = __floats2half2_rn(opaque(1.5f), -2),
                  sum = __hadd2(pair, __lowhigh2highlow(__hmul2(pair, pair)));
    EXPECT_EQ(__half2float(pair.x), 1.5f);
    EXPECT_EQ(__low2float(sum), 5.5f);
    EXPECT_EQ(__high2float(sum), 0.25f);
    EXPECT_EQ(__high2float(ambiShflSync(AMBI_ALL_LANES, sum, 0)), 0.25f);

    __shared__ ambi::Storage<__half2> storage;
    auto *totals = reinterpret_cast<__half *>(&storage);
    if (threadIdx.x < 2) totals[threadIdx.x] = __float2half(0);
    __syncthreads();
    atomicAdd(&totals[threadIdx.x % 2], __float2half(1));
    __syncthreads();
    EXPECT_EQ(__half2float(totals[threadIdx.x % 2]), (float)blockDim.x / 2);
}

AMBI_KERNEL(checkBfloat16, checks) {
    expectRounding(
        checks, 0x7F7F,
        [](unsigned bits) { return __bfloat162float(ambi::bitCast<ambiBfloat16>((unsigned short)bits)); },
        [](float value) { return ambi::bitCast<unsigned short>(__float2bfloat16(value)); });
#if !LACKS_BFLOAT16_FUNCTIONS
    const ambiBfloat162 pair = __floats2bfloat162_rn(opaque(1.5f), -2), result = __hfma2(pair, pair, pair);
    EXPECT_EQ(__low2float(result), 3.75f);
    EXPECT_EQ(__high2float(result), 2.0f);
    EXPECT_EQ(__bfloat162float(__hmax(pair.x, __habs(pair.y))), 2.0f);
#endif
}
