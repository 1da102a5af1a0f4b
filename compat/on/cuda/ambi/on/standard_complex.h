/* <complex> for the host and for kernels, with libstdc++'s layout and linker names. On the host its results are the C
 * library's. In a kernel they come from the textbook formulas, which are less careful of infinities and of overflow. */
#pragma once
#pragma GCC system_header

#include <cmath>
#include <sstream>
#include <type_traits>

#define _GLIBCXX_COMPLEX 1 /* libstdc++'s own guard */
#define AMBI_BOTH __host__ __device__

namespace std {

template <class T> struct complex {
    using value_type = T;

    AMBI_BOTH constexpr complex(const T &real = T(), const T &imag = T()) : ambiReal(real), ambiImag(imag) {}
    template <class U, enable_if_t<(sizeof(U) <= sizeof(T)), int> = 0>
    AMBI_BOTH constexpr complex(const complex<U> &z) : ambiReal(z.real()), ambiImag(z.imag()) {}
    template <class U, enable_if_t<(sizeof(U) > sizeof(T)), int> = 0>
    AMBI_BOTH explicit constexpr complex(const complex<U> &z) : ambiReal(z.real()), ambiImag(z.imag()) {}

    AMBI_BOTH constexpr T real() const { return ambiReal; }
    AMBI_BOTH constexpr T imag() const { return ambiImag; }
    AMBI_BOTH constexpr void real(T value) { ambiReal = value; }
    AMBI_BOTH constexpr void imag(T value) { ambiImag = value; }

    AMBI_BOTH constexpr complex &operator=(const T &x) { return set(x, T()); }
    AMBI_BOTH constexpr complex &operator+=(const T &x) { return set(ambiReal + x, ambiImag); }
    AMBI_BOTH constexpr complex &operator-=(const T &x) { return set(ambiReal - x, ambiImag); }
    AMBI_BOTH constexpr complex &operator*=(const T &x) { return set(ambiReal * x, ambiImag * x); }
    AMBI_BOTH constexpr complex &operator/=(const T &x) { return set(ambiReal / x, ambiImag / x); }

    template <class U> AMBI_BOTH constexpr complex &operator=(const complex<U> &z) { return set(z.real(), z.imag()); }
    template <class U> AMBI_BOTH constexpr complex &operator+=(const complex<U> &z) {
        return set(ambiReal + z.real(), ambiImag + z.imag());
    }
    template <class U> AMBI_BOTH constexpr complex &operator-=(const complex<U> &z) {
        return set(ambiReal - z.real(), ambiImag - z.imag());
    }
    template <class U> AMBI_BOTH constexpr complex &operator*=(const complex<U> &z) {
#ifndef __CUDA_ARCH__
        if constexpr (is_floating_point_v<T>)
            if (!__builtin_is_constant_evaluated()) return *this = fromC(toC() * complex(z).toC());
#endif
        return set(ambiReal * z.real() - ambiImag * z.imag(), ambiReal * z.imag() + ambiImag * z.real());
    }
    template <class U> AMBI_BOTH constexpr complex &operator/=(const complex<U> &z) {
        const T c = z.real(), d = z.imag();
        if constexpr (!is_floating_point_v<T>) {
            return set((ambiReal * c + ambiImag * d) / (c * c + d * d),
                       (ambiImag * c - ambiReal * d) / (c * c + d * d));
        } else {
#ifndef __CUDA_ARCH__
            if (!__builtin_is_constant_evaluated()) return *this = fromC(toC() / complex(z).toC());
#endif
            /* Smith's method, in which no square can overflow. */
            if (d == 0) return *this /= c;
            const bool isRealLarger = (c < 0 ? -c : c) >= (d < 0 ? -d : d);
            const T ratio = isRealLarger ? d / c : c / d, divisor = isRealLarger ? c + d * ratio : c * ratio + d;
            if (isRealLarger)
                return set((ambiReal + ambiImag * ratio) / divisor, (ambiImag - ambiReal * ratio) / divisor);
            return set((ambiReal * ratio + ambiImag) / divisor, (ambiImag * ratio - ambiReal) / divisor);
        }
    }

#ifndef __CUDA_ARCH__
    auto toC() const {
        conditional_t<is_same_v<T, float>, __complex__ float,
                      conditional_t<is_same_v<T, double>, __complex__ double, __complex__ long double>>
            value;
        __real__ value = ambiReal;
        __imag__ value = ambiImag;
        return value;
    }
    template <class C> static complex fromC(C value) { return {__real__ value, __imag__ value}; }
#endif

  private:
    AMBI_BOTH constexpr complex &set(T real, T imag) {
        ambiReal = real;
        ambiImag = imag;
        return *this;
    }

    T ambiReal, ambiImag;
};

#define AMBI_OPERATOR(op)                                                                                              \
    template <class T> AMBI_BOTH constexpr complex<T> operator op(const complex<T> &a, const complex<T> &b) {          \
        return complex<T>(a) op## = b;                                                                                 \
    }                                                                                                                  \
    template <class T> AMBI_BOTH constexpr complex<T> operator op(const complex<T> &a, const T &b) {                   \
        return complex<T>(a) op## = b;                                                                                 \
    }
AMBI_OPERATOR(+)
AMBI_OPERATOR(-)
AMBI_OPERATOR(*)
AMBI_OPERATOR(/)
#undef AMBI_OPERATOR

#define AMBI_FUNCTION(Result) template <class T> AMBI_BOTH constexpr Result
AMBI_FUNCTION(complex<T>) operator+(const complex<T> &z) { return z; }
AMBI_FUNCTION(complex<T>) operator-(const complex<T> &z) { return {-z.real(), -z.imag()}; }
AMBI_FUNCTION(complex<T>) operator+(const T &a, const complex<T> &b) { return b + a; }
AMBI_FUNCTION(complex<T>) operator-(const T &a, const complex<T> &b) { return -b + a; }
AMBI_FUNCTION(complex<T>) operator*(const T &a, const complex<T> &b) { return b * a; }
AMBI_FUNCTION(complex<T>) operator/(const T &a, const complex<T> &b) { return complex<T>(a) / b; }
AMBI_FUNCTION(bool) operator==(const complex<T> &a, const complex<T> &b) {
    return a.real() == b.real() && a.imag() == b.imag();
}
AMBI_FUNCTION(bool) operator==(const complex<T> &a, const T &b) { return a == complex<T>(b); }
AMBI_FUNCTION(bool) operator==(const T &a, const complex<T> &b) { return complex<T>(a) == b; }
AMBI_FUNCTION(bool) operator!=(const complex<T> &a, const complex<T> &b) { return !(a == b); }
AMBI_FUNCTION(bool) operator!=(const complex<T> &a, const T &b) { return !(a == complex<T>(b)); }
AMBI_FUNCTION(bool) operator!=(const T &a, const complex<T> &b) { return !(complex<T>(a) == b); }

AMBI_FUNCTION(T) real(const complex<T> &z) { return z.real(); }
AMBI_FUNCTION(T) imag(const complex<T> &z) { return z.imag(); }
AMBI_FUNCTION(T) norm(const complex<T> &z) { return z.real() * z.real() + z.imag() * z.imag(); }
AMBI_FUNCTION(complex<T>) conj(const complex<T> &z) { return {z.real(), -z.imag()}; }
#undef AMBI_FUNCTION

#define AMBI_FUNCTION(Result) template <class T> AMBI_BOTH Result
AMBI_FUNCTION(T) abs(const complex<T> &z) { return hypot(z.real(), z.imag()); }
AMBI_FUNCTION(T) fabs(const complex<T> &z) { return abs(z); }
AMBI_FUNCTION(T) arg(const complex<T> &z) { return atan2(z.imag(), z.real()); }
AMBI_FUNCTION(complex<T>) polar(const T &radius, const T &angle = T()) {
    return {radius * cos(angle), radius * sin(angle)};
}
AMBI_FUNCTION(complex<T>) proj(const complex<T> &z) {
    return isinf(z.real()) || isinf(z.imag()) ? complex<T>(T(INFINITY), copysign(T(0), z.imag())) : z;
}

/* A function of z = x + iy: the C library's on the host, and the formula in a kernel. */
#ifdef __CUDA_ARCH__
#define AMBI_ELEMENTARY(name, ...)                                                                                     \
    AMBI_FUNCTION(complex<T>) name(const complex<T> &z) {                                                              \
        [[maybe_unused]] const T x = z.real(), y = z.imag();                                                           \
        return __VA_ARGS__;                                                                                            \
    }
#else
#define AMBI_ELEMENTARY(name, ...)                                                                                     \
    AMBI_FUNCTION(complex<T>) name(const complex<T> &z) {                                                              \
        if constexpr (is_same_v<T, float>) return z.fromC(__builtin_c##name##f(z.toC()));                              \
        else if constexpr (is_same_v<T, double>) return z.fromC(__builtin_c##name(z.toC()));                           \
        else return z.fromC(__builtin_c##name##l(z.toC()));                                                            \
    }
#endif

AMBI_FUNCTION(complex<T>) ambiTimesI(const complex<T> &z) { return {-z.imag(), z.real()}; }
AMBI_FUNCTION(complex<T>) ambiOverI(const complex<T> &z) { return {z.imag(), -z.real()}; }

/* The larger part has no cancellation, and gives the other. */
AMBI_FUNCTION(complex<T>) ambiRoot(T x, T y) {
    const T larger = sqrt(hypot(x, y) / 2 + fabs(x) / 2), smaller = larger == 0 ? 0 : fabs(y) / (2 * larger);
    return x < 0 ? complex<T>(smaller, copysign(larger, y)) : complex<T>(larger, copysign(smaller, y));
}

/* Kahan's, from the roots of 1 - z and 1 + z. */
AMBI_FUNCTION(complex<T>) ambiArcSine(T x, T y) {
    const complex<T> a = ambiRoot(1 - x, -y), b = ambiRoot(1 + x, y);
    return {atan2(x, a.real() * b.real() - a.imag() * b.imag()), asinh(a.real() * b.imag() - a.imag() * b.real())};
}
AMBI_FUNCTION(complex<T>) ambiArcCosine(T x, T y) {
    const complex<T> a = ambiRoot(1 - x, -y), b = ambiRoot(1 + x, y);
    return {2 * atan2(a.real(), b.real()), asinh(b.real() * a.imag() - b.imag() * a.real())};
}

AMBI_ELEMENTARY(sqrt, ambiRoot(x, y))
AMBI_ELEMENTARY(exp, polar(exp(x), y))
AMBI_ELEMENTARY(log, {log(abs(z)), arg(z)})
AMBI_ELEMENTARY(sinh, {sinh(x) * cos(y), cosh(x) * sin(y)})
AMBI_ELEMENTARY(cosh, {cosh(x) * cos(y), sinh(x) * sin(y)})
AMBI_ELEMENTARY(tanh, complex<T>(tanh(x), tan(y)) / complex<T>(1, tanh(x) * tan(y)))
AMBI_ELEMENTARY(sin, ambiOverI(sinh(ambiTimesI(z))))
AMBI_ELEMENTARY(cos, cosh(ambiTimesI(z)))
AMBI_ELEMENTARY(tan, ambiOverI(tanh(ambiTimesI(z))))
AMBI_ELEMENTARY(asin, ambiArcSine(x, y))
AMBI_ELEMENTARY(acos, ambiArcCosine(x, y))
AMBI_ELEMENTARY(asinh, ambiOverI(asin(ambiTimesI(z))))
AMBI_ELEMENTARY(acosh, signbit(y) ? ambiOverI(acos(z)) : ambiTimesI(acos(z)))
AMBI_ELEMENTARY(atanh, {log1p(4 * x / ((1 - x) * (1 - x) + y * y)) / 4, atan2(2 * y, (1 - x) * (1 + x) - y * y) / 2})
AMBI_ELEMENTARY(atan, ambiOverI(atanh(ambiTimesI(z))))
#undef AMBI_ELEMENTARY

AMBI_FUNCTION(complex<T>) log10(const complex<T> &z) { return log(z) / log(T(10)); }
AMBI_FUNCTION(complex<T>) pow(const complex<T> &base, const complex<T> &exponent) {
    return base == T() ? complex<T>(exponent == T()) : exp(exponent * log(base));
}
/* By squaring, as in libstdc++, so that small powers are exact. */
AMBI_FUNCTION(complex<T>) pow(const complex<T> &base, int exponent) {
    complex<T> power = T(1), square = base;
    for (unsigned bits = exponent < 0 ? 0u - exponent : exponent; bits; bits /= 2, square *= square)
        if (bits % 2) power *= square;
    return exponent < 0 ? T(1) / power : power;
}
#undef AMBI_FUNCTION

/* Real numbers and mixed types take the widest, in which an integer counts as a double. */
template <class T> using ambiPromoted = conditional_t<is_integral_v<T>, double, enable_if_t<is_arithmetic_v<T>, T>>;
template <class T, class U> using ambiWidest = complex<decltype(ambiPromoted<T>() + ambiPromoted<U>())>;

template <class T> AMBI_BOTH constexpr ambiPromoted<T> real(T x) { return x; }
template <class T> AMBI_BOTH constexpr ambiPromoted<T> imag(T) { return 0; }
template <class T> AMBI_BOTH constexpr ambiPromoted<T> norm(T x) { return ambiPromoted<T>(x) * x; }
template <class T> AMBI_BOTH ambiPromoted<T> arg(T x) { return arg(ambiWidest<T, T>(x)); }
template <class T> AMBI_BOTH constexpr ambiWidest<T, T> conj(T x) { return conj(ambiWidest<T, T>(x)); }
template <class T> AMBI_BOTH ambiWidest<T, T> proj(T x) { return proj(ambiWidest<T, T>(x)); }
template <class T, class U> AMBI_BOTH ambiWidest<T, U> pow(const complex<T> &base, const complex<U> &exponent) {
    return pow(ambiWidest<T, U>(base), ambiWidest<T, U>(exponent));
}
template <class T, class U> AMBI_BOTH ambiWidest<T, U> pow(const complex<T> &base, const U &exponent) {
    return pow(ambiWidest<T, U>(base), ambiWidest<T, U>(exponent));
}
template <class T, class U> AMBI_BOTH ambiWidest<T, U> pow(const T &base, const complex<U> &exponent) {
    return pow(ambiWidest<T, U>(base), ambiWidest<T, U>(exponent));
}

/* As one field, so that a width applies to the whole. */
template <class T, class C, class Traits>
basic_ostream<C, Traits> &operator<<(basic_ostream<C, Traits> &out, const complex<T> &z) {
    basic_ostringstream<C, Traits> text;
    text.copyfmt(out);
    text.width(0);
    text << '(' << z.real() << ',' << z.imag() << ')';
    return out << text.str();
}

/* Takes x, (x) and (x,y). */
template <class T, class C, class Traits>
basic_istream<C, Traits> &operator>>(basic_istream<C, Traits> &in, complex<T> &z) {
    const auto takes = [&](char mark) { return (in >> ws).peek() == in.widen(mark) && in.ignore(); };
    T x = T(), y = T();
    const bool isPair = takes('(');
    if (in >> x && isPair && takes(',')) in >> y;
    if (isPair && !takes(')')) in.setstate(ios_base::failbit);
    if (in) z = {x, y};
    return in;
}

inline namespace literals {
inline namespace complex_literals {
#define AMBI_LITERAL(T, suffix)                                                                                        \
    constexpr complex<T> operator""##suffix(long double y) { return {0, (T)y}; }                                       \
    constexpr complex<T> operator""##suffix(unsigned long long y) { return {0, (T)y}; }
AMBI_LITERAL(float, if)
AMBI_LITERAL(double, i)
AMBI_LITERAL(long double, il)
#undef AMBI_LITERAL
} // namespace complex_literals
} // namespace literals
} // namespace std

#undef AMBI_BOTH
