/* What only NVIDIA's own libraries and a card can show. */
#include "lt_descriptors.h"
#include "trial.h"

const struct TrialSizes trialSizes = {.m = 1536, .n = 2048, .k = 1280, .splitsDouble = false};

/* This needs no card. */
Test(cublaslt, tells_a_descriptors_attributes) {
    void *descriptor = NULL;
    LtMatmul matmul;
    cr_assert_eq(cublasLtMatmulDescCreate(&descriptor, ABI_CUBLAS_COMPUTE_32F, ABI_CUDA_R_32F), 0);
    SET_ATTRIBUTE(MatmulDesc, descriptor, ABI_CUBLASLT_MATMUL_DESC_BIAS_POINTER, void *, &matmul);
    cr_assert(readMatmul(&matmul, UNVERSIONED, descriptor));
    cr_assert(matmul.bias == &matmul && matmul.biasType == TYPE_OF_RESULT && matmul.auxType == TYPE_OF_RESULT);
    cr_assert(matmulHasNothingElse(UNVERSIONED, descriptor, ABI_CUDA_R_32F));
    SET_ATTRIBUTE(MatmulDesc, descriptor, MATMUL_A_SCALE_POINTER, void *, &matmul);
    cr_assert_not(matmulHasNothingElse(UNVERSIONED, descriptor, ABI_CUDA_R_32F));
    cublasLtMatmulDescDestroy(descriptor);

    LtLayout layout;
    cr_assert_eq(cublasLtMatrixLayoutCreate(&descriptor, ABI_CUDA_R_64F, 3, 5, 7), 0);
    cr_assert(readLayout(&layout, UNVERSIONED, descriptor));
    cr_assert(layout.rows == 3 && layout.columns == 5 && layout.pitch == 7 && layout.batches == 1);
    cr_assert(layoutHasNothingElse(UNVERSIONED, descriptor, ABI_CUDA_R_64F));
    SET_ATTRIBUTE(MatrixLayout, descriptor, LAYOUT_PLANE_OFFSET, int64_t, 64);
    cr_assert_not(layoutHasNothingElse(UNVERSIONED, descriptor, ABI_CUDA_R_64F));
    cublasLtMatrixLayoutDestroy(descriptor);
}
