/* What HIP source expects of hipcc, on another back end. */
#pragma once

#include <ambi/dialect/host.h> /* first, since on the CPU it prepares for <cmath> */

#include <algorithm>

#include <ambi/dialect/device.h>

#define __HIPCC__ 1
#if AMBI_IN_DEVICE_PASS
#define __HIP_DEVICE_COMPILE__ 1
#endif

#if AMBI_IN_DEVICE_PASS && defined(AMBI_POSES_AS_AMD) && AMBI_POSED_MAJOR == 9
#define __gfx906__ 1
#define __GFX9__ 1
#elif AMBI_IN_DEVICE_PASS && defined(AMBI_POSES_AS_AMD)
#define __gfx1030__ 1
#define __GFX10__ 1
#endif

#define __HIP_ARCH_HAS_GLOBAL_INT32_ATOMICS__ AMBI_IN_DEVICE_PASS
#define __HIP_ARCH_HAS_GLOBAL_FLOAT_ATOMIC_EXCH__ AMBI_IN_DEVICE_PASS
#define __HIP_ARCH_HAS_SHARED_INT32_ATOMICS__ AMBI_IN_DEVICE_PASS
#define __HIP_ARCH_HAS_SHARED_FLOAT_ATOMIC_EXCH__ AMBI_IN_DEVICE_PASS
#define __HIP_ARCH_HAS_FLOAT_ATOMIC_ADD__ AMBI_IN_DEVICE_PASS
#define __HIP_ARCH_HAS_GLOBAL_INT64_ATOMICS__ AMBI_IN_DEVICE_PASS
#define __HIP_ARCH_HAS_SHARED_INT64_ATOMICS__ AMBI_IN_DEVICE_PASS
#define __HIP_ARCH_HAS_DOUBLES__ AMBI_IN_DEVICE_PASS
#define __HIP_ARCH_HAS_WARP_VOTE__ AMBI_IN_DEVICE_PASS
#define __HIP_ARCH_HAS_WARP_BALLOT__ AMBI_IN_DEVICE_PASS
#define __HIP_ARCH_HAS_WARP_SHUFFLE__ AMBI_IN_DEVICE_PASS
#define __HIP_ARCH_HAS_WARP_FUNNEL_SHIFT__ AMBI_IN_DEVICE_PASS
#define __HIP_ARCH_HAS_THREAD_FENCE_SYSTEM__ AMBI_IN_DEVICE_PASS
#define __HIP_ARCH_HAS_SYNC_THREAD_EXT__ AMBI_IN_DEVICE_PASS
#define __HIP_ARCH_HAS_3DGRID__ AMBI_IN_DEVICE_PASS

#define hipThreadIdx_x threadIdx.x
#define hipThreadIdx_y threadIdx.y
#define hipThreadIdx_z threadIdx.z
#define hipBlockIdx_x blockIdx.x
#define hipBlockIdx_y blockIdx.y
#define hipBlockIdx_z blockIdx.z
#define hipBlockDim_x blockDim.x
#define hipBlockDim_y blockDim.y
#define hipBlockDim_z blockDim.z
#define hipGridDim_x gridDim.x
#define hipGridDim_y gridDim.y
#define hipGridDim_z gridDim.z

#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];
#define HIP_DYNAMIC_SHARED_ATTRIBUTE
#define HIP_KERNEL_NAME(...) __VA_ARGS__

/* The outer macro's parentheses keep together the commas that HIP_KERNEL_NAME lets out. */
#define hipLaunchKernelGGL(kernel, ...) AMBI_LAUNCH_GGL((kernel), __VA_ARGS__)
// clang-format off
#define AMBI_LAUNCH_GGL(kernel, grid, block, shared, stream, ...) \
    do { kernel<<<(grid), (block), (shared), (stream)>>>(__VA_ARGS__); } while (0)
// clang-format on

typedef int hipLaunchParm;
typedef unsigned char uchar;
typedef unsigned long long ullong;

template <class T> AMBI_DEVICE T ambiExtractBits(T bits, unsigned offset, unsigned width) {
    constexpr unsigned size = 8 * sizeof(T);
    return bits >> offset % size & (((T)1 << width % size) - 1);
}
template <class T> AMBI_DEVICE T ambiInsertBits(T bits, T field, unsigned offset, unsigned width) {
    const T mask = ambiExtractBits<T>(~(T)0, 0, width) << offset % (8 * sizeof(T));
    return (bits & ~mask) | (field << offset % (8 * sizeof(T)) & mask);
}
#define __bitextract_u32 ambiExtractBits<uint32_t>
#define __bitextract_u64 ambiExtractBits<uint64_t>
#define __bitinsert_u32 ambiInsertBits<uint32_t>
#define __bitinsert_u64 ambiInsertBits<uint64_t>

template <class T> AMBI_DEVICE T safeAtomicAdd(T *address, ambi::Same<T> value) { return atomicAdd(address, value); }
AMBI_DEVICE void atomicAddNoRet(float *address, float value) { atomicAdd(address, value); }

#define __builtin_nontemporal_load(from) __ldcs(from)
#define __builtin_nontemporal_store(value, to) __stcs(to, value)

#include <ambi/dialect/early_hip.h>
