/* What the dialects' host side needs from the CPU back end. HIP source sees AMD's platform. */
#pragma once

#define AMBI_BACKEND_TYPE(ours, vendors) ours
#define AMBI_BACKEND_TAG(keyword, vendors)
#define AMBI_DECLARE_TYPE(name, ours)
#define AMBI_DECLARE_VALUE(name, ours)

#ifdef AMBI_DIALECT_HIP
#define __HIP_PLATFORM_AMD__ 1
#define __HIP_PLATFORM_HCC__ 1
#endif

#ifdef AMBI_DIALECT_CUDA
#define AMBI_LANES_PASS_SPINNERS 1
#define AMBI_SHARED_NEEDS_OPT_IN true
#endif

/* HIP source may define fminf and its kin for its host, and then has its own. */
#if defined(AMBI_DIALECT_CUDA) || !defined(AMBI_SOURCE_DEFINES_MATH)
#define AMBI_MATH_IS_CARDS 1
#else
#define AMBI_MATH_IS_CARDS 0
#endif

/* <cmath> writes its overloads for float with builtins, which would pass by the functions of ambi/on/math.h. That
 * defines these, since gcc inlines those only into later code. */
#if AMBI_MATH_IS_CARDS && defined(AMBI_REWRITING)
extern "C++" {
namespace ambi::on_card {
inline float fminf(float x, float y), fmaxf(float x, float y);
inline long lrintf(float x), lroundf(float x);
inline long long llrintf(float x), llroundf(float x);
} // namespace ambi::on_card
}
#define AMBI_UNLESS_CONSTANT(builtin, function, ...)                                                                   \
    (__builtin_is_constant_evaluated() ? builtin(__VA_ARGS__) : ::ambi::on_card::function(__VA_ARGS__))
#define __builtin_fminf(...) AMBI_UNLESS_CONSTANT(__builtin_fminf, fminf, __VA_ARGS__)
#define __builtin_fmaxf(...) AMBI_UNLESS_CONSTANT(__builtin_fmaxf, fmaxf, __VA_ARGS__)
#define __builtin_lrintf(...) AMBI_UNLESS_CONSTANT(__builtin_lrintf, lrintf, __VA_ARGS__)
#define __builtin_llrintf(...) AMBI_UNLESS_CONSTANT(__builtin_llrintf, llrintf, __VA_ARGS__)
#define __builtin_lroundf(...) AMBI_UNLESS_CONSTANT(__builtin_lroundf, lroundf, __VA_ARGS__)
#define __builtin_llroundf(...) AMBI_UNLESS_CONSTANT(__builtin_llroundf, llroundf, __VA_ARGS__)
#endif

#ifndef AMBI_REWRITING /* a host file may see a kernel's declaration */
#define __host__
#define __device__
#define __global__
#define __constant__
#define __forceinline__ inline __attribute__((always_inline))
#define __align__(bytes) __attribute__((aligned(bytes)))
#endif

#define AMBI_HALF_HEADER <ambi/dialect/half.h>
#define AMBI_BFLOAT16_RAW ambiBfloat16::Raw
#define AMBI_BFLOAT162_RAW ambiBfloat162::Raw
