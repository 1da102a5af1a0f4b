/* Complex numbers as pairs, for C and C++. AMBI_COMPLEX_FUNCTIONS(cu) or (hip) defines a dialect's names. */
#pragma once

#include <math.h>

#define AMBI_COMPLEX_INLINE __host__ __device__ static inline

#define AMBI_COMPLEX_PRECISION(prefix, Complex, T, f)                                                                  \
    typedef T##2 Complex;                                                                                              \
    AMBI_COMPLEX_INLINE Complex make_##Complex(T real, T imaginary) { return make_##T##2(real, imaginary); }           \
    AMBI_COMPLEX_INLINE T prefix##Creal##f(Complex a) { return a.x; }                                                  \
    AMBI_COMPLEX_INLINE T prefix##Cimag##f(Complex a) { return a.y; }                                                  \
    AMBI_COMPLEX_INLINE T prefix##Cabs##f(Complex a) { return hypot##f(a.x, a.y); }                                    \
    AMBI_COMPLEX_INLINE T prefix##Csqabs##f(Complex a) { return a.x * a.x + a.y * a.y; }                               \
    AMBI_COMPLEX_INLINE Complex prefix##Conj##f(Complex a) { return make_##Complex(a.x, -a.y); }                       \
    AMBI_COMPLEX_INLINE Complex prefix##Cadd##f(Complex a, Complex b) { return make_##Complex(a.x + b.x, a.y + b.y); } \
    AMBI_COMPLEX_INLINE Complex prefix##Csub##f(Complex a, Complex b) { return make_##Complex(a.x - b.x, a.y - b.y); } \
    AMBI_COMPLEX_INLINE Complex prefix##Cmul##f(Complex a, Complex b) {                                                \
        return make_##Complex(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);                                           \
    }                                                                                                                  \
    AMBI_COMPLEX_INLINE Complex prefix##Cfma##f(Complex a, Complex b, Complex c) {                                     \
        return prefix##Cadd##f(prefix##Cmul##f(a, b), c);                                                              \
    }                                                                                                                  \
    AMBI_COMPLEX_INLINE Complex prefix##Cdiv##f(Complex a, Complex b) {                                                \
        const T size = fabs##f(b.x) + fabs##f(b.y); /* scaling keeps the squares in range */                           \
        const Complex unit = make_##Complex(b.x / size, -b.y / size);                                                  \
        const Complex product = prefix##Cmul##f(make_##Complex(a.x / size, a.y / size), unit);                         \
        return make_##Complex(product.x / prefix##Csqabs##f(unit), product.y / prefix##Csqabs##f(unit));               \
    }

#define AMBI_COMPLEX_FUNCTIONS(prefix)                                                                                 \
    AMBI_COMPLEX_PRECISION(prefix, prefix##FloatComplex, float, f)                                                     \
    AMBI_COMPLEX_PRECISION(prefix, prefix##DoubleComplex, double, )                                                    \
    typedef float2 prefix##Complex;                                                                                    \
    AMBI_COMPLEX_INLINE float2 make_##prefix##Complex(float real, float imaginary) {                                   \
        return make_float2(real, imaginary);                                                                           \
    }                                                                                                                  \
    AMBI_COMPLEX_INLINE double2 prefix##ComplexFloatToDouble(float2 a) { return make_double2(a.x, a.y); }              \
    AMBI_COMPLEX_INLINE float2 prefix##ComplexDoubleToFloat(double2 a) { return make_float2((float)a.x, (float)a.y); }
