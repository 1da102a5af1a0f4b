/* HIP's own bfloat16, with two functions that some versions lack; or ambi's, where HIP has none. */
#pragma once
#pragma GCC system_header

#include <hip/hip_fp16.h>

#include_next <hip/hip_bf16.h>

#if HIP_VERSION_MAJOR >= 6
template <class = void> AMBI_HOST_DEVICE __hip_bfloat16 __float2bfloat16_rn(float x) { return __float2bfloat16(x); }
template <class = void> AMBI_HOST_DEVICE __hip_bfloat162 make_bfloat162(__hip_bfloat16 x, __hip_bfloat16 y) {
    return {x, y};
}
#endif
