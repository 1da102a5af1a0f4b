/* For m = 1 or n = 1, in every family. */
#include "device/vector.h"

namespace ambi::gemm {

static ambiVariant variants[] = {
    AMBI_GEMM_VECTOR_VARIANT(vector_f32, float),
    AMBI_GEMM_VECTOR_VARIANT(vector_f16, __half),
    AMBI_GEMM_VECTOR_VARIANT(vector_bf16, ambiBfloat16),
    AMBI_GEMM_VECTOR_VARIANT(vector_f64, double),
};
AMBI_VARIANT_TABLE(vector, variants);

} // namespace ambi::gemm
