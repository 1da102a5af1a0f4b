/* The device side on the CPU. AMBI_CPU_WAVE_SIZE, 32 or 64, is the wave size of this file's kernels. */
#pragma once

#include <ambi/backend/generated/device_names.h>
#include <ambi/backend/scheduler.h>

#if AMBI_CPU_WAVE_SIZE == 32
#define AMBI_BEGIN_WAVE_SIZED inline namespace ambi_wave32 {
#elif AMBI_CPU_WAVE_SIZE == 64
#define AMBI_BEGIN_WAVE_SIZED inline namespace ambi_wave64 {
#else
#error "AMBI_CPU_WAVE_SIZE must be 32 or 64; linking ambi::runtime defines it"
#endif
/* The namespace lets files of both wave sizes link into one program. */
#define AMBI_END_WAVE_SIZED }

#ifdef AMBI_REWRITING /* ambicc's rewriter finds these after preprocessing, with __global__, __shared__ and            \
                         __forceinline__ */
#define AMBI_REWRITTEN 1
#define __host__ __host__
#define __device__ __device__
#define __constant__ __constant__
#define __managed__ __managed__
#define __launch_bounds__(...) __launch_bounds__(__VA_ARGS__)
#else
#define AMBI_REWRITTEN 0
#define __host__
#define __device__
#define __constant__
#define __managed__
#define __launch_bounds__(...)
#define __global__
#define __shared__ thread_local
#define __forceinline__ inline __attribute__((always_inline))
#endif
#define __align__(bytes) __attribute__((aligned(bytes)))
#define AMBI_LAUNCH_BOUNDS(maxThreads, blocksPerUnit) __launch_bounds__(maxThreads)

#define AMBI_ON_PTX(...)
#define AMBI_ON_GFX9(...)
#define AMBI_ON_GFX10_PLUS(...)

/* Unrolling serves a GPU's registers. Here it would only slow the build. */
#define AMBI_BACKEND_UNROLL
#define AMBI_BACKEND_NO_UNROLL

#ifndef AMBI_CHECKING
#define AMBI_CHECKING 0
#endif

#include <ambi/portable/basics.h>

#ifdef AMBI_REWRITING
#include <ambi/backend/paths.h>
#elif !defined(AMBI_HAS_NO_VARIABLES) /* __device__ leaves no trace, so the runtime cannot tell them from the host's   \
                                       */
__attribute__((constructor(101))) static void ambiNoteUnrecordedVariables() { ambiCpuAllowUnrecordedVariables(); }
#endif

#ifndef AMBI_WARP_LANES
constexpr int warpSize = AMBI_CPU_WAVE_SIZE;
#endif

#ifdef __GLIBC__ /* in a kernel, a failed assertion stops the device and not the process */
extern "C" [[gnu::noreturn]] void ambiCpuAssertFailed(const char *, const char *, unsigned, const char *) noexcept;
#define __assert_fail ambiCpuAssertFailed
#endif

namespace ambi {

AMBI_DEVICE void *dynamicShared() { return ambiCpuThread.dynamicShared; }

AMBI_DEVICE void scheduleFence() {}

AMBI_DEVICE uint64_t wait(ambiCpuWait why, uint64_t value = 0, int source = 0) {
    if (AMBI_CHECKING) return ambiCpuWaitWatched(why, value, source);
    ambiCpuLane *self = ambiCpuOwnLane();
    if (why.kind != ambiCpuBarrier) self->value = value;
    if (why.kind == ambiCpuWaveShuffle) self->source = (short)source;
    self = ambiCpuPassOn(self, why);
    ambiCpuThread.lane = self; /* as it is already, but now the next wait need not load it */
    return self->result;
}

/* A precondition of an instruction, which the checker reports if it is broken. */
AMBI_DEVICE void require(bool holds, const char *broken) {
    if (AMBI_CHECKING && !holds) ambiCheckedPrecondition(broken);
}

template <class T> AMBI_DEVICE T unfused(T value) {
    asm("" : "+m"(value));
    return value;
}

AMBI_DEVICE void poll() {
    if (++ambiCpuThread.polls >= AMBI_CPU_POLLS_PER_YIELD) ambiCpuYield();
}

template <class T> AMBI_DEVICE T atomicPeek(const T *address) {
    T value;
    __atomic_load(address, &value, __ATOMIC_RELAXED);
    return value;
}

template <Scope scope, class Bits> AMBI_DEVICE Bits atomicCompareSwap(Bits *address, Bits expected, Bits desired) {
    poll();
    if (AMBI_CHECKING) ambiCheckedScope((int)scope);
    const bool swapped =
        __atomic_compare_exchange_n(address, &expected, desired, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
    if (swapped && desired != expected) ambiCpuThread.hasProgressed = true;
    return expected;
}

using WidestPiece = unsigned long long;

template <Scope, class Piece> AMBI_DEVICE Piece loadInScope(const Piece *from) {
    poll();
    return atomicPeek(from);
}

template <Scope, class Piece> AMBI_DEVICE void storeInScope(Piece *to, Piece value) {
    ambiCpuThread.hasProgressed = true;
    __atomic_store_n(to, value, __ATOMIC_RELAXED);
}

template <AtomicOp op, class T> AMBI_DEVICE T applyAtomicOp(T old, T value);

template <Scope scope, AtomicOp op, class T> AMBI_DEVICE T atomicFetch(T *address, T value) {
    poll();
    if constexpr (op == AtomicOp::Add && isInteger<T>) {
        if (value != 0) ambiCpuThread.hasProgressed = true;
        if (AMBI_CHECKING) ambiCheckedScope((int)scope);
        return __atomic_fetch_add(address, value, __ATOMIC_SEQ_CST);
    }
    for (T old = atomicPeek(address);;) {
        T updated = applyAtomicOp<op>(old, value);
        if (AMBI_CHECKING) ambiCheckedScope((int)scope);
        if (!__atomic_compare_exchange(address, &old, &updated, true, __ATOMIC_SEQ_CST, __ATOMIC_RELAXED)) continue;
        if (bitCast<Unsigned<sizeof(T)>>(updated) != bitCast<Unsigned<sizeof(T)>>(old))
            ambiCpuThread.hasProgressed = true;
        return old;
    }
}

template <Scope scope> AMBI_DEVICE void fenceAt() {
    if (AMBI_CHECKING) ambiCheckedFence((int)scope);
    else if (scope == Scope::Block) __atomic_signal_fence(__ATOMIC_SEQ_CST);
    else __atomic_thread_fence(__ATOMIC_SEQ_CST);
    poll();
}

} // namespace ambi

AMBI_DEVICE int __syncthreads_count(int vote) {
    ambi::wait({0, ambiCpuCountingBarrier, 0}, vote != 0);
    return ambiCpuThread.barrierVotes;
}
AMBI_DEVICE void __syncthreads() { ambi::wait({0, ambiCpuBarrier, 0}); }
AMBI_DEVICE int __syncthreads_or(int vote) { return __syncthreads_count(vote) != 0; }
AMBI_DEVICE int __syncthreads_and(int vote) { return __syncthreads_count(!vote) == 0; }

AMBI_DEVICE void __threadfence_block() { ambi::fenceAt<ambi::Scope::Block>(); }
AMBI_DEVICE void __threadfence() { ambi::fenceAt<ambi::Scope::Device>(); }
AMBI_DEVICE void __threadfence_system() { ambi::fenceAt<ambi::Scope::System>(); }

[[noreturn]] AMBI_DEVICE void __trap() { ambiCpuTrap(); }
AMBI_DEVICE void __nanosleep(unsigned) { ambiCpuYield(); }
AMBI_DEVICE long long clock64() { return ambiCpuKernelClock(); }

#include <ambi/backend/intrinsics.h>
#include <ambi/portable/conversions.h>
#include <ambi/portable/integers.h>
#include <ambi/portable/min_max.h>
#include <ambi/portable/scoped_memory.h>

AMBI_INTEGER_MIN_MAX(, int, int, int)

namespace ambi {
/* As fmin and fmax, but with -0 below +0, as on a GPU. The C library's give either. */
template <class T> AMBI_DEVICE T floatingMin(T a, T b) {
    return a < b || b != b || (a == b && __builtin_signbit(a)) ? a : b;
}
template <class T> AMBI_DEVICE T floatingMax(T a, T b) {
    return a > b || b != b || (a == b && __builtin_signbit(b)) ? a : b;
}
} // namespace ambi

inline float min(float a, float b) { return ambi::floatingMin(a, b); }
inline float max(float a, float b) { return ambi::floatingMax(a, b); }
inline double min(double a, double b) { return ambi::floatingMin(a, b); }
inline double max(double a, double b) { return ambi::floatingMax(a, b); }
inline double min(float a, double b) { return min((double)a, b); }
inline double max(float a, double b) { return max((double)a, b); }
inline double min(double a, float b) { return min(a, (double)b); }
inline double max(double a, float b) { return max(a, (double)b); }
