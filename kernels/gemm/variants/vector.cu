/* For m = 1 or n = 1, in every family. */
#include "../vector.h"

namespace ambi::gemm {

AMBI_GEMM_VECTOR_VARIANT(vector_f32, float);
AMBI_GEMM_VECTOR_VARIANT(vector_f16, __half);
AMBI_GEMM_VECTOR_VARIANT(vector_bf16, ambiBfloat16);
AMBI_GEMM_VECTOR_VARIANT(vector_f64, double);

} // namespace ambi::gemm
