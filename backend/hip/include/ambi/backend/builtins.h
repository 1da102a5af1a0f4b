/* Safe forms of the builtins on which HIP's atomics and clocks rest. runtime.h enters HIP's headers with these in
 * place, and kernel.h builds ambi's own on them. */
#pragma once

/* clang assumes that an atomic's memory is coarse-grained and on the same card, and picks instructions that do nothing
 * to pinned, managed or a peer's memory. */
#if __has_extension(clang_atomic_attributes) && !defined(__AMDGCN_UNSAFE_FP_ATOMICS__)
#define AMBI_HAS_ATOMIC_ATTRIBUTE 1
#define AMBI_ON_ANY_MEMORY [[clang::atomic(fine_grained_memory, remote_memory)]]
#else
#define AMBI_HAS_ATOMIC_ATTRIBUTE 0
#define AMBI_ON_ANY_MEMORY
#endif

namespace ambi {

/* The builtins for atomicInc and atomicDec ignore the attribute. */
template <bool increments>
__attribute__((device, always_inline)) inline unsigned wrapOnAnyMemory(unsigned *address, unsigned last) {
    unsigned old = __atomic_load_n(address, __ATOMIC_RELAXED);
    AMBI_ON_ANY_MEMORY {
        for (;;) {
            const unsigned up = old >= last ? 0 : old + 1;
            const unsigned down = old == 0 || old > last ? last : old - 1;
            if (__hip_atomic_compare_exchange_strong(address, &old, increments ? up : down, __ATOMIC_RELAXED,
                                                     __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT))
                return old;
        }
    }
}

/* 64 bits of the shader's clock. gfx11 counts only 20, so there it is the constant 100 MHz clock, scaled to a typical
 * shader's 2.4 GHz. */
__attribute__((device, always_inline)) inline long long readClock() {
#if defined(__GFX11__) && __has_builtin(__builtin_amdgcn_s_sendmsg_rtnl)
    constexpr unsigned getRealTime = 0x83;
    constexpr long long cyclesPerTick = 24;
    return cyclesPerTick * (long long)__builtin_amdgcn_s_sendmsg_rtnl(getRealTime);
#elif defined(__HIP_DEVICE_COMPILE__) && __has_builtin(__builtin_amdgcn_s_memtime)
    return (long long)__builtin_amdgcn_s_memtime(); /* gfx10.3 has the short counter too, which clang prefers */
#else
    return (long long)__builtin_readcyclecounter();
#endif
}

} // namespace ambi
