/* HIP's older bfloat16, which shows its bits. */
#pragma once

#include <hip/hip_bf16.h>

struct hip_bfloat16 {
    uint16_t data;

    hip_bfloat16() = default;
    AMBI_HOST_DEVICE explicit hip_bfloat16(float value) : data(ambi::bitCast<uint16_t>(__float2bfloat16(value))) {}
    AMBI_HOST_DEVICE hip_bfloat16 &operator=(float value) { return *this = hip_bfloat16(value); }
    AMBI_HOST_DEVICE operator float() const { return ambi::bitCast<float>((uint32_t)data << 16); }
    static AMBI_HOST_DEVICE hip_bfloat16 round_to_bfloat16(float value) { return hip_bfloat16(value); }

#define AMBI_OLD_OPERATOR(op)                                                                                          \
    friend AMBI_HOST_DEVICE hip_bfloat16 operator op(hip_bfloat16 a, hip_bfloat16 b) {                                 \
        return hip_bfloat16((float)a op(float) b);                                                                     \
    }                                                                                                                  \
    AMBI_HOST_DEVICE hip_bfloat16 &operator op##=(hip_bfloat16 other) { return *this = *this op other; }
    AMBI_OLD_OPERATOR(+)
    AMBI_OLD_OPERATOR(-)
    AMBI_OLD_OPERATOR(*)
    AMBI_OLD_OPERATOR(/)
#undef AMBI_OLD_OPERATOR
};
