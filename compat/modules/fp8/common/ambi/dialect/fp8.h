/* 8-bit floating point in software. A name fixes the format on every back end: OCP's E4M3 and E5M2, or the FNUZ
 * forms of AMD's MI300, which have one more in the bias, no -0 and no infinity. The dialect's header has
 * declared __half and bfloat16. */
#pragma once

namespace ambi {

enum Fp8Format { Fp8E4M3, Fp8E5M2, Fp8E4M3Fnuz, Fp8E5M2Fnuz };
enum Fp8Overflow { Fp8Overflows, Fp8Saturates };

/* A code is a sign bit and then a magnitude: the exponent's field and the mantissa. */
constexpr int fp8Sign = 0x80, fp8Magnitude = 0x7f;

struct Fp8Fields {
    int mantissaBits, bias;
    int largest; /* the greatest finite magnitude */
    bool hasInfinity, isFnuz;
    int nan;
};

// clang-format off
AMBI_HOST_DEVICE constexpr Fp8Fields fieldsOf(Fp8Format format) {
    switch (format) { /*        mantissa bias largest infinity FNUZ  NaN */
    case Fp8E4M3:     return {3,       7,   0x7e,   false,   false, 0x7f};
    case Fp8E5M2:     return {2,       15,  0x7b,   true,    false, 0x7f};
    case Fp8E4M3Fnuz: return {3,       8,   0x7f,   false,   true,  0x80};
    default:          return {2,       16,  0x7f,   false,   true,  0x80};
    }
}
// clang-format on

constexpr int doubleMantissaBits = 52, doubleBias = 1023, doubleExponentMask = 0x7ff;

AMBI_HOST_DEVICE double powerOfTwo(int exponent) {
    return bitCast<double>((long long)(exponent + doubleBias) << doubleMantissaBits);
}

/* Rounded to nearest, with no limit at the format's largest. */
AMBI_HOST_DEVICE int fp8MagnitudeOf(double value, const Fp8Fields &f) {
    constexpr int beyondEveryFormat = 32;
    const int own = (int)(bitCast<unsigned long long>(value) >> doubleMantissaBits & doubleExponentMask) - doubleBias;
    if (own >= beyondEveryFormat) return f.largest + 1;
    const int lowest = 1 - f.bias, exponent = own < lowest ? lowest : own;
    const int significand = (int)rint(fabs(value) * powerOfTwo(f.mantissaBits - exponent));
    /* The significand's leading one adds 1 to the exponent's field, and so does a carry from rounding. */
    return ((exponent - lowest) << f.mantissaBits) + significand;
}

AMBI_HOST_DEVICE unsigned char narrowToFp8(double value, Fp8Overflow overflow, Fp8Format format) {
    const Fp8Fields f = fieldsOf(format);
    if (value != value || (f.isFnuz && fabs(value) == INFINITY)) return (unsigned char)f.nan;
    int magnitude = fp8MagnitudeOf(value, f);
    if (magnitude > f.largest) magnitude = overflow == Fp8Saturates ? f.largest : f.largest + 1; /* infinity or NaN */
    if (f.isFnuz && magnitude == 0) return 0;
    return (unsigned char)((bitCast<long long>(value) < 0 ? fp8Sign : 0) | magnitude);
}

AMBI_HOST_DEVICE float widenFp8(unsigned char bits, Fp8Format format) {
    const Fp8Fields f = fieldsOf(format);
    const int magnitude = bits & fp8Magnitude;
    if (f.hasInfinity && magnitude == f.largest + 1) return bits & fp8Sign ? -INFINITY : INFINITY;
    if (magnitude > f.largest || bits == f.nan) return NAN;
    const int field = magnitude >> f.mantissaBits, leadingOne = 1 << f.mantissaBits;
    const bool isSubnormal = field == 0;
    const int significand = isSubnormal ? magnitude : leadingOne + magnitude % leadingOne;
    const double size = significand * powerOfTwo((isSubnormal ? 1 : field) - f.bias - f.mantissaBits);
    return (float)(bits & fp8Sign ? -size : size);
}

template <class T> AMBI_HOST_DEVICE double exactly(T value) { return (double)value; }
AMBI_HOST_DEVICE double exactly(__half value) { return __half2float(value); }
AMBI_HOST_DEVICE double exactly(ambiBfloat16 value) { return __bfloat162float(value); }

template <class Pair> AMBI_HOST_DEVICE unsigned short narrowToFp8x2(Pair v, Fp8Overflow overflow, Fp8Format format) {
    const unsigned low = narrowToFp8(exactly(v.x), overflow, format),
                   high = narrowToFp8(exactly(v.y), overflow, format);
    return (unsigned short)(high << 8 | low);
}

template <Fp8Format format> struct Fp8 {
    unsigned char __x;

    Fp8() = default;
    template <class T> AMBI_HOST_DEVICE Fp8(T value) : __x(narrowToFp8(exactly(value), Fp8Saturates, format)) {}
    AMBI_HOST_DEVICE operator float() const { return widenFp8(__x, format); }
    AMBI_HOST_DEVICE explicit operator __half() const { return __float2half(*this); }
    AMBI_HOST_DEVICE explicit operator ambiBfloat16() const { return __float2bfloat16(*this); }
};

template <Fp8Format format> struct Fp8x2 {
    unsigned short __x;

    Fp8x2() = default;
    template <class Pair> AMBI_HOST_DEVICE explicit Fp8x2(Pair v) : __x(narrowToFp8x2(v, Fp8Saturates, format)) {}
    AMBI_HOST_DEVICE operator float2() const {
        return make_float2(widenFp8(__x & 0xff, format), widenFp8(__x >> 8, format));
    }
    AMBI_HOST_DEVICE explicit operator __half2() const { return __float22half2_rn(operator float2()); }
};

template <Fp8Format format> struct Fp8x4 {
    unsigned __x;

    Fp8x4() = default;
    template <class Pair>
    AMBI_HOST_DEVICE Fp8x4(Pair low, Pair high)
        : __x(Fp8x2<format>(low).__x | (unsigned)Fp8x2<format>(high).__x << 16) {}
    template <class Four>
    AMBI_HOST_DEVICE explicit Fp8x4(Four v) : Fp8x4(make_double2(v.x, v.y), make_double2(v.z, v.w)) {}
    AMBI_HOST_DEVICE operator float4() const {
        return make_float4(widenFp8(__x & 0xff, format), widenFp8(__x >> 8 & 0xff, format),
                           widenFp8(__x >> 16 & 0xff, format), widenFp8(__x >> 24, format));
    }
};

} // namespace ambi

#define AMBI_FP8_TYPES(prefix, suffix, format)                                                                         \
    using prefix##_fp8_##suffix = ambi::Fp8<ambi::format>;                                                             \
    using prefix##_fp8x2_##suffix = ambi::Fp8x2<ambi::format>;                                                         \
    using prefix##_fp8x4_##suffix = ambi::Fp8x4<ambi::format>;

#define AMBI_FP8_CONVERSION(prefix, name, One, Two, AsOne, AsTwo)                                                      \
    AMBI_HOST_DEVICE unsigned char prefix##_cvt_##name##_to_fp8(One x, ambi::Fp8Overflow overflow,                     \
                                                                ambi::Fp8Format format) {                              \
        return ambi::narrowToFp8(ambi::exactly(AsOne(x)), overflow, format);                                           \
    }                                                                                                                  \
    AMBI_HOST_DEVICE unsigned short prefix##_cvt_##Two##_to_fp8x2(AsTwo v, ambi::Fp8Overflow overflow,                 \
                                                                  ambi::Fp8Format format) {                            \
        return ambi::narrowToFp8x2(v, overflow, format);                                                               \
    }

#define AMBI_FP8_NAMES(prefix)                                                                                         \
    using prefix##_fp8_storage_t = unsigned char;                                                                      \
    using prefix##_fp8x2_storage_t = unsigned short;                                                                   \
    using prefix##_fp8x4_storage_t = unsigned;                                                                         \
    using prefix##_saturation_t = ambi::Fp8Overflow;                                                                   \
    using prefix##_fp8_interpretation_t = ambi::Fp8Format;                                                             \
    AMBI_FP8_TYPES(prefix, e4m3, Fp8E4M3)                                                                              \
    AMBI_FP8_TYPES(prefix, e5m2, Fp8E5M2)                                                                              \
    AMBI_FP8_CONVERSION(prefix, float, float, float2, float, float2)                                                   \
    AMBI_FP8_CONVERSION(prefix, double, double, double2, double, double2)                                              \
    AMBI_FP8_CONVERSION(prefix, halfraw, __half_raw, halfraw2, __half, __half2)                                        \
    AMBI_FP8_CONVERSION(prefix, bfloat16raw, prefix##_bfloat16_raw, bfloat16raw2, prefix##_bfloat16,                   \
                        prefix##_bfloat162)                                                                            \
    AMBI_HOST_DEVICE __half_raw prefix##_cvt_fp8_to_halfraw(unsigned char bits, ambi::Fp8Format format) {              \
        return __float2half(ambi::widenFp8(bits, format));                                                             \
    }                                                                                                                  \
    AMBI_HOST_DEVICE __half2_raw prefix##_cvt_fp8x2_to_halfraw2(unsigned short bits, ambi::Fp8Format format) {         \
        return __floats2half2_rn(ambi::widenFp8(bits & 0xff, format), ambi::widenFp8(bits >> 8, format));              \
    }
