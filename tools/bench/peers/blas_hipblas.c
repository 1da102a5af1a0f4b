#define HIPBLAS_V2 /* in ROCm 6, the form of hipblasGemmEx that ROCm 7 keeps */
#include <hipblas/hipblas.h>

#include "peers.h"

const char *const blasName = "hipBLAS";

/* hipBLAS is column-major, so it computes the transpose of C from B and A. */
bool blasGemm(const GemmCall *call) {
    static hipblasHandle_t handle;
    if (call->desc.bias || call->desc.input > ambiF64) return false; /* hipBLASLt has those */
    if (!handle && (hipblasCreate(&handle) || hipblasSetStream(handle, call->stream))) return false;
    const ambiGemmDesc *desc = &call->desc;
    const float alpha = (float)desc->alpha, beta = (float)desc->beta;
    const hipblasOperation_t first = desc->transB ? HIPBLAS_OP_T : HIPBLAS_OP_N;
    const hipblasOperation_t second = desc->transA ? HIPBLAS_OP_T : HIPBLAS_OP_N;
    const int m = (int)desc->m, n = (int)desc->n, k = (int)desc->k, batch = (int)desc->batchCount;
    const int lda = (int)desc->lda, ldb = (int)desc->ldb, ldc = (int)desc->ldc;
    if (desc->input == ambiF64)
        return !hipblasDgemmStridedBatched(handle, first, second, n, m, k, &desc->alpha, call->b, ldb, desc->strideB,
                                           call->a, lda, desc->strideA, &desc->beta, call->c, ldc, desc->strideC,
                                           batch);
    if (desc->input == ambiF32 && desc->precision != ambiPrecisionTF32)
        return !hipblasSgemmStridedBatched(handle, first, second, n, m, k, &alpha, call->b, ldb, desc->strideB, call->a,
                                           lda, desc->strideA, &beta, call->c, ldc, desc->strideC, batch);
#if hipblasVersionMajor >= 2
    static const hipDataType types[] = {[ambiF32] = HIP_R_32F, [ambiF16] = HIP_R_16F, [ambiBF16] = HIP_R_16BF};
    const hipDataType input = types[desc->input], output = types[desc->output];
    const hipblasComputeType_t compute = desc->input == ambiF32 ? HIPBLAS_COMPUTE_32F_FAST_TF32 : HIPBLAS_COMPUTE_32F;
    return !hipblasGemmStridedBatchedEx(handle, first, second, n, m, k, &alpha, call->b, input, ldb, desc->strideB,
                                        call->a, input, lda, desc->strideA, &beta, call->c, output, ldc, desc->strideC,
                                        batch, compute, HIPBLAS_GEMM_DEFAULT);
#else
    return false;
#endif
}
