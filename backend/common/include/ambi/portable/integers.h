/* Integer intrinsics with CUDA's types and results, for back ends whose own are missing or differ. */
#pragma once

AMBI_DEVICE int __popc(unsigned x) { return __builtin_popcount(x); }
AMBI_DEVICE int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
AMBI_DEVICE int __ffs(int x) { return __builtin_ffs(x); }
AMBI_DEVICE int __ffsll(long long x) { return __builtin_ffsll(x); }

namespace ambi {

AMBI_DEVICE int signExtend24(int x) { return (int)((unsigned)x << 8) >> 8; }

/* Byte is signed char or unsigned char. */
template <class Byte> AMBI_DEVICE int byteAt(unsigned word, int index) { return (Byte)(word >> 8 * index); }

template <class Byte, class F> AMBI_DEVICE unsigned mapBytes(unsigned a, unsigned b, F f) {
    unsigned result = 0;
    for (int i = 0; i < 4; i++) result |= ((unsigned)f(byteAt<Byte>(a, i), byteAt<Byte>(b, i)) & 0xffu) << 8 * i;
    return result;
}

template <class Byte> AMBI_DEVICE unsigned dotBytes(unsigned a, unsigned b, unsigned sum) {
    for (int i = 0; i < 4; i++) sum += (unsigned)(byteAt<Byte>(a, i) * byteAt<Byte>(b, i));
    return sum;
}

AMBI_DEVICE int clamp(int x, int low, int high) { return x < low ? low : x > high ? high : x; }

} // namespace ambi

AMBI_DEVICE int __mul24(int a, int b) {
    return (int)((unsigned)ambi::signExtend24(a) * (unsigned)ambi::signExtend24(b));
}
AMBI_DEVICE unsigned __umul24(unsigned a, unsigned b) { return (a & 0xffffffu) * (b & 0xffffffu); }

AMBI_DEVICE unsigned __sad(int a, int b, unsigned sum) {
    return sum + (a > b ? (unsigned)a - (unsigned)b : (unsigned)b - (unsigned)a);
}
AMBI_DEVICE unsigned __usad(unsigned a, unsigned b, unsigned sum) { return sum + (a > b ? a - b : b - a); }

/* Averages, in 64 bits so that the sum cannot overflow. */
AMBI_DEVICE int __hadd(int a, int b) { return (int)(((long long)a + b) >> 1); }
AMBI_DEVICE int __rhadd(int a, int b) { return (int)(((long long)a + b + 1) >> 1); }
AMBI_DEVICE unsigned __uhadd(unsigned a, unsigned b) { return (unsigned)(((long long)a + b) >> 1); }
AMBI_DEVICE unsigned __urhadd(unsigned a, unsigned b) { return (unsigned)(((long long)a + b + 1) >> 1); }

/* HIP has none of the rest, so its programs may define them. A template loses to a function of the same parameters. */
template <class = void> AMBI_DEVICE int __dp4a(int a, int b, int sum) {
    return (int)ambi::dotBytes<signed char>(a, b, sum);
}
template <class = void> AMBI_DEVICE unsigned __dp4a(unsigned a, unsigned b, unsigned sum) {
    return ambi::dotBytes<unsigned char>(a, b, sum);
}

#define AMBI_PER_BYTE(name, Byte, result)                                                                              \
    AMBI_DEVICE unsigned name(ambi::Yielding<unsigned> a, ambi::Yielding<unsigned> b) {                                \
        return ambi::mapBytes<Byte>(a.value, b.value, [](int x, int y) { return result; });                            \
    }

AMBI_PER_BYTE(__vadd4, unsigned char, x + y)
AMBI_PER_BYTE(__vsub4, unsigned char, x - y)
AMBI_PER_BYTE(__vaddss4, signed char, ambi::clamp(x + y, -128, 127))
AMBI_PER_BYTE(__vsubss4, signed char, ambi::clamp(x - y, -128, 127))
AMBI_PER_BYTE(__vaddus4, unsigned char, ambi::clamp(x + y, 0, 255))
AMBI_PER_BYTE(__vsubus4, unsigned char, ambi::clamp(x - y, 0, 255))
AMBI_PER_BYTE(__vcmpeq4, unsigned char, x == y ? 0xff : 0)
AMBI_PER_BYTE(__vcmpne4, unsigned char, x != y ? 0xff : 0)
#undef AMBI_PER_BYTE

template <class = void> AMBI_HOST_DEVICE unsigned umin(unsigned a, unsigned b) { return b < a ? b : a; }
template <class = void> AMBI_HOST_DEVICE unsigned umax(unsigned a, unsigned b) { return a < b ? b : a; }
