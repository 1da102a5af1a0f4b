/* What CUDA source expects of nvcc, on another back end. */
#pragma once

#include <ambi/dialect/device.h>

#ifdef AMBI_WARP_LANES
constexpr int warpSize = AMBI_WARP_LANES;
#endif

#include <ambi/dialect/nvcc_macros.h>

#define __grid_constant__
#define __inline_hint__ inline
#define __nv_pure__ __attribute__((pure))

using double4_16a = double4;
using long4_16a = long4;
using ulong4_16a = ulong4;
using longlong4_16a = longlong4;
using ulonglong4_16a = ulonglong4;

AMBI_HOST_DEVICE long long llmin(long long a, long long b) { return min(a, b); }
AMBI_HOST_DEVICE long long llmax(long long a, long long b) { return max(a, b); }
AMBI_HOST_DEVICE unsigned long long ullmin(unsigned long long a, unsigned long long b) { return min(a, b); }
AMBI_HOST_DEVICE unsigned long long ullmax(unsigned long long a, unsigned long long b) { return max(a, b); }

/* CUDA overloads for float the functions that C++ lacks. Without these, a float would be computed on as a double. */
#define AMBI_FLOAT_OVERLOAD(name)                                                                                      \
    AMBI_HOST_DEVICE float name(float x) { return name##f(x); }
AMBI_FLOAT_OVERLOAD(exp10)
AMBI_FLOAT_OVERLOAD(rsqrt)
AMBI_FLOAT_OVERLOAD(rcbrt)
AMBI_FLOAT_OVERLOAD(sinpi)
AMBI_FLOAT_OVERLOAD(cospi)
AMBI_FLOAT_OVERLOAD(j0)
AMBI_FLOAT_OVERLOAD(j1)
AMBI_FLOAT_OVERLOAD(y0)
AMBI_FLOAT_OVERLOAD(y1)
AMBI_FLOAT_OVERLOAD(erfinv)
AMBI_FLOAT_OVERLOAD(erfcinv)
AMBI_FLOAT_OVERLOAD(erfcx)
AMBI_FLOAT_OVERLOAD(normcdf)
AMBI_FLOAT_OVERLOAD(normcdfinv)
#undef AMBI_FLOAT_OVERLOAD
AMBI_HOST_DEVICE float jn(int order, float x) { return jnf(order, x); }
AMBI_HOST_DEVICE float yn(int order, float x) { return ynf(order, x); }
AMBI_DEVICE float cyl_bessel_i0(float x) { return cyl_bessel_i0f(x); }
AMBI_DEVICE float cyl_bessel_i1(float x) { return cyl_bessel_i1f(x); }

AMBI_DEVICE unsigned __isShared(const void *address) { return ambi::isShared(address); }
AMBI_DEVICE unsigned __isGlobal(const void *address) { return !ambi::isShared(address) && !ambi::isLocal(address); }
AMBI_DEVICE unsigned __isLocal(const void *address) { return ambi::isLocal(address); }

AMBI_DEVICE void __brkpt() { __trap(); }

/* A kernel starts only when the one before it in its stream has ended, which is more than these two ask. */
AMBI_DEVICE void cudaGridDependencySynchronize() {}
AMBI_DEVICE void cudaTriggerProgrammaticLaunchCompletion() {}

/* The place of the |offset|th set bit of the mask, counted up or down from `base`; with offset 0, `base` if it is set.
 */
#define __fns ambi_fns /* HIP's is signed */
AMBI_DEVICE unsigned __fns(unsigned mask, unsigned base, int offset) {
    constexpr unsigned none = ~0u;
    if (offset == 0) return base < 32 && mask >> base & 1 ? base : none;
    const int step = offset < 0 ? -1 : 1;
    for (unsigned place = base; place < 32; place += step)
        if (mask >> place & 1 && (offset -= step) == 0) return place;
    return none;
}

#define __fmaf_ieee_rn __fmaf_rn
#define __fmaf_ieee_rz __fmaf_rz
#define __fmaf_ieee_rd __fmaf_rd
#define __fmaf_ieee_ru __fmaf_ru

#include <ambi/dialect/cuda_launch.h>
