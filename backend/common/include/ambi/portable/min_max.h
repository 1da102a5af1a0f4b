/* CUDA's overloads of min and max: mixed signs compare as unsigned, and a NaN loses to a number. The back end
 * adds (int, int), which HIP partly has, and those of floating types. */
#pragma once

#define AMBI_INTEGER_MIN_MAX(where, R, A, B)                                                                           \
    where inline R min(A a, B b) { return (R)b < (R)a ? (R)b : (R)a; }                                                 \
    where inline R max(A a, B b) { return (R)a < (R)b ? (R)b : (R)a; }

#define AMBI_UNSIGNED_MIN_MAX(T)                                                                                       \
    AMBI_INTEGER_MIN_MAX(__host__ __device__, unsigned T, unsigned T, unsigned T)                                      \
    AMBI_INTEGER_MIN_MAX(__host__ __device__, unsigned T, T, unsigned T)                                               \
    AMBI_INTEGER_MIN_MAX(__host__ __device__, unsigned T, unsigned T, T)

AMBI_UNSIGNED_MIN_MAX(int)
AMBI_UNSIGNED_MIN_MAX(long)
AMBI_UNSIGNED_MIN_MAX(long long)
AMBI_INTEGER_MIN_MAX(__host__ __device__, long, long, long)
AMBI_INTEGER_MIN_MAX(__host__ __device__, long long, long long, long long)
#undef AMBI_UNSIGNED_MIN_MAX
