/* PTX's floating-point arithmetic, comparisons and conversions. The 16-bit types compute in float, which has enough
 * bits for the second rounding to be harmless. An approximate function is at least as exact as PTX promises. */
#pragma once

#include <ambi/dialect/ptx/registers.h>

namespace ambi::ptx {

using ambi::Rounding;

template <class T> inline constexpr bool is16Bit = isOneOf<T, f16, bf16>;
template <class T> inline constexpr Register signBit = 1ULL << (widthOf<T> - 1);
template <class T>
inline constexpr Register exponentBits = isSame<T, f16>    ? 0x7c00
                                         : isSame<T, bf16> ? 0x7f80
                                         : isSame<T, f32>  ? 0x7f800000
                                                           : 0x7ffULL << 52;

template <class T> AMBI_DEVICE T canonicalNan() { return as<T>(signBit<T> - 1); }
template <class T> AMBI_DEVICE T withSign(T value, Register sign) {
    return as<T>((bitsOf(value) & ~signBit<T>) | (sign & signBit<T>));
}

template <class T> AMBI_DEVICE T widened(T value) { return value; }
template <class Format> AMBI_DEVICE float widened(Float16<Format> value) { return Format::widen(value.bits); }

template <Rounding mode, class Format> AMBI_DEVICE void narrowInto(Float16<Format> &result, float value) {
    result.bits = Format::narrow(value);
    if constexpr (mode != Rounding::Nearest) result = redirect<mode>(result, value - widened(result));
}

/* From any integer or floating type, with one rounding. */
template <class To, Rounding mode = Rounding::Nearest, class From> AMBI_DEVICE To rounded(From value) {
    if constexpr (is16Bit<From>) {
        return rounded<To, mode>(widened(value));
    } else if constexpr (!is16Bit<To>) {
        if constexpr (isFloating<From> && sizeof(To) >= sizeof(From)) return value;
        else return convert<mode, To>(value);
    } else if constexpr (isSame<From, f32>) {
        To result;
        narrowInto<mode>(result, value);
        return result;
    } else { /* rounding to odd keeps what the second rounding needs to know */
        const float down = convert<Rounding::Down, float>(value), up = convert<Rounding::Up, float>(value);
        return rounded<To, mode>(bitsOf(down) & 1 ? down : up);
    }
}

/* .ftz makes a subnormal value a zero of its sign. */
template <bool flushes, class T> AMBI_DEVICE T flushed(T value) {
    if constexpr (!flushes || isInteger<T>) return value;
    else return bitsOf(value) & exponentBits<T> ? value : as<T>(bitsOf(value) & signBit<T>);
}

enum class Clamp { None, UnitInterval, NotNegative }; /* .sat and .relu */

template <Clamp clamp, class T> AMBI_DEVICE T clamped(T value) {
    if constexpr (clamp == Clamp::None) return value;
    const auto wide = widened(value);
    if (clamp == Clamp::UnitInterval && wide >= 1) return rounded<T>(1.0f);
    if (clamp == Clamp::NotNegative && wide != wide) return canonicalNan<T>();
    return wide > 0 ? value : as<T>(0ULL);
}

/* The operations, on float and double. */
#define AMBI_OPERATION(Name, parameters, result)                                                                       \
    struct Name {                                                                                                      \
        template <class T> static AMBI_DEVICE T apply parameters { return result; }                                    \
    };
#define AMBI_ROUNDED_OPERATION(...) template <Rounding mode> AMBI_OPERATION(__VA_ARGS__)

AMBI_ROUNDED_OPERATION(Add, (T a, T b), roundedAdd<mode>(a, b))
AMBI_ROUNDED_OPERATION(Subtract, (T a, T b), roundedAdd<mode>(a, -b))
AMBI_ROUNDED_OPERATION(Multiply, (T a, T b), roundedMultiply<mode>(a, b))
AMBI_ROUNDED_OPERATION(Fma, (T a, T b, T c), roundedFma<mode>(a, b, c))
AMBI_ROUNDED_OPERATION(Divide, (T a, T b), roundedDivide<mode>(a, b))
AMBI_ROUNDED_OPERATION(Reciprocal, (T a), roundedDivide<mode>((T)1, a))
AMBI_ROUNDED_OPERATION(Root, (T a), roundedRoot<mode>(a))
AMBI_ROUNDED_OPERATION(Whole, (T a), roundToWhole<mode>(a))
AMBI_OPERATION(Negate, (T a), -a)
AMBI_OPERATION(Magnitude, (T a), withSign(a, 0))
AMBI_OPERATION(ReciprocalRoot, (T a), sizeof(T) == sizeof(float) ? (T)rsqrtf((float)a) : (T)rsqrt((double)a))
AMBI_OPERATION(Exp2, (T a), exp2f(a))
AMBI_OPERATION(Log2, (T a), log2f(a))
AMBI_OPERATION(Sine, (T a), __sinf(a))
AMBI_OPERATION(Cosine, (T a), __cosf(a))
AMBI_OPERATION(Tanh, (T a), tanhf(a))
/* div.approx multiplies by the reciprocal, and takes a subnormal one for zero. */
AMBI_OPERATION(DivideApproximately, (T a, T b), withSign(b, 0) > 0x1p126f ? a * withSign((T)0, bitsOf(b)) : a / b)
#undef AMBI_ROUNDED_OPERATION
#undef AMBI_OPERATION

/* min and max put -0 below +0. */
template <bool isMaximum, bool keepsNan, bool xorsSigns> struct Extremum {
    template <class T> static AMBI_DEVICE T apply(T a, T b) {
        const Register signs = bitsOf(a) ^ bitsOf(b);
        if (xorsSigns) a = withSign(a, 0), b = withSign(b, 0);
        if (keepsNan ? a != a || b != b : a != a && b != b) return canonicalNan<T>();
        const bool isFirstLess = a < b || (a == b && bitsOf(a) & signBit<T>);
        const T chosen = a != a ? b : b != b ? a : isFirstLess == isMaximum ? b : a;
        return xorsSigns ? withSign(chosen, signs) : chosen;
    }
};

/* Only a fused product and sum needs more than float. */
template <class Op, class T, class... Rest> AMBI_DEVICE T applyOnce(Op, T a, Rest... rest) {
    return rounded<T>(Op::apply(widened(a), widened(rest)...));
}
AMBI_DEVICE f16 applyOnce(Fma<Rounding::Nearest>, f16 a, f16 b, f16 c) {
    return {fusedBinary16(a.bits, b.bits, c.bits)};
}
AMBI_DEVICE bf16 applyOnce(Fma<Rounding::Nearest>, bf16 a, bf16 b, bf16 c) {
    double high = (double)widened(a) * widened(b), low = widened(c); /* the product is exact */
    addExactly(high, low);
    return rounded<bf16>(roundToOdd(high, low));
}

/* .ftz also flushes a result that only the coarseness of subnormal values has rounded up to the least normal one. The
 * same operation at twice the size shows that. */
template <class T> AMBI_DEVICE T doubled(T value) { return rounded<T>(2 * widened(value)); }
template <class Op, class T, class... Rest> AMBI_DEVICE T atTwiceTheSize(Op op, T a, Rest... rest) {
    return applyOnce(op, doubled(a), rest...);
}
template <Rounding mode, class T> AMBI_DEVICE T atTwiceTheSize(Fma<mode> op, T a, T b, T c) {
    return applyOnce(op, doubled(a), b, doubled(c));
}

template <class Op> inline constexpr bool mayRoundToNormal = false;
template <Rounding mode> inline constexpr bool mayRoundToNormal<Multiply<mode>> = true;
template <Rounding mode> inline constexpr bool mayRoundToNormal<Fma<mode>> = true;
template <Rounding mode> inline constexpr bool mayRoundToNormal<Divide<mode>> = true;

template <class Op, bool flushes, class T, class... Rest> AMBI_DEVICE T applyAndFlush(T a, Rest... rest) {
    const T result = applyOnce(Op{}, a, rest...);
    if constexpr (flushes && mayRoundToNormal<Op>) {
        constexpr Register leastNormal = exponentBits<T> & -exponentBits<T>;
        if (bitsOf(withSign(result, 0)) == leastNormal &&
            bitsOf(withSign(atTwiceTheSize(Op{}, a, rest...), 0)) < 2 * leastNormal)
            return as<T>(bitsOf(result) & signBit<T>);
    }
    return flushed<flushes>(result);
}

/* An operation with its modifiers, on a value or on each half of a pair. */
template <class Op, bool flushes, Clamp clamp = Clamp::None, class T, class... Rest>
AMBI_DEVICE T compute(T a, Rest... rest) {
    if constexpr (isOneOf<T, f16x2, bf16x2>)
        return {compute<Op, flushes, clamp>(a.low, rest.low...), compute<Op, flushes, clamp>(a.high, rest.high...)};
    else return clamped<clamp>(applyAndFlush<Op, flushes>(flushed<flushes>(a), flushed<flushes>(rest)...));
}

/* Conversions. In them .ftz concerns only single precision, and an H100 ignores it on the way to half. */
template <class To, Rounding mode, bool flushes, class From> AMBI_DEVICE To toInteger(From value) {
    return convert<mode, To>(widened(flushed<(flushes && isSame<From, f32>)>(value)));
}

template <class To, Rounding mode, bool flushes, Clamp clamp, bool staysFinite, class From>
AMBI_DEVICE To toFloat(From value) {
    To result = rounded<To, mode>(flushed<(flushes && isSame<From, f32> && !isSame<To, f16>)>(value));
    if (staysFinite && bitsOf(withSign(result, 0)) == exponentBits<To>) result = as<To>(bitsOf(result) - 1);
    return clamped<clamp>(flushed<(flushes && isSame<To, f32>)>(result));
}

template <class To, Rounding mode, Clamp clamp, bool staysFinite> AMBI_DEVICE To toPair(float high, float low) {
    using Half = decltype(To::low);
    return {toFloat<Half, mode, false, clamp, staysFinite>(low), toFloat<Half, mode, false, clamp, staysFinite>(high)};
}

/* TF32 is a float whose low bits do not count. */
constexpr u32 tf32Step = 1 << 13;
enum class Tf32Rounding { TiesAway, TiesToEven, TowardZero };

template <Tf32Rounding mode, Clamp clamp, bool staysFinite> AMBI_DEVICE float toTf32(float value) {
    /* With ties away, an H100 only cuts a NaN's low bits, even if that leaves an infinity. */
    if (value != value && mode != Tf32Rounding::TiesAway) return as<float>(signBit<float> - tf32Step);
    u32 size = (u32)bitsOf(withSign(value, 0));
    if (mode == Tf32Rounding::TiesAway && value == value) size += tf32Step / 2;
    if (mode == Tf32Rounding::TiesToEven) size += tf32Step / 2 - 1 + size / tf32Step % 2;
    size -= size % tf32Step;
    if (staysFinite && size >= exponentBits<float>) size -= tf32Step;
    return clamped<clamp>(withSign(bitCast<float>(size), bitsOf(value)));
}

/* A comparison, of integers too, is the set of outcomes for which it holds. */
enum Outcome { Less = 1, Equal = 2, Greater = 4, Unordered = 8 };

template <int outcomes, bool flushes, class T> AMBI_DEVICE bool compare(T first, T second) {
    const auto a = widened(flushed<flushes>(first)), b = widened(flushed<flushes>(second));
    return outcomes & (a < b ? Less : a == b ? Equal : a > b ? Greater : Unordered);
}

/* setp's second result is for the opposite comparison. */
template <Logic logic> AMBI_DEVICE Registers<2> bothPredicates(bool holds, bool other) {
    return {{combine<logic>(holds, other), combine<logic>(!holds, other)}};
}

template <class To> AMBI_DEVICE To truthAs(bool holds) { return !holds ? 0 : isFloating<To> ? (To)1 : (To)-1; }

/* testp's property is likewise a set of kinds. It counts zeros as normal. */
enum Kind { Normal = 1, Subnormal = 2, Infinite = 4, NotANumber = 8 };

template <int kinds, class T> AMBI_DEVICE bool isOfKind(T value) {
    const Register size = bitsOf(withSign(value, 0));
    if (size >= exponentBits<T>) return kinds & (size == exponentBits<T> ? Infinite : NotANumber);
    return kinds & (size == 0 || size & exponentBits<T> ? Normal : Subnormal);
}

} // namespace ambi::ptx
