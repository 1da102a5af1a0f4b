/* The intrinsics that both GPU vendors supply alike, in plain C++. The fast mathematics is libm's accurate
 * form, so it may differ from a GPU's in the last bits. */
#pragma once

AMBI_DEVICE int __clz(int x) { return x ? __builtin_clz((unsigned)x) : 32; }
AMBI_DEVICE int __clzll(long long x) { return x ? __builtin_clzll((unsigned long long)x) : 64; }

AMBI_DEVICE unsigned long long __brevll(unsigned long long x) {
    x = (x & 0x5555555555555555) << 1 | (x >> 1 & 0x5555555555555555);
    x = (x & 0x3333333333333333) << 2 | (x >> 2 & 0x3333333333333333);
    x = (x & 0x0f0f0f0f0f0f0f0f) << 4 | (x >> 4 & 0x0f0f0f0f0f0f0f0f);
    return __builtin_bswap64(x);
}
AMBI_DEVICE unsigned __brev(unsigned x) { return (unsigned)(__brevll(x) >> 32); }

AMBI_DEVICE int __mulhi(int a, int b) { return (int)((long long)a * b >> 32); }
AMBI_DEVICE unsigned __umulhi(unsigned a, unsigned b) { return (unsigned)((unsigned long long)a * b >> 32); }
AMBI_DEVICE long long __mul64hi(long long a, long long b) { return (long long)((__int128_t)a * b >> 64); }
AMBI_DEVICE unsigned long long __umul64hi(unsigned long long a, unsigned long long b) {
    return (unsigned long long)((__uint128_t)a * b >> 64);
}

namespace ambi {

AMBI_DEVICE unsigned long long joinWords(unsigned low, unsigned high) { return (unsigned long long)high << 32 | low; }

} // namespace ambi

AMBI_DEVICE unsigned __byte_perm(unsigned low, unsigned high, unsigned selector) {
    unsigned result = 0;
    for (int i = 0; i < 4; i++)
        result |= (unsigned)(ambi::joinWords(low, high) >> 8 * (selector >> 4 * i & 7) & 0xff) << 8 * i;
    return result;
}

AMBI_DEVICE unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned shift) {
    return (unsigned)(ambi::joinWords(low, high) << (shift < 32 ? shift : 32) >> 32);
}
AMBI_DEVICE unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned shift) {
    return (unsigned)(ambi::joinWords(low, high) >> (shift < 32 ? shift : 32));
}
AMBI_DEVICE unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift) {
    return __funnelshift_lc(low, high, shift & 31);
}
AMBI_DEVICE unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift) {
    return __funnelshift_rc(low, high, shift & 31);
}

AMBI_DEVICE int __float_as_int(float x) { return ambi::bitCast<int>(x); }
AMBI_DEVICE unsigned __float_as_uint(float x) { return ambi::bitCast<unsigned>(x); }
AMBI_DEVICE float __int_as_float(int x) { return ambi::bitCast<float>(x); }
AMBI_DEVICE float __uint_as_float(unsigned x) { return ambi::bitCast<float>(x); }
AMBI_DEVICE long long __double_as_longlong(double x) { return ambi::bitCast<long long>(x); }
AMBI_DEVICE double __longlong_as_double(long long x) { return ambi::bitCast<double>(x); }

AMBI_DEVICE float __expf(float x) { return expf(x); }
AMBI_DEVICE float __exp10f(float x) { return powf(10, x); }
AMBI_DEVICE float __logf(float x) { return logf(x); }
AMBI_DEVICE float __log2f(float x) { return log2f(x); }
AMBI_DEVICE float __log10f(float x) { return log10f(x); }
AMBI_DEVICE float __powf(float x, float y) { return powf(x, y); }
AMBI_DEVICE float __sinf(float x) { return sinf(x); }
AMBI_DEVICE float __cosf(float x) { return cosf(x); }
AMBI_DEVICE float __tanf(float x) { return tanf(x); }
AMBI_DEVICE void __sincosf(float x, float *sine, float *cosine) {
    *sine = sinf(x);
    *cosine = cosf(x);
}
AMBI_DEVICE float __fdividef(float x, float y) { return x / y; }
AMBI_DEVICE float rsqrtf(float x) { return 1 / sqrtf(x); }
AMBI_DEVICE double rsqrt(double x) { return 1 / sqrt(x); }
