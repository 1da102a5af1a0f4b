/* The device side on AMD: HIP's own where it matches CUDA, and ambi's portable versions where it does not. */
#pragma once

#include <ambi/backend/generated/device_names.h>
#include <ambi/portable/basics.h>

#define AMBI_ON_PTX(...)
#ifdef __GFX9__
#define AMBI_ON_GFX9(...) __VA_ARGS__
#else
#define AMBI_ON_GFX9(...)
#endif
#if defined(__HIP_DEVICE_COMPILE__) && !defined(__GFX8__) && !defined(__GFX9__)
#define AMBI_ON_GFX10_PLUS(...) __VA_ARGS__
#define AMBI_HIP_WAVE_SIZE 32
#else
#define AMBI_ON_GFX10_PLUS(...)
#define AMBI_HIP_WAVE_SIZE 64
#endif

#define AMBI_BACKEND_UNROLL _Pragma("unroll")
#define AMBI_BACKEND_NO_UNROLL _Pragma("nounroll")

/* HIP's second bound counts waves on each of a unit's four SIMDs, where CUDA's counts blocks on the unit. */
#define AMBI_LAUNCH_BOUNDS(maxThreads, blocksPerUnit)                                                                  \
    __launch_bounds__(maxThreads,                                                                                      \
                      (((maxThreads) + AMBI_HIP_WAVE_SIZE - 1) / AMBI_HIP_WAVE_SIZE * (blocksPerUnit) + 3) / 4)

#ifdef AMBI_REPLACES_INDEX_VARIABLES
/* Members are plain unsigned and the whole converts to uint3, which HIP's proxy objects do not offer. */
#define AMBI_INDEX_VARIABLE(name, vendors)                                                                             \
    static constexpr struct ambi_##name {                                                                              \
        __declspec(property(get = getX)) unsigned x;                                                                   \
        __declspec(property(get = getY)) unsigned y;                                                                   \
        __declspec(property(get = getZ)) unsigned z;                                                                   \
        static AMBI_DEVICE unsigned getX() { return vendors.x; }                                                       \
        static AMBI_DEVICE unsigned getY() { return vendors.y; }                                                       \
        static AMBI_DEVICE unsigned getZ() { return vendors.z; }                                                       \
        AMBI_DEVICE operator uint3() const { return {getX(), getY(), getZ()}; }                                        \
        AMBI_DEVICE operator dim3() const { return {getX(), getY(), getZ()}; }                                         \
    } name = {};

AMBI_INDEX_VARIABLE(threadIdx, hipOwnThreadIdx)
AMBI_INDEX_VARIABLE(blockIdx, hipOwnBlockIdx)
AMBI_INDEX_VARIABLE(blockDim, hipOwnBlockDim)
AMBI_INDEX_VARIABLE(gridDim, hipOwnGridDim)
#undef AMBI_INDEX_VARIABLE
#endif

namespace ambi {

AMBI_DEVICE void *dynamicShared() {
    extern __shared__ __align__(16) unsigned char ambiDynamicSharedBytes[];
    return ambiDynamicSharedBytes;
}

AMBI_DEVICE void scheduleFence() { __builtin_amdgcn_sched_barrier(0); }

template <class T> AMBI_DEVICE T unfused(T value) {
#ifdef __HIP_DEVICE_COMPILE__
    asm("" : "+v"(value));
#endif
    return value;
}

template <Scope scope>
constexpr int hipScope = scope == Scope::Block    ? __HIP_MEMORY_SCOPE_WORKGROUP
                         : scope == Scope::Device ? __HIP_MEMORY_SCOPE_AGENT
                                                  : __HIP_MEMORY_SCOPE_SYSTEM;

template <Scope scope, AtomicOp op, class T> AMBI_DEVICE T atomicFetch(T *address, T value) {
    constexpr int order = __ATOMIC_RELAXED, reach = hipScope<scope>;
    if constexpr (op == AtomicOp::Add) return __hip_atomic_fetch_add(address, value, order, reach);
    else if constexpr (op == AtomicOp::Exch) return __hip_atomic_exchange(address, value, order, reach);
    else if constexpr (op == AtomicOp::Min) return __hip_atomic_fetch_min(address, value, order, reach);
    else if constexpr (op == AtomicOp::Max) return __hip_atomic_fetch_max(address, value, order, reach);
    else if constexpr (op == AtomicOp::And) return __hip_atomic_fetch_and(address, value, order, reach);
    else if constexpr (op == AtomicOp::Or) return __hip_atomic_fetch_or(address, value, order, reach);
    else return __hip_atomic_fetch_xor(address, value, order, reach);
}

template <Scope scope, class Bits> AMBI_DEVICE Bits atomicCompareSwap(Bits *address, Bits expected, Bits desired) {
    __hip_atomic_compare_exchange_strong(address, &expected, desired, __ATOMIC_RELAXED, __ATOMIC_RELAXED,
                                         hipScope<scope>);
    return expected;
}

template <class Bits> AMBI_DEVICE Bits atomicPeek(const Bits *address) {
    return __atomic_load_n(address, __ATOMIC_RELAXED);
}

} // namespace ambi

/* HIP's own come from a device library that does not compile for RDNA with every clang. */
AMBI_DEVICE int __syncthreads_count(int vote) {
    __shared__ int votes;
    __syncthreads(); /* the last call's result may still be unread */
    votes = 0;
    __syncthreads();
    if (vote) ambi::atomicFetch<ambi::Scope::Block, ambi::AtomicOp::Add>(&votes, 1);
    __syncthreads();
    return votes;
}
AMBI_DEVICE int __syncthreads_or(int vote) { return __syncthreads_count(vote) != 0; }
AMBI_DEVICE int __syncthreads_and(int vote) { return __syncthreads_count(!vote) == 0; }

AMBI_DEVICE void __trap() { __builtin_trap(); }

/* s_sleep 1 waits up to 64 cycles, which is about 32 ns. CUDA too promises only 0 to twice the request. */
AMBI_DEVICE void __nanosleep(unsigned nanoseconds) {
    for (unsigned slept = 0; slept < nanoseconds && slept < 1000000; slept += 32) __builtin_amdgcn_s_sleep(1);
}

#include <ambi/portable/conversions.h>
#include <ambi/portable/integers.h>
#include <ambi/portable/min_max.h>
#include <ambi/portable/plain_memory.h>

/* HIP has these on the device, but on the host only (int, int). */
AMBI_FLOATING_MIN_MAX(__host__, float, float, float, f)
AMBI_FLOATING_MIN_MAX(__host__, double, double, double, )
