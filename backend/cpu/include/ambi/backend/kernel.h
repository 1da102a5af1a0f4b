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

#ifndef AMBI_REWRITING /* ambicc's rewriter finds these after preprocessing */
#define __global__
#define __shared__ thread_local
#define __forceinline__ inline __attribute__((always_inline))
#endif
#define __device__
#define __host__
#define __constant__
#define __managed__
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __launch_bounds__(...)
#define AMBI_LAUNCH_BOUNDS(maxThreads, blocksPerUnit)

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
    if (why.kind == ambiCpuWaveShuffle) self->source = source;
    ambiCpuPassOn(self, why);
    return self->result;
}

template <class T> AMBI_DEVICE T unfused(T value) {
    asm("" : "+m"(value));
    return value;
}

/* A loop on an atomic or a fence may be waiting for another thread of this block, so it yields now and then.
 * The period is prime, so that a loop of several atomics does not always yield at the same one. */
AMBI_DEVICE void poll() {
    if (++ambiCpuThread.polls >= 61) ambiCpuYield();
}

template <class T> AMBI_DEVICE T atomicPeek(const T *address) {
    T value;
    __atomic_load(address, &value, __ATOMIC_RELAXED);
    return value;
}

template <Scope, class Bits> AMBI_DEVICE Bits atomicCompareSwap(Bits *address, Bits expected, Bits desired) {
    poll();
    __atomic_compare_exchange_n(address, &expected, desired, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
    return expected;
}

using WidestPiece = unsigned long long;

template <Scope, class Piece> AMBI_DEVICE Piece loadInScope(const Piece *from) {
    poll();
    return atomicPeek(from);
}

template <Scope, class Piece> AMBI_DEVICE void storeInScope(Piece *to, Piece value) {
    __atomic_store_n(to, value, __ATOMIC_RELAXED);
}

template <AtomicOp op, class T> AMBI_DEVICE T applyAtomicOp(T old, T value);

template <Scope, AtomicOp op, class T> AMBI_DEVICE T atomicFetch(T *address, T value) {
    poll();
    if constexpr (op == AtomicOp::Add && isInteger<T>) return __atomic_fetch_add(address, value, __ATOMIC_SEQ_CST);
    for (T old = atomicPeek(address);;) {
        T updated = applyAtomicOp<op>(old, value);
        if (__atomic_compare_exchange(address, &old, &updated, true, __ATOMIC_SEQ_CST, __ATOMIC_RELAXED)) return old;
    }
}

} // namespace ambi

/* The compiler fills in the line, by which the checker tells barriers apart. */
AMBI_DEVICE int __syncthreads_count(int vote, int line = __builtin_LINE()) {
    ambi::wait({0, ambiCpuCountingBarrier, line}, vote != 0);
    return ambiCpuThread.barrierVotes;
}
AMBI_DEVICE void __syncthreads(int line = __builtin_LINE()) { ambi::wait({0, ambiCpuBarrier, line}); }
AMBI_DEVICE int __syncthreads_or(int vote, int line = __builtin_LINE()) { return __syncthreads_count(vote, line) != 0; }
AMBI_DEVICE int __syncthreads_and(int vote, int line = __builtin_LINE()) {
    return __syncthreads_count(!vote, line) == 0;
}

AMBI_DEVICE void __threadfence_block() {
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    ambi::poll();
}
AMBI_DEVICE void __threadfence() {
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
    ambi::poll();
}
AMBI_DEVICE void __threadfence_system() { __threadfence(); }

[[noreturn]] AMBI_DEVICE void __trap() { ambiCpuTrap(); }
AMBI_DEVICE void __nanosleep(unsigned) { ambiCpuYield(); }
AMBI_DEVICE long long clock64() { return ambiCpuNanoseconds(); }

#include <ambi/backend/intrinsics.h>
#include <ambi/portable/conversions.h>
#include <ambi/portable/integers.h>
#include <ambi/portable/min_max.h>
#include <ambi/portable/scoped_memory.h>

AMBI_INTEGER_MIN_MAX(, int, int, int)
AMBI_FLOATING_MIN_MAX(, float, float, float, f)
AMBI_FLOATING_MIN_MAX(, double, double, double, )
