/* The device side: qualifiers, indices, shared memory, barriers, fences, atomics and intrinsics, under the
 * names that CUDA and HIP share and with CUDA's results. Include it from a kernel file. */
#pragma once

#include <ambi/runtime.h>

#if AMBI_COMPILING_KERNELS
#include <math.h>

#include <ambi/backend/kernel.h>
#include <ambi/portable/atomics.h>
#include <ambi/portable/cache_hints.h>

/* Inline assembly. Give any of PTX, GFX9 and GFX10_PLUS, then the fallback, which every other target runs:
 *
 *     AMBI_ASM(PTX, "add.s32 %0, %1, %2;" : "=r"(sum) : "r"(a), "r"(b))
 *     AMBI_ASM(GFX9, "v_add_u32 %0, %1, %2" : "=v"(sum) : "v"(a), "v"(b))
 *     AMBI_ASM_FALLBACK(sum = a + b);
 *
 * The whole is one statement. The fallback is compiled everywhere, so it cannot rot. */
#define AMBI_ASM(isa, ...) AMBI_ON_##isa(if (true) { AMBI_INSTRUCTION(__VA_ARGS__); } else)
#define AMBI_ASM_FALLBACK(...)                                                                                         \
    do {                                                                                                               \
        __VA_ARGS__;                                                                                                   \
    } while (0)

/* Unrolls the next loop fully, or keeps it a loop. */
#define AMBI_UNROLL AMBI_BACKEND_UNROLL
#define AMBI_NO_UNROLL AMBI_BACKEND_NO_UNROLL

/* Keeps AMD's compiler from moving instructions across this point, as it does to hoist loads until registers
 * spill. It orders nothing between threads, and does nothing on the other back ends. */
AMBI_DEVICE void ambiScheduleFence() { ambi::scheduleFence(); }

/* The launch's dynamic shared memory, aligned to 16 bytes. */
template <class T> AMBI_DEVICE T *ambiDynamicShared() { return static_cast<T *>(ambi::dynamicShared()); }

/* This thread's number in its block, and the block's size, with x varying fastest. */
AMBI_DEVICE int ambiThreadRank() { return (int)(threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z)); }
AMBI_DEVICE int ambiBlockThreads() { return (int)(blockDim.x * blockDim.y * blockDim.z); }

/* AMD's "first bit high": as __clz, but a negative value is complemented first, and the result is -1 when no
 * bit differs from the sign. */
template <class T> AMBI_DEVICE int ambiFirstBitHigh(T value) {
    static_assert(ambi::isInteger<T> && sizeof(T) >= 4, "ambiFirstBitHigh takes a 32- or 64-bit integer");
    if constexpr (ambi::isSigned<T>) value = value < 0 ? ~value : value;
    if (value == 0) return -1;
    return sizeof(T) == 4 ? (int)__clz((int)value) : (int)__clzll((long long)value);
}
#endif
