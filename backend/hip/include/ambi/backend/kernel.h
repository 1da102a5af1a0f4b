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

#ifndef AMBI_WARP_LANES
constexpr int warpSize = AMBI_HIP_WAVE_SIZE;
#endif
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

template <AtomicOp op, class T> AMBI_DEVICE T applyAtomicOp(T old, T value);
template <Scope scope, class T, class F> AMBI_DEVICE T atomicUpdate(T *address, F update);

template <Scope scope, AtomicOp op, class T> AMBI_DEVICE T atomicFetch(T *address, T value) {
    constexpr int order = __ATOMIC_RELAXED, reach = hipScope<scope>;
    /* PCIe carries only additions, exchanges and compare-and-swaps, which a clang without the attribute may not know.
     */
    constexpr bool crossesPcie = op == AtomicOp::Add || op == AtomicOp::Exch;
    if constexpr (!AMBI_HAS_ATOMIC_ATTRIBUTE && scope == Scope::System && !crossesPcie)
        return atomicUpdate<scope>(address, [value](T old) { return applyAtomicOp<op>(old, value); });
    AMBI_ON_ANY_MEMORY {
        if constexpr (op == AtomicOp::Add) return __hip_atomic_fetch_add(address, value, order, reach);
        else if constexpr (op == AtomicOp::Exch) return __hip_atomic_exchange(address, value, order, reach);
        else if constexpr (op == AtomicOp::Min) return __hip_atomic_fetch_min(address, value, order, reach);
        else if constexpr (op == AtomicOp::Max) return __hip_atomic_fetch_max(address, value, order, reach);
        else if constexpr (op == AtomicOp::And) return __hip_atomic_fetch_and(address, value, order, reach);
        else if constexpr (op == AtomicOp::Or) return __hip_atomic_fetch_or(address, value, order, reach);
        else return __hip_atomic_fetch_xor(address, value, order, reach);
    }
}

template <Scope scope, class Bits> AMBI_DEVICE Bits atomicCompareSwap(Bits *address, Bits expected, Bits desired) {
    AMBI_ON_ANY_MEMORY {
        __hip_atomic_compare_exchange_strong(address, &expected, desired, __ATOMIC_RELAXED, __ATOMIC_RELAXED,
                                             hipScope<scope>);
    }
#ifdef __HIP_DEVICE_COMPILE__
    /* A narrow swap is a loop over its word. clang 15 loses the success of lanes that leave that loop early, so that
     * they would swap twice; this makes the caller compare the values itself. */
    if constexpr (sizeof(Bits) < sizeof(unsigned)) {
        unsigned seen = expected;
        asm("" : "+v"(seen));
        return (Bits)seen;
    }
#endif
    return expected;
}

template <class Bits> AMBI_DEVICE Bits atomicPeek(const Bits *address) {
    return __atomic_load_n(address, __ATOMIC_RELAXED);
}

/* An atomic access has at most 8 bytes. A volatile one stays whole, and passes every cache. */
using WidestPiece = unsigned __attribute__((ext_vector_type(4)));

template <Scope scope, class Piece> AMBI_DEVICE Piece loadInScope(const Piece *from) {
    if constexpr (isSame<Piece, WidestPiece>) return *(const volatile Piece *)from;
    else return __hip_atomic_load(from, __ATOMIC_RELAXED, hipScope<scope>);
}

template <Scope scope, class Piece> AMBI_DEVICE void storeInScope(Piece *to, Piece value) {
    if constexpr (isSame<Piece, WidestPiece>) *(volatile Piece *)to = value;
    else __hip_atomic_store(to, value, __ATOMIC_RELAXED, hipScope<scope>);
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

AMBI_DEVICE long long clock64() { return ambi::readClock(); }

/* CUDA too promises only 0 to twice the request, and sleeps for a millisecond at most. */
AMBI_DEVICE void __nanosleep(unsigned nanoseconds) {
    constexpr unsigned longestNanoseconds = 1000000;
    constexpr unsigned stepNanoseconds = 32; /* s_sleep 1 waits up to 64 cycles */
    for (unsigned slept = 0; slept < nanoseconds && slept < longestNanoseconds; slept += stepNanoseconds)
        __builtin_amdgcn_s_sleep(1);
}

#include <ambi/portable/conversions.h>
#include <ambi/portable/integers.h>
#include <ambi/portable/min_max.h>
#include <ambi/portable/scoped_memory.h>

/* HIP has these on the device, but on the host only (int, int). */

#define AMBI_FLOATING_MIN_MAX(where, R, A, B, suffix)                                                                  \
    where inline R min(A a, B b) { return __builtin_fmin##suffix(a, b); }                                              \
    where inline R max(A a, B b) { return __builtin_fmax##suffix(a, b); }

AMBI_FLOATING_MIN_MAX(__host__, float, float, float, f)
AMBI_FLOATING_MIN_MAX(__host__, double, double, double, )
AMBI_FLOATING_MIN_MAX(__host__ __device__, double, float, double, )
AMBI_FLOATING_MIN_MAX(__host__ __device__, double, double, float, )
