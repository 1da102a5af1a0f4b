/* The half and bfloat16 functions that only CUDA has. HIP programs define some of these names themselves. */
#pragma once

#include <ambi/dialect/half.h>

/* Each half of the result is all ones where the comparison holds. */
#define AMBI_NARROW_MASK(T2, name)                                                                                     \
    AMBI_DEVICE unsigned __h##name##2_mask(T2 a, T2 b) {                                                               \
        return (__h##name(a.x, b.x) ? 0xffffu : 0) | (__h##name(a.y, b.y) ? 0xffff0000u : 0);                          \
    }
#define AMBI_NARROW_MASKS(T2, name) AMBI_NARROW_MASK(T2, name) AMBI_NARROW_MASK(T2, name##u)

#define AMBI_NARROW_CUDA(T, T2, word)                                                                                  \
    AMBI_NARROW_MASKS(T2, eq)                                                                                          \
    AMBI_NARROW_MASKS(T2, ne)                                                                                          \
    AMBI_NARROW_MASKS(T2, lt)                                                                                          \
    AMBI_NARROW_MASKS(T2, le)                                                                                          \
    AMBI_NARROW_MASKS(T2, gt)                                                                                          \
    AMBI_NARROW_MASKS(T2, ge)                                                                                          \
    AMBI_DEVICE T2 __hmax2_nan(T2 a, T2 b) { return {__hmax_nan(a.x, b.x), __hmax_nan(a.y, b.y)}; }                    \
    AMBI_DEVICE T2 __hmin2_nan(T2 a, T2 b) { return {__hmin_nan(a.x, b.x), __hmin_nan(a.y, b.y)}; }                    \
    /* The pairs are complex numbers. */                                                                               \
    AMBI_DEVICE T2 __hcmadd(T2 a, T2 b, T2 c) {                                                                        \
        return {__hfma(-a.y, b.y, __hfma(a.x, b.x, c.x)), __hfma(a.y, b.x, __hfma(a.x, b.y, c.y))};                    \
    }                                                                                                                  \
    AMBI_DEVICE T htanh_approx(T x) { return htanh(x); }                                                               \
    AMBI_DEVICE T2 h2tanh_approx(T2 v) { return h2tanh(v); }                                                           \
    AMBI_DEVICE signed char __##word##2char_rz(T x) {                                                                  \
        return (signed char)ambi::clamp(__##word##2int_rz(x), SCHAR_MIN, SCHAR_MAX);                                   \
    }                                                                                                                  \
    AMBI_DEVICE unsigned char __##word##2uchar_rz(T x) {                                                               \
        return (unsigned char)ambi::clamp(__##word##2int_rz(x), 0, UCHAR_MAX);                                         \
    }

AMBI_NARROW_CUDA(__half, __half2, half)
AMBI_NARROW_CUDA(ambiBfloat16, ambiBfloat162, bfloat16)

#undef AMBI_NARROW_CUDA
#undef AMBI_NARROW_MASKS
#undef AMBI_NARROW_MASK
