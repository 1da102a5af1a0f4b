#define HIPBLAS_V2 /* in ROCm 6, the form of hipblasGemmEx that ROCm 7 keeps */
#include <hipblas/hipblas.h>

#include "peers.h"

const char *const blasName = "hipBLAS";

bool blasGemm(const ambiGemmDesc *desc, const void *a, const void *b, void *c, ambiStream_t stream) {
    static hipblasHandle_t handle;
    if (!handle && (hipblasCreate(&handle) || hipblasSetStream(handle, stream))) return false;
    const float alpha = (float)desc->alpha, beta = (float)desc->beta;
    /* hipBLAS is column-major, so it computes the transpose of C from B and A. */
    const hipblasOperation_t first = desc->transB ? HIPBLAS_OP_T : HIPBLAS_OP_N,
                             second = desc->transA ? HIPBLAS_OP_T : HIPBLAS_OP_N;
    const int m = (int)desc->m, n = (int)desc->n, k = (int)desc->k, lda = (int)desc->lda, ldb = (int)desc->ldb,
              ldc = (int)desc->ldc;
    if (desc->input == ambiF64)
        return !hipblasDgemm(handle, first, second, n, m, k, &desc->alpha, b, ldb, a, lda, &desc->beta, c, ldc);
    if (desc->input == ambiF32 && desc->precision != ambiPrecisionTF32)
        return !hipblasSgemm(handle, first, second, n, m, k, &alpha, b, ldb, a, lda, &beta, c, ldc);
#if hipblasVersionMajor >= 2
    static const hipDataType types[] = {[ambiF32] = HIP_R_32F, [ambiF16] = HIP_R_16F, [ambiBF16] = HIP_R_16BF};
    const hipblasComputeType_t compute = desc->input == ambiF32 ? HIPBLAS_COMPUTE_32F_FAST_TF32 : HIPBLAS_COMPUTE_32F;
    return !hipblasGemmEx(handle, first, second, n, m, k, &alpha, b, types[desc->input], ldb, a, types[desc->input],
                          lda, &beta, c, types[desc->output], ldc, compute, HIPBLAS_GEMM_DEFAULT);
#else
    return false;
#endif
}
