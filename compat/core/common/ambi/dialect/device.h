/* The device side of either dialect: ambi's own, the warp functions, and what the back end must add. */
#pragma once

/* The vendors' compilers bring these in, and programs rely on it. */
#include <assert.h>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <new>
#include <time.h>
#include <type_traits>
#include <utility>

#include <ambi/ambi.h>

#include <ambi/on/device.h>

#include <ambi/dialect/warp.h>

/* The second bound means blocks in CUDA and waves in HIP, so only the first crosses to the other vendor. */
namespace ambi {
template <class... Rest> constexpr int firstBound(int threads, Rest...) { return threads; }
} // namespace ambi

#ifdef AMBI_LEGACY_CLZ
template <class T> AMBI_DEVICE int ambiLegacyClz(T value) { return ambiFirstBitHigh(+value); }
template <class T> AMBI_DEVICE int ambiLegacyClzll(T value) {
    return ambiFirstBitHigh((ambi::Choose<ambi::isSigned<decltype(+value)>, long long, unsigned long long>)value);
}
#undef __clz
#undef __clzll
#define __clz ambiLegacyClz
#define __clzll ambiLegacyClzll
#endif
