/* Includes HIP's device side with some of its parts set aside for ambi's. */
#pragma once

#define AMBI_REPLACES_INDEX_VARIABLES
#define threadIdx hipOwnThreadIdx
#define blockIdx hipOwnBlockIdx
#define blockDim hipOwnBlockDim
#define gridDim hipOwnGridDim
#define warpSize hipOwnWarpSize /* which is no constant from ROCm 7 on */

#define __builtin_readcyclecounter() ambi::readClock()

#if AMBI_HAS_ATOMIC_ATTRIBUTE
/* HIP's unsafeAtomicAdd and its kin keep the fast instruction. */
#define AMBI_SAFELY(...)                                                                                               \
    ({                                                                                                                 \
        decltype(__VA_ARGS__) ambiResult;                                                                              \
        if (__builtin_strncmp(__func__, "unsafe", sizeof "unsafe" - 1) == 0) {                                         \
            ambiResult = __VA_ARGS__;                                                                                  \
        } else {                                                                                                       \
            AMBI_ON_ANY_MEMORY { ambiResult = __VA_ARGS__; }                                                           \
        }                                                                                                              \
        ambiResult;                                                                                                    \
    })
#define __hip_atomic_exchange(...) AMBI_SAFELY(__hip_atomic_exchange(__VA_ARGS__))
#define __hip_atomic_fetch_add(...) AMBI_SAFELY(__hip_atomic_fetch_add(__VA_ARGS__))
#define __hip_atomic_fetch_and(...) AMBI_SAFELY(__hip_atomic_fetch_and(__VA_ARGS__))
#define __hip_atomic_fetch_or(...) AMBI_SAFELY(__hip_atomic_fetch_or(__VA_ARGS__))
#define __hip_atomic_fetch_xor(...) AMBI_SAFELY(__hip_atomic_fetch_xor(__VA_ARGS__))
#define __hip_atomic_fetch_min(...) AMBI_SAFELY(__hip_atomic_fetch_min(__VA_ARGS__))
#define __hip_atomic_fetch_max(...) AMBI_SAFELY(__hip_atomic_fetch_max(__VA_ARGS__))
#define __builtin_amdgcn_atomic_inc32(address, last, ...) ambi::wrapOnAnyMemory<true>(address, last)
#define __builtin_amdgcn_atomic_dec32(address, last, ...) ambi::wrapOnAnyMemory<false>(address, last)
#endif

#include <hip/hip_runtime.h>

#undef threadIdx
#undef blockIdx
#undef blockDim
#undef gridDim
#undef warpSize
#undef __builtin_readcyclecounter
#undef AMBI_SAFELY
#undef __hip_atomic_exchange
#undef __hip_atomic_fetch_add
#undef __hip_atomic_fetch_and
#undef __hip_atomic_fetch_or
#undef __hip_atomic_fetch_xor
#undef __hip_atomic_fetch_min
#undef __hip_atomic_fetch_max
#undef __builtin_amdgcn_atomic_inc32
#undef __builtin_amdgcn_atomic_dec32
