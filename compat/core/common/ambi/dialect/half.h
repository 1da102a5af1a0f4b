/* The rest of the vendors' half and bfloat16 functions, over ambi's own types. */
#pragma once

#include <ambi/half.h>

using half = __half;
using half2 = __half2;
using __half_raw = __half::Raw;
using __half2_raw = __half2::Raw;

namespace ambi {

template <Rounding mode, class T> AMBI_HOST_DEVICE T narrowDirected(double value) {
    const T nearest = value;
    return redirect<mode>(nearest, value - (double)(float)nearest);
}

} // namespace ambi

#define AMBI_NARROW_FROM(suffix, mode, T, word, name, From)                                                            \
    AMBI_HOST_DEVICE T __##name##2##word##_##suffix(From x) { return ambi::narrowDirected<mode, T>((double)x); }
#define AMBI_NARROW_TO(suffix, mode, T, word, name, To)                                                                \
    AMBI_DEVICE To __##word##2##name##_##suffix(T x) { return ambi::convert<mode, To>((float)x); }
#define AMBI_NARROW_INTEGER(T, word, name, Integer)                                                                    \
    AMBI_FOR_EACH_ROUNDING(AMBI_NARROW_FROM, T, word, name, Integer)                                                   \
    AMBI_FOR_EACH_ROUNDING(AMBI_NARROW_TO, T, word, name, Integer)
#define AMBI_FOR_EACH_DIRECTION(define, ...)                                                                           \
    define(rz, ambi::Rounding::TowardZero, __VA_ARGS__) define(rd, ambi::Rounding::Down, __VA_ARGS__)                  \
        define(ru, ambi::Rounding::Up, __VA_ARGS__)

#define AMBI_NARROW_MATH(T, T2, name, result)                                                                          \
    AMBI_DEVICE T h##name(T given) {                                                                                   \
        const float x = given;                                                                                         \
        return result;                                                                                                 \
    }                                                                                                                  \
    AMBI_DEVICE T2 h2##name(T2 v) { return {h##name(v.x), h##name(v.y)}; }

/* Each comparison for a pair gives ones and zeros, or with `b` whether both hold. With `u`, a NaN makes it true. */
#define AMBI_NARROW_PAIRWISE(T2, name)                                                                                 \
    AMBI_DEVICE T2 __h##name##2(T2 a, T2 b) { return {(float)__h##name(a.x, b.x), (float)__h##name(a.y, b.y)}; }       \
    AMBI_DEVICE bool __hb##name##2(T2 a, T2 b) { return __h##name(a.x, b.x) && __h##name(a.y, b.y); }
#define AMBI_NARROW_COMPARISON(T, T2, name, opposite)                                                                  \
    AMBI_DEVICE bool __h##name##u(T a, T b) { return !__h##opposite(a, b); }                                           \
    AMBI_NARROW_PAIRWISE(T2, name)                                                                                     \
    AMBI_NARROW_PAIRWISE(T2, name##u)

#define AMBI_NARROW_VARIANTS(T, T2, name)                                                                              \
    AMBI_DEVICE T __h##name##_rn(T a, T b) { return __h##name(a, b); }                                                 \
    AMBI_DEVICE T2 __h##name##2_rn(T2 a, T2 b) { return __h##name##2(a, b); }                                          \
    AMBI_DEVICE T __h##name##_sat(T a, T b) { return __saturatef(__h##name(a, b)); }                                   \
    AMBI_DEVICE T2 __h##name##2_sat(T2 a, T2 b) { return {__h##name##_sat(a.x, b.x), __h##name##_sat(a.y, b.y)}; }

#define AMBI_NARROW_REST(T, T2, word)                                                                                  \
    AMBI_FOR_EACH_DIRECTION(AMBI_NARROW_FROM, T, word, float, float)                                                   \
    AMBI_FOR_EACH_DIRECTION(AMBI_NARROW_FROM, T, word, int, int)                                                       \
    AMBI_FOR_EACH_ROUNDING(AMBI_NARROW_TO, T, word, int, int)                                                          \
    AMBI_NARROW_INTEGER(T, word, uint, unsigned)                                                                       \
    AMBI_NARROW_INTEGER(T, word, short, short)                                                                         \
    AMBI_NARROW_INTEGER(T, word, ushort, unsigned short)                                                               \
    AMBI_NARROW_INTEGER(T, word, ll, long long)                                                                        \
    AMBI_NARROW_INTEGER(T, word, ull, unsigned long long)                                                              \
    AMBI_NARROW_MATH(T, T2, sqrt, sqrtf(x))                                                                            \
    AMBI_NARROW_MATH(T, T2, rsqrt, rsqrtf(x))                                                                          \
    AMBI_NARROW_MATH(T, T2, exp, expf(x))                                                                              \
    AMBI_NARROW_MATH(T, T2, exp2, exp2f(x))                                                                            \
    AMBI_NARROW_MATH(T, T2, exp10, exp10f(x))                                                                          \
    AMBI_NARROW_MATH(T, T2, log, logf(x))                                                                              \
    AMBI_NARROW_MATH(T, T2, log2, log2f(x))                                                                            \
    AMBI_NARROW_MATH(T, T2, log10, log10f(x))                                                                          \
    AMBI_NARROW_MATH(T, T2, sin, sinf(x))                                                                              \
    AMBI_NARROW_MATH(T, T2, cos, cosf(x))                                                                              \
    AMBI_NARROW_MATH(T, T2, tanh, tanhf(x))                                                                            \
    AMBI_NARROW_MATH(T, T2, ceil, ceilf(x))                                                                            \
    AMBI_NARROW_MATH(T, T2, floor, floorf(x))                                                                          \
    AMBI_NARROW_MATH(T, T2, trunc, truncf(x))                                                                          \
    AMBI_NARROW_MATH(T, T2, rint, rintf(x))                                                                            \
    AMBI_NARROW_MATH(T, T2, rcp, 1 / x)                                                                                \
    AMBI_NARROW_COMPARISON(T, T2, eq, ne)                                                                              \
    AMBI_NARROW_COMPARISON(T, T2, ne, eq)                                                                              \
    AMBI_NARROW_COMPARISON(T, T2, lt, ge)                                                                              \
    AMBI_NARROW_COMPARISON(T, T2, le, gt)                                                                              \
    AMBI_NARROW_COMPARISON(T, T2, gt, le)                                                                              \
    AMBI_NARROW_COMPARISON(T, T2, ge, lt)                                                                              \
    AMBI_NARROW_VARIANTS(T, T2, add)                                                                                   \
    AMBI_NARROW_VARIANTS(T, T2, sub)                                                                                   \
    AMBI_NARROW_VARIANTS(T, T2, mul)                                                                                   \
    AMBI_DEVICE T __hfma_sat(T a, T b, T c) { return __saturatef(__hfma(a, b, c)); }                                   \
    AMBI_DEVICE T __hfma_relu(T a, T b, T c) { return __hfma(a, b, c) <= 0.0f ? T(0) : __hfma(a, b, c); }              \
    AMBI_DEVICE T2 __hfma2_sat(T2 a, T2 b, T2 c) { return {__hfma_sat(a.x, b.x, c.x), __hfma_sat(a.y, b.y, c.y)}; }    \
    AMBI_DEVICE T2 __hfma2_relu(T2 a, T2 b, T2 c) { return {__hfma_relu(a.x, b.x, c.x), __hfma_relu(a.y, b.y, c.y)}; } \
    AMBI_DEVICE T __hmax_nan(T a, T b) { return a != a ? a : b != b ? b : __hmax(a, b); }                              \
    AMBI_DEVICE T __hmin_nan(T a, T b) { return a != a ? a : b != b ? b : __hmin(a, b); }                              \
    AMBI_DEVICE int __hisinf(T a) { return ((float)a == INFINITY) - ((float)a == -INFINITY); }                         \
    AMBI_DEVICE T2 __hisnan2(T2 v) { return __hneu2(v, v); }                                                           \
    AMBI_HOST_DEVICE T2 make_##word##2(T x, T y) { return {x, y}; }                                                    \
    AMBI_HOST_DEVICE T2 __low2##word##2(T2 v) { return {v.x, v.x}; }                                                   \
    AMBI_HOST_DEVICE T2 __high2##word##2(T2 v) { return {v.y, v.y}; }                                                  \
    AMBI_HOST_DEVICE T2 __lows2##word##2(T2 a, T2 b) { return {a.x, b.x}; }                                            \
    AMBI_HOST_DEVICE T2 __highs2##word##2(T2 a, T2 b) { return {a.y, b.y}; }

AMBI_NARROW_REST(__half, __half2, half)
AMBI_NARROW_REST(ambiBfloat16, ambiBfloat162, bfloat16)
