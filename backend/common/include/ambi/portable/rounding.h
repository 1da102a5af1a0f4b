/* Arithmetic in each IEEE rounding mode, for back ends that offer only round-to-nearest. A directed result is
 * the nearest one, moved a step if the exact answer lies on its other side; no rounding mode is switched.
 * The back end supplies ambi::unfused, which keeps the compiler from contracting across a value. */
#pragma once

namespace ambi {

enum class Rounding { Nearest, TowardZero, Down, Up };

/* `excess` has the sign of (exact - nearest). */
template <Rounding mode, class T> AMBI_HOST_DEVICE T redirect(T nearest, double excess) {
    using Bits = Unsigned<sizeof(T)>;
    const bool negative = bitCast<Bits>(nearest) >> (8 * sizeof(T) - 1);
    const bool upward = mode == Rounding::Up || (mode == Rounding::TowardZero && negative);
    if (mode == Rounding::Nearest || !(upward ? excess > 0 : excess < 0)) return nearest;
    return bitCast<T>((Bits)(upward == negative ? bitCast<Bits>(nearest) - 1 : bitCast<Bits>(nearest) + 1));
}

/* Leaves the rounded sum in `high` and what it lost in `low` (Knuth's two-sum). */
AMBI_DEVICE void addExactly(double &high, double &low) {
    const double sum = high + low, lowPart = sum - high;
    low = (high - (sum - lowPart)) + (low - lowPart);
    high = sum;
}

/* No sum or product of two such values overflows, or loses bits to underflow. */
AMBI_DEVICE bool isModerate(double value) {
    return __builtin_fabs(value) > 0x1p-400 && __builtin_fabs(value) < 0x1p400;
}

/* A value with the sign of a * b + c - near, where `near` is a * b + c rounded, or 0. All are finite. */
__device__ inline double excessOf(double a, double b, double c, double near) {
    if (a == 0 || b == 0) return c - near;
    /* Products, quotients, roots and sums mostly need no scaling. */
    if ((c == 0 || near == 0) && isModerate(a) && isModerate(b)) return __builtin_fma(a, b, c - near);
    if (b == 1 && isModerate(a) && isModerate(c)) {
        addExactly(a, c);
        return (a - near) + c;
    }
    int exponentA, exponentB, exponentC;
    a = frexp(a, &exponentA);
    b = frexp(b, &exponentB);
    const double fractionC = frexp(c, &exponentC);
    const int scale = exponentA + exponentB;

    /* Scaled so that the product is near 1, no term can overflow or vanish. A term too small to touch the
     * other's bits matters only by its sign. */
    constexpr int farApart = 300;
    if (c != 0 && exponentC - scale > farApart) return c != near ? c - near : a * b;
    const int shiftC = exponentC - scale < -farApart ? -farApart : exponentC - scale;
    const double product = unfused(a * b);
    double terms[4] = {__builtin_fma(a, b, -product), product, ldexp(fractionC, shiftC), -ldexp(near, -scale)};

    /* Once the terms no longer overlap, the largest has the sign of their sum (Shewchuk's expansions). */
    for (int next = 2; next < 4; next++)
        for (int i = 0; i < next; i++) addExactly(terms[next], terms[i]);
    for (int i = 3; i > 0; i--)
        if (terms[i] != 0) return terms[i];
    return terms[0];
}

template <class T> AMBI_DEVICE bool isFinite(T x) { return __builtin_isfinite(x); }
AMBI_DEVICE float fused(float a, float b, float c) { return __builtin_fmaf(a, b, c); }
AMBI_DEVICE double fused(double a, double b, double c) { return __builtin_fma(a, b, c); }

template <Rounding mode, class T> AMBI_DEVICE T roundedFma(T a, T b, T c) {
    /* Rounding down is the mirror of rounding up, and differs from it in the sign of an exact zero. */
    if constexpr (mode == Rounding::Down) return -unfused(roundedFma<Rounding::Up>(-a, b, -c));
    const T nearest = fused(a, b, c);
    if (mode == Rounding::Nearest || !isFinite(a) || !isFinite(b) || !isFinite(c)) return nearest;
    return redirect<mode>(nearest, isFinite(nearest) ? excessOf(a, b, c, nearest) : -nearest);
}

template <Rounding mode, class T> AMBI_DEVICE T roundedAdd(T a, T b) {
    if constexpr (mode == Rounding::Nearest) return unfused(unfused(a) + unfused(b));
    return roundedFma<mode>(a, (T)1, b);
}

template <Rounding mode, class T> AMBI_DEVICE T roundedMultiply(T a, T b) {
    if constexpr (mode == Rounding::Nearest) return unfused(a * b);
    return roundedFma<mode>(a, b, mode == Rounding::Down ? (T)0 : -(T)0); /* the zero that changes nothing */
}

template <Rounding mode, class T> AMBI_DEVICE T roundedDivide(T a, T b) {
    const T nearest = a / b;
    if (mode == Rounding::Nearest || !isFinite(a) || !isFinite(b) || b == 0) return nearest;
    if (!isFinite(nearest)) return redirect<mode>(nearest, -nearest);
    const double remainder = excessOf(-nearest, b, a, 0);
    return redirect<mode>(nearest, b < 0 ? -remainder : remainder);
}

template <Rounding mode, class T> AMBI_DEVICE T roundedRoot(T a) {
    const T nearest = (T)sqrt((double)a); /* double has enough bits for the second rounding to be harmless */
    if (mode == Rounding::Nearest || !isFinite(nearest)) return nearest;
    return redirect<mode>(nearest, excessOf(-nearest, nearest, a, 0));
}

} // namespace ambi

#define AMBI_FOR_EACH_ROUNDING(define, ...)                                                                            \
    define(rn, ambi::Rounding::Nearest, __VA_ARGS__) define(rz, ambi::Rounding::TowardZero, __VA_ARGS__)               \
        define(rd, ambi::Rounding::Down, __VA_ARGS__) define(ru, ambi::Rounding::Up, __VA_ARGS__)

#define AMBI_ROUNDED_ARITHMETIC(suffix, mode, T, letter, fmaName)                                                      \
    AMBI_DEVICE T __##letter##add_##suffix(T a, T b) { return ambi::roundedAdd<mode>(a, b); }                          \
    AMBI_DEVICE T __##letter##sub_##suffix(T a, T b) { return ambi::roundedAdd<mode>(a, -b); }                         \
    AMBI_DEVICE T __##letter##mul_##suffix(T a, T b) { return ambi::roundedMultiply<mode>(a, b); }                     \
    AMBI_DEVICE T __##letter##div_##suffix(T a, T b) { return ambi::roundedDivide<mode>(a, b); }                       \
    AMBI_DEVICE T __##letter##rcp_##suffix(T a) { return ambi::roundedDivide<mode>((T)1, a); }                         \
    AMBI_DEVICE T __##letter##sqrt_##suffix(T a) { return ambi::roundedRoot<mode>(a); }                                \
    AMBI_DEVICE T __##fmaName##_##suffix(T a, T b, T c) { return ambi::roundedFma<mode>(a, b, c); }

AMBI_FOR_EACH_ROUNDING(AMBI_ROUNDED_ARITHMETIC, float, f, fmaf)
AMBI_FOR_EACH_ROUNDING(AMBI_ROUNDED_ARITHMETIC, double, d, fma)
#undef AMBI_ROUNDED_ARITHMETIC

/* NaN gives 0. */
AMBI_DEVICE float __saturatef(float x) { return x >= 1 ? 1 : x > 0 ? x : 0; }
