/* For long batches of tiny products, in every family. */
#include "device/batched.h"

namespace ambi::gemm {

static ambiVariant variants[] = {
    AMBI_GEMM_BATCHED_VARIANT(batched_f32_8x8, float, 8),
    AMBI_GEMM_BATCHED_VARIANT(batched_f32_16x16, float, 16),
    AMBI_GEMM_BATCHED_VARIANT(batched_f32_32x32, float, 32),
    AMBI_GEMM_BATCHED_VARIANT(batched_f16_8x8, __half, 8),
    AMBI_GEMM_BATCHED_VARIANT(batched_f16_16x16, __half, 16),
    AMBI_GEMM_BATCHED_VARIANT(batched_f16_32x32, __half, 32),
    AMBI_GEMM_BATCHED_VARIANT(batched_bf16_8x8, ambiBfloat16, 8),
    AMBI_GEMM_BATCHED_VARIANT(batched_bf16_16x16, ambiBfloat16, 16),
    AMBI_GEMM_BATCHED_VARIANT(batched_bf16_32x32, ambiBfloat16, 32),
    AMBI_GEMM_BATCHED_VARIANT(batched_f64_8x8, double, 8),
    AMBI_GEMM_BATCHED_VARIANT(batched_f64_16x16, double, 16),
    AMBI_GEMM_BATCHED_VARIANT(batched_f64_32x32, double, 32),
};
AMBI_VARIANT_TABLE(batched, variants);

} // namespace ambi::gemm
