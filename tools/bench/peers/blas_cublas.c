#include <cublas_v2.h>

#include "peers.h"

const char *const blasName = "cuBLAS";

bool blasGemm(const ambiGemmDesc *desc, const void *a, const void *b, void *c, ambiStream_t stream) {
    static const cudaDataType types[] = {
        [ambiF32] = CUDA_R_32F, [ambiF16] = CUDA_R_16F, [ambiBF16] = CUDA_R_16BF, [ambiF64] = CUDA_R_64F};
    static cublasHandle_t handle;
    if (!handle && (cublasCreate(&handle) || cublasSetStream(handle, stream))) return false;
    const bool wide = desc->input == ambiF64;
    const float alpha = (float)desc->alpha, beta = (float)desc->beta;
    const cublasComputeType_t compute = wide                                   ? CUBLAS_COMPUTE_64F
                                        : desc->precision == ambiPrecisionTF32 ? CUBLAS_COMPUTE_32F_FAST_TF32
                                                                               : CUBLAS_COMPUTE_32F;
    /* cuBLAS is column-major, so it computes the transpose of C from B and A. */
    return cublasGemmEx(handle, desc->transB ? CUBLAS_OP_T : CUBLAS_OP_N, desc->transA ? CUBLAS_OP_T : CUBLAS_OP_N,
                        (int)desc->n, (int)desc->m, (int)desc->k, wide ? (const void *)&desc->alpha : &alpha, b,
                        types[desc->input], (int)desc->ldb, a, types[desc->input], (int)desc->lda,
                        wide ? (const void *)&desc->beta : &beta, c, types[desc->output], (int)desc->ldc, compute,
                        CUBLAS_GEMM_DEFAULT) == CUBLAS_STATUS_SUCCESS;
}
