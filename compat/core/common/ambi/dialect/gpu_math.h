/* The mathematics that CUDA adds to C's on the host, as host functions. Each is computed in double, and rounded for
 * float. The includer may use AMBI_GPU_MATH for more. */
#pragma once

namespace ambi {

/* Reduced exactly, so that whole and half turns give exact zeros. */
inline double sineOfHalfTurns(double x) {
    const double whole = rint(x), sine = sin(M_PI * (x - whole));
    return sine == 0 ? copysign(0, x) : fmod(whole, 2) == 0 ? sine : -sine;
}

/* Newton's method on the logarithm, which is concave, so it closes in from above. */
inline double inverseErfc(double y) {
    if (!(y > 0 && y < 2)) return y == 0 ? INFINITY : y == 2 ? -INFINITY : NAN;
    const double tail = y > 1 ? 2 - y : y;
    double x = sqrt(-log(tail));
    for (int i = 0; i < 8; i++)
        x += (double)((logl(erfcl(x)) - logl(tail)) * erfcl(x) * expl((long double)x * x)) / M_2_SQRTPI;
    return y > 1 ? -x : x;
}

inline double inverseErf(double y) {
    const double x = copysign(inverseErfc(1 - fabs(y)), y);
    return fabs(y) < 0.5 ? x - (erf(x) - y) * exp(x * x) / M_2_SQRTPI : x; /* 1 - y has lost a small y's digits */
}

} // namespace ambi

/* Templates, so that a newer C library's own, or a program's, wins. */
#define AMBI_GPU_MATH(name, parameters, result)                                                                        \
    template <class = void> double name parameters { return result; }                                                  \
    template <class... T> float name##f(T... x) { return (float)name<>((double)(float)x...); }

AMBI_GPU_MATH(sinpi, (double x), ambi::sineOfHalfTurns(x))
AMBI_GPU_MATH(cospi, (double x), ambi::sineOfHalfTurns(0.5 - fabs(remainder(x, 2))))
AMBI_GPU_MATH(rcbrt, (double x), 1 / cbrt(x))
AMBI_GPU_MATH(erfinv, (double x), ambi::inverseErf(x))
AMBI_GPU_MATH(erfcinv, (double x), ambi::inverseErfc(x))
AMBI_GPU_MATH(erfcx, (double x),
              x > 100 ? (1 - 0.5 / x / x * (1 - 1.5 / x / x)) / (x * sqrt(M_PI))
                      : (double)(expl((long double)x * x) * erfcl(x)))
AMBI_GPU_MATH(normcdf, (double x), erfc(-x *M_SQRT1_2) / 2)
AMBI_GPU_MATH(normcdfinv, (double x), 0 - M_SQRT2 * ambi::inverseErfc(2 * x)) /* +0 at a half */

template <class T> void sincospi(ambi::Same<T> x, T *sine, T *cosine) {
    *sine = (T)sinpi<>(x);
    *cosine = (T)cospi<>(x);
}
template <class = void> void sincospif(float x, float *sine, float *cosine) { sincospi<float>(x, sine, cosine); }
