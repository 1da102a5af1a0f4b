#include <cublas_v2.h>

#include "peers.h"

const char *const blasName = "cuBLAS";

enum { WORKSPACE_BYTES = 32 << 20 }; /* NVIDIA's advice for Hopper; with it, a captured call allocates nothing */

static const cudaDataType types[] = {
    [ambiF32] = CUDA_R_32F, [ambiF16] = CUDA_R_16F, [ambiBF16] = CUDA_R_16BF, [ambiF64] = CUDA_R_64F};

static cublasHandle_t handle;
static void *workspace;

static bool start(ambiStream_t stream) {
    return handle ||
           (!cublasCreate(&handle) && !cublasSetStream(handle, stream) && !ambiMalloc(&workspace, WORKSPACE_BYTES) &&
            !cublasSetWorkspace(handle, workspace, WORKSPACE_BYTES));
}

static cublasComputeType_t computeTypeOf(const ambiGemmDesc *desc) {
    if (desc->input == ambiF64) return CUBLAS_COMPUTE_64F;
    return desc->precision == ambiPrecisionTF32 ? CUBLAS_COMPUTE_32F_FAST_TF32 : CUBLAS_COMPUTE_32F;
}

/* cuBLAS is column-major, so it computes the transpose of C from B and A. */
bool blasGemm(const GemmCall *call) {
    if (!start(call->stream)) return false;
    const ambiGemmDesc *desc = &call->desc;
    const float narrowAlpha = (float)desc->alpha, narrowBeta = (float)desc->beta;
    const void *alpha = desc->input == ambiF64 ? (const void *)&desc->alpha : &narrowAlpha;
    const void *beta = desc->input == ambiF64 ? (const void *)&desc->beta : &narrowBeta;
    const cublasOperation_t first = desc->transB ? CUBLAS_OP_T : CUBLAS_OP_N;
    const cublasOperation_t second = desc->transA ? CUBLAS_OP_T : CUBLAS_OP_N;
    const cudaDataType input = types[desc->input], output = types[desc->output];
    const int m = (int)desc->m, n = (int)desc->n, k = (int)desc->k;
    const int lda = (int)desc->lda, ldb = (int)desc->ldb, ldc = (int)desc->ldc;
    if (desc->batchCount == 1)
        return !cublasGemmEx(handle, first, second, n, m, k, alpha, call->b, input, ldb, call->a, input, lda, beta,
                             call->c, output, ldc, computeTypeOf(desc), CUBLAS_GEMM_DEFAULT);
    return !cublasGemmStridedBatchedEx(handle, first, second, n, m, k, alpha, call->b, input, ldb, desc->strideB,
                                       call->a, input, lda, desc->strideA, beta, call->c, output, ldc, desc->strideC,
                                       (int)desc->batchCount, computeTypeOf(desc), CUBLAS_GEMM_DEFAULT);
}
