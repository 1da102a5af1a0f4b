/* The mathematics that both vendors give to kernels alone. */
#pragma once

#include <ambi/dialect/gpu_math.h>

namespace ambi {

/* The modified Bessel function of order 0 or 1, by its power series. Every term is positive, so nothing cancels. */
inline double besselI(int order, double x) {
    constexpr double overflows = 800;
    if (!(fabs(x) < overflows)) return (order ? x : fabs(x)) * INFINITY;
    long double term = order ? x / 2.0L : 1, sum = term;
    for (int k = 1; sum + term != sum; k++) sum += term *= (long double)x * x / (4 * k * (k + order));
    return (double)sum;
}

template <class T> double euclideanNorm(int count, const T *values) {
    double length = 0;
    for (int i = 0; i < count; i++) length = hypot(length, (double)values[i]);
    return length;
}

} // namespace ambi

AMBI_GPU_MATH(rhypot, (double x, double y), 1 / hypot(x, y))
AMBI_GPU_MATH(norm3d, (double x, double y, double z), hypot(hypot(x, y), z))
AMBI_GPU_MATH(rnorm3d, (double x, double y, double z), 1 / norm3d(x, y, z))
AMBI_GPU_MATH(norm4d, (double x, double y, double z, double w), hypot(hypot(x, y), hypot(z, w)))
AMBI_GPU_MATH(rnorm4d, (double x, double y, double z, double w), 1 / norm4d(x, y, z, w))
AMBI_GPU_MATH(fdivide, (double x, double y), x / y)
AMBI_GPU_MATH(cyl_bessel_i0, (double x), ambi::besselI(0, x))
AMBI_GPU_MATH(cyl_bessel_i1, (double x), ambi::besselI(1, x))

template <class = void> double norm(int count, const double *values) { return ambi::euclideanNorm(count, values); }
template <class = void> double rnorm(int count, const double *values) { return 1 / ambi::euclideanNorm(count, values); }
template <class = void> float normf(int count, const float *values) {
    return (float)ambi::euclideanNorm(count, values);
}
template <class = void> float rnormf(int count, const float *values) {
    return (float)(1 / ambi::euclideanNorm(count, values));
}

inline void sincos(float x, float *sine, float *cosine) { sincosf(x, sine, cosine); }

AMBI_DEVICE float __frsqrt_rn(float x) { return (float)(1 / sqrt((double)x)); }
AMBI_DEVICE double __int2double_rn(int x) { return x; }
AMBI_DEVICE double __uint2double_rn(unsigned x) { return x; }
AMBI_DEVICE int __double2hiint(double x) { return (int)(__double_as_longlong(x) >> 32); }
AMBI_DEVICE int __double2loint(double x) { return (int)__double_as_longlong(x); }
AMBI_DEVICE double __hiloint2double(int high, int low) {
    return ambi::bitCast<double>(ambi::joinWords((unsigned)low, (unsigned)high));
}
AMBI_DEVICE long long wall_clock64() { return clock64(); }

/* Where C leaves a result open, these give a card's. */
#if AMBI_MATH_IS_CARDS
#define AMBI_AS_ON_CARD extern "C" inline __attribute__((gnu_inline, always_inline))
#define AMBI_ROUND_AS_ON_CARD(name, Integer, T, rounded)                                                               \
    AMBI_AS_ON_CARD Integer name(T x) noexcept { return ambi::convert<ambi::Rounding::Nearest, Integer>(rounded); }
#define AMBI_MATH_AS_ON_CARD(T, suffix)                                                                                \
    AMBI_AS_ON_CARD T fmin##suffix(T x, T y) noexcept { return ambi::floatingMin(x, y); }                              \
    AMBI_AS_ON_CARD T fmax##suffix(T x, T y) noexcept { return ambi::floatingMax(x, y); }                              \
    AMBI_ROUND_AS_ON_CARD(lrint##suffix, long, T, x)                                                                   \
    AMBI_ROUND_AS_ON_CARD(llrint##suffix, long long, T, x)                                                             \
    AMBI_ROUND_AS_ON_CARD(lround##suffix, long, T, round##suffix(x))                                                   \
    AMBI_ROUND_AS_ON_CARD(llround##suffix, long long, T, round##suffix(x))

AMBI_MATH_AS_ON_CARD(float, f)
AMBI_MATH_AS_ON_CARD(double, )

#ifdef AMBI_REWRITING
namespace ambi::on_card {
inline float fminf(float x, float y) { return ::fminf(x, y); }
inline float fmaxf(float x, float y) { return ::fmaxf(x, y); }
inline long lrintf(float x) { return ::lrintf(x); }
inline long lroundf(float x) { return ::lroundf(x); }
inline long long llrintf(float x) { return ::llrintf(x); }
inline long long llroundf(float x) { return ::llroundf(x); }
} // namespace ambi::on_card
#endif

#ifdef AMBI_DIALECT_CUDA /* The C library's may give any value but 0 for true. */
AMBI_AS_ON_CARD int __isinff(float x) noexcept { return __builtin_isinf(x) != 0; }
AMBI_AS_ON_CARD int __isinf(double x) noexcept { return __builtin_isinf(x) != 0; }
AMBI_AS_ON_CARD int __isnanf(float x) noexcept { return __builtin_isnan(x) != 0; }
AMBI_AS_ON_CARD int __isnan(double x) noexcept { return __builtin_isnan(x) != 0; }
AMBI_AS_ON_CARD int __finitef(float x) noexcept { return __builtin_isfinite(x) != 0; }
AMBI_AS_ON_CARD int __finite(double x) noexcept { return __builtin_isfinite(x) != 0; }
AMBI_AS_ON_CARD int __signbitf(float x) noexcept { return __builtin_signbit(x) != 0; }
AMBI_AS_ON_CARD int __signbit(double x) noexcept { return __builtin_signbit(x) != 0; }
#endif
#undef AMBI_MATH_AS_ON_CARD
#undef AMBI_ROUND_AS_ON_CARD
#undef AMBI_AS_ON_CARD
#endif
