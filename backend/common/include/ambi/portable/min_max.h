/* CUDA's overloads of min and max: mixed signs compare as unsigned, and a NaN loses to a number. The back end
 * adds the three that HIP partly has, (int, int), (float, float) and (double, double), with these macros. */
#pragma once

#define AMBI_INTEGER_MIN_MAX(where, R, A, B)                                                                           \
    where inline R min(A a, B b) { return (R)b < (R)a ? (R)b : (R)a; }                                                 \
    where inline R max(A a, B b) { return (R)a < (R)b ? (R)b : (R)a; }

#define AMBI_FLOATING_MIN_MAX(where, R, A, B, suffix)                                                                  \
    where inline R min(A a, B b) { return __builtin_fmin##suffix(a, b); }                                              \
    where inline R max(A a, B b) { return __builtin_fmax##suffix(a, b); }

#define AMBI_UNSIGNED_MIN_MAX(T)                                                                                       \
    AMBI_INTEGER_MIN_MAX(__host__ __device__, unsigned T, unsigned T, unsigned T)                                      \
    AMBI_INTEGER_MIN_MAX(__host__ __device__, unsigned T, T, unsigned T)                                               \
    AMBI_INTEGER_MIN_MAX(__host__ __device__, unsigned T, unsigned T, T)

AMBI_UNSIGNED_MIN_MAX(int)
AMBI_UNSIGNED_MIN_MAX(long)
AMBI_UNSIGNED_MIN_MAX(long long)
AMBI_INTEGER_MIN_MAX(__host__ __device__, long, long, long)
AMBI_INTEGER_MIN_MAX(__host__ __device__, long long, long long, long long)
AMBI_FLOATING_MIN_MAX(__host__ __device__, double, float, double, )
AMBI_FLOATING_MIN_MAX(__host__ __device__, double, double, float, )
#undef AMBI_UNSIGNED_MIN_MAX
