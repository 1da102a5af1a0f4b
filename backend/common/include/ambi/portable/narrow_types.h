/* CUDA's half and bfloat16 types and functions, for back ends whose own are missing or differ by version.
 * The back end names its ambi::HalfFormat and AMBI_HALF_FMA. Sums, products and quotients pass through float, which has
 * enough bits for the second rounding to be harmless. */
#pragma once

namespace ambi {

/* The base of `Self`. */
template <class Self, class Format> struct Narrow {
    unsigned short __x; /* the bits, by CUDA's name, which libcu++ uses */

    struct Raw {
        unsigned short x;
    };

    Narrow() = default;
    AMBI_HOST_DEVICE constexpr Narrow(Raw raw) : __x(raw.x) {}
    AMBI_HOST_DEVICE operator Raw() const { return {__x}; }
    AMBI_HOST_DEVICE Narrow(float value) : __x(Format::narrow(value)) {}
    AMBI_HOST_DEVICE Narrow(double value) : Narrow(roundToOdd(value)) {}
    AMBI_HOST_DEVICE Narrow(int value) : Narrow((double)value) {}
    AMBI_HOST_DEVICE Narrow(unsigned value) : Narrow((double)value) {}
    AMBI_HOST_DEVICE Narrow(long value) : Narrow((double)value) {}
    AMBI_HOST_DEVICE Narrow(unsigned long value) : Narrow((double)value) {}
    AMBI_HOST_DEVICE Narrow(long long value) : Narrow((double)value) {}
    AMBI_HOST_DEVICE Narrow(unsigned long long value) : Narrow((double)value) {}
    AMBI_HOST_DEVICE operator float() const { return Format::widen(__x); }
    /* CUDA's stop at the ends of a narrow integer's range, where a cast of a float keeps the low bits. */
    template <class Integer, Choose<isInteger<Integer> && sizeof(Integer) < 4 && !isSame<Integer, bool>, int, void> = 0>
    AMBI_HOST_DEVICE explicit operator Integer() const {
        constexpr bool hasSign = (Integer)-1 < 1;
        constexpr int highest = (1 << (8 * sizeof(Integer) - hasSign)) - 1, least = hasSign ? ~highest : 0;
        const float value = Format::widen(__x);
        return (Integer)(value != value ? 0 : value < least ? least : value > highest ? highest : (int)value);
    }

/* The operators are templates, so that those of a program which has turned CUDA's off win over them. */
#define AMBI_NARROW_OPERATOR(op)                                                                                       \
    template <class = void> friend AMBI_HOST_DEVICE Self operator op(Self a, Self b) { return (float)a op(float) b; }  \
    template <class = void> friend AMBI_HOST_DEVICE Self &operator op##=(Self &a, Self b) { return a = a op b; }
    AMBI_NARROW_OPERATOR(+)
    AMBI_NARROW_OPERATOR(-)
    AMBI_NARROW_OPERATOR(*)
    AMBI_NARROW_OPERATOR(/)
#undef AMBI_NARROW_OPERATOR
    AMBI_HOST_DEVICE Self &operator++() { return static_cast<Self &>(*this) += 1; }
    AMBI_HOST_DEVICE Self &operator--() { return static_cast<Self &>(*this) -= 1; }
    template <class = void> friend AMBI_HOST_DEVICE Self operator-(Self a) {
        return bitCast<Self>((unsigned short)(a.__x ^ 0x8000));
    }
};

template <class Self, class T> struct alignas(4) NarrowPair {
    T x, y;

    struct alignas(4) Raw {
        unsigned short x, y;
    };

    NarrowPair() = default;
    AMBI_HOST_DEVICE NarrowPair(Raw raw) : x(typename T::Raw{raw.x}), y(typename T::Raw{raw.y}) {}
    AMBI_HOST_DEVICE operator Raw() const { return {x.__x, y.__x}; }
    AMBI_HOST_DEVICE NarrowPair(T low, T high) : x(low), y(high) {}

#define AMBI_PAIR_OPERATOR(op)                                                                                         \
    template <class = void> friend AMBI_HOST_DEVICE Self operator op(Self a, Self b) {                                 \
        return {a.x op b.x, a.y op b.y};                                                                               \
    }                                                                                                                  \
    template <class = void> friend AMBI_HOST_DEVICE Self &operator op##=(Self &a, Self b) { return a = a op b; }
    AMBI_PAIR_OPERATOR(+)
    AMBI_PAIR_OPERATOR(-)
    AMBI_PAIR_OPERATOR(*)
    AMBI_PAIR_OPERATOR(/)
#undef AMBI_PAIR_OPERATOR
    template <class = void> friend AMBI_HOST_DEVICE Self operator-(Self a) { return {-a.x, -a.y}; }
    template <class = void> friend AMBI_HOST_DEVICE bool operator==(Self a, Self b) { return a.x == b.x && a.y == b.y; }
    template <class = void> friend AMBI_HOST_DEVICE bool operator!=(Self a, Self b) { return a.x != b.x && a.y != b.y; }
};

template <class T> AMBI_DEVICE T narrowFma(T a, T b, T c) {
    double high = (double)(float)a * (double)(float)b, low = (float)c; /* the product is exact */
    addExactly(high, low);
    return roundToOdd(high, low);
}

/* As fmax, but certain to put +0 above -0. */
template <class T> AMBI_DEVICE T narrowMax(T a, T b) {
    if (a == b) return bitCast<T>((unsigned short)(a.__x & b.__x));
    return a < b || a != a ? b : a;
}

} // namespace ambi

/* They are classes and not aliases, since programs and libraries declare them ahead as `struct __half;`. */
struct __half : ambi::Narrow<__half, ambi::HalfFormat> {
    using Narrow::Narrow;
};
struct __half2 : ambi::NarrowPair<__half2, __half> {
    using NarrowPair::NarrowPair;
};
struct ambiBfloat16 : ambi::Narrow<ambiBfloat16, ambi::SoftwareBfloat16> {
    using Narrow::Narrow;
};
struct ambiBfloat162 : ambi::NarrowPair<ambiBfloat162, ambiBfloat16> {
    using NarrowPair::NarrowPair;
};

AMBI_DEVICE __half __hfma(__half a, __half b, __half c) { return AMBI_HALF_FMA(a, b, c); }
AMBI_DEVICE ambiBfloat16 __hfma(ambiBfloat16 a, ambiBfloat16 b, ambiBfloat16 c) { return ambi::narrowFma(a, b, c); }

#define AMBI_NARROW_BINARY(name, T, T2, result)                                                                        \
    AMBI_DEVICE T name(T a, T b) { return result; }                                                                    \
    AMBI_DEVICE T2 name##2(T2 a, T2 b) { return {name(a.x, b.x), name(a.y, b.y)}; }

#define AMBI_NARROW_FUNCTIONS(T, T2, word)                                                                             \
    AMBI_HOST_DEVICE T __float2##word(float x) { return x; }                                                           \
    AMBI_HOST_DEVICE T __float2##word##_rn(float x) { return x; }                                                      \
    AMBI_HOST_DEVICE T __double2##word(double x) { return x; }                                                         \
    AMBI_HOST_DEVICE T __int2##word##_rn(int x) { return x; }                                                          \
    AMBI_HOST_DEVICE float __##word##2float(T x) { return x; }                                                         \
    AMBI_HOST_DEVICE T __ushort_as_##word(unsigned short bits) { return ambi::bitCast<T>(bits); }                      \
    AMBI_HOST_DEVICE T __short_as_##word(short bits) { return ambi::bitCast<T>(bits); }                                \
    AMBI_HOST_DEVICE unsigned short __##word##_as_ushort(T x) { return x.__x; }                                        \
    AMBI_HOST_DEVICE short __##word##_as_short(T x) { return (short)x.__x; }                                           \
    AMBI_HOST_DEVICE T2 __float2##word##2_rn(float x) { return {x, x}; }                                               \
    AMBI_HOST_DEVICE T2 __floats2##word##2_rn(float x, float y) { return {x, y}; }                                     \
    AMBI_HOST_DEVICE T2 __float22##word##2_rn(float2 v) { return {(float)v.x, (float)v.y}; }                           \
    AMBI_HOST_DEVICE float2 __##word##22float2(T2 v) { return {v.x, v.y}; }                                            \
    AMBI_HOST_DEVICE T2 __halves2##word##2(T x, T y) { return {x, y}; }                                                \
    AMBI_HOST_DEVICE T2 __##word##2##word##2(T x) { return {x, x}; }                                                   \
    AMBI_HOST_DEVICE T __low2##word(T2 v) { return v.x; }                                                              \
    AMBI_HOST_DEVICE T __high2##word(T2 v) { return v.y; }                                                             \
    AMBI_HOST_DEVICE float __low2float(T2 v) { return v.x; }                                                           \
    AMBI_HOST_DEVICE float __high2float(T2 v) { return v.y; }                                                          \
    AMBI_HOST_DEVICE T2 __lowhigh2highlow(T2 v) { return {v.y, v.x}; }                                                 \
    AMBI_DEVICE T __hadd(T a, T b) { return a + b; }                                                                   \
    AMBI_DEVICE T2 __hadd2(T2 a, T2 b) { return a + b; }                                                               \
    AMBI_NARROW_BINARY(__hsub, T, T2, a - b)                                                                           \
    AMBI_NARROW_BINARY(__hmul, T, T2, a *b)                                                                            \
    AMBI_NARROW_BINARY(__hmax, T, T2, ambi::narrowMax(a, b))                                                           \
    AMBI_NARROW_BINARY(__hmin, T, T2, -ambi::narrowMax(-a, -b))                                                        \
    AMBI_DEVICE T __hdiv(T a, T b) { return a / b; }                                                                   \
    AMBI_DEVICE T2 __h2div(T2 a, T2 b) { return a / b; }                                                               \
    AMBI_DEVICE T2 __hfma2(T2 a, T2 b, T2 c) { return {__hfma(a.x, b.x, c.x), __hfma(a.y, b.y, c.y)}; }                \
    AMBI_DEVICE T __hneg(T a) { return -a; }                                                                           \
    AMBI_DEVICE T2 __hneg2(T2 a) { return -a; }                                                                        \
    AMBI_DEVICE T __habs(T a) { return __ushort_as_##word(a.__x & 0x7fff); }                                           \
    AMBI_DEVICE T2 __habs2(T2 a) { return {__habs(a.x), __habs(a.y)}; }                                                \
    AMBI_DEVICE bool __hisnan(T a) { return a != a; }                                                                  \
    AMBI_DEVICE bool __heq(T a, T b) { return a == b; }                                                                \
    AMBI_DEVICE bool __hne(T a, T b) { return a < b || a > b; }                                                        \
    AMBI_DEVICE bool __hlt(T a, T b) { return a < b; }                                                                 \
    AMBI_DEVICE bool __hle(T a, T b) { return a <= b; }                                                                \
    AMBI_DEVICE bool __hgt(T a, T b) { return a > b; }                                                                 \
    AMBI_DEVICE bool __hge(T a, T b) { return a >= b; }

AMBI_NARROW_FUNCTIONS(__half, __half2, half)
AMBI_NARROW_FUNCTIONS(ambiBfloat16, ambiBfloat162, bfloat16)
#undef AMBI_NARROW_FUNCTIONS
#undef AMBI_NARROW_BINARY
