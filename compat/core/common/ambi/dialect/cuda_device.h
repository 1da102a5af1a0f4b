/* What CUDA source expects of nvcc, on another back end. */
#pragma once

#include <ambi/dialect/device.h>

#ifdef AMBI_WARP_LANES
constexpr int warpSize = AMBI_WARP_LANES;
#endif

#define __CUDACC__ 1
#define __NVCC__ 1
#define __CUDACC_VER_MAJOR__ (CUDART_VERSION / 1000)
#define __CUDACC_VER_MINOR__ 0
#define __CUDACC_VER_BUILD__ 0
#define __CUDACC_EXTENDED_LAMBDA__ 1
#if AMBI_IN_DEVICE_PASS
#define __CUDA_ARCH__ AMBI_CUDA_ARCH
#endif

#define __grid_constant__
#define __builtin_align__(bytes) __attribute__((aligned(bytes)))

using double4_16a = double4;
using long4_16a = long4;
using ulong4_16a = ulong4;
using longlong4_16a = longlong4;
using ulonglong4_16a = ulonglong4;

AMBI_HOST_DEVICE long long llmin(long long a, long long b) { return min(a, b); }
AMBI_HOST_DEVICE long long llmax(long long a, long long b) { return max(a, b); }
AMBI_HOST_DEVICE unsigned long long ullmin(unsigned long long a, unsigned long long b) { return min(a, b); }
AMBI_HOST_DEVICE unsigned long long ullmax(unsigned long long a, unsigned long long b) { return max(a, b); }

AMBI_DEVICE unsigned __isShared(const void *address) { return ambi::isShared(address); }
AMBI_DEVICE unsigned __isGlobal(const void *address) { return !ambi::isShared(address) && !ambi::isLocal(address); }

AMBI_DEVICE unsigned __vabsdiffu4(unsigned a, unsigned b) { return __vsubus4(a, b) | __vsubus4(b, a); }
AMBI_DEVICE unsigned __vsadu4(unsigned a, unsigned b) { return __dp4a(__vabsdiffu4(a, b), 0x01010101u, 0u); }
AMBI_DEVICE unsigned __vmaxu4(unsigned a, unsigned b) { return a + __vsubus4(b, a); }
AMBI_DEVICE unsigned __vminu4(unsigned a, unsigned b) { return a - __vsubus4(a, b); }
