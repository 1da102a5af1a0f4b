#include <cublasLt.h>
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

static cublasOperation_t operationOf(ambiTranspose transpose) { return transpose ? CUBLAS_OP_T : CUBLAS_OP_N; }

static cublasComputeType_t computeTypeOf(const ambiGemmDesc *desc) {
    if (desc->input == ambiF64) return CUBLAS_COMPUTE_64F;
    return desc->precision == ambiPrecisionTF32 ? CUBLAS_COMPUTE_32F_FAST_TF32 : CUBLAS_COMPUTE_32F;
}

/* What cuBLASLt needs for a product with an epilogue. Its first operand is ambi's B, and its second is A. */
typedef struct {
    ambiGemmDesc desc;
    cublasLtMatmulDesc_t matmul;
    cublasLtMatrixLayout_t first, second, result;
    cublasLtMatmulHeuristicResult_t choice;
    int choices;
} FusedPlan;

/* Of a row-major matrix, which is cuBLASLt's transpose. NULL if that fails. */
static cublasLtMatrixLayout_t describeMatrix(const ambiGemmDesc *desc, int64_t rows, int64_t columns, int64_t stride) {
    cublasLtMatrixLayout_t layout = NULL;
    const int batch = (int)desc->batchCount;
    if (cublasLtMatrixLayoutCreate(&layout, types[desc->input], (uint64_t)columns, (uint64_t)rows, columns))
        return NULL;
    cublasLtMatrixLayoutSetAttribute(layout, CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT, &batch, sizeof batch);
    cublasLtMatrixLayoutSetAttribute(layout, CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET, &stride, sizeof stride);
    return layout;
}

static bool describeMatmul(cublasLtMatmulDesc_t *matmul, const ambiGemmDesc *desc) {
    static const cublasLtEpilogue_t epilogues[] = {[ambiActivationNone] = CUBLASLT_EPILOGUE_BIAS,
                                                   [ambiActivationRelu] = CUBLASLT_EPILOGUE_RELU_BIAS,
                                                   [ambiActivationGelu] = CUBLASLT_EPILOGUE_GELU_BIAS};
    const cublasLtEpilogue_t epilogue = epilogues[desc->activation];
    const cublasOperation_t first = operationOf(desc->transB), second = operationOf(desc->transA);
    return !cublasLtMatmulDescCreate(matmul, computeTypeOf(desc), CUDA_R_32F) &&
           !cublasLtMatmulDescSetAttribute(*matmul, CUBLASLT_MATMUL_DESC_TRANSA, &first, sizeof first) &&
           !cublasLtMatmulDescSetAttribute(*matmul, CUBLASLT_MATMUL_DESC_TRANSB, &second, sizeof second) &&
           !cublasLtMatmulDescSetAttribute(*matmul, CUBLASLT_MATMUL_DESC_EPILOGUE, &epilogue, sizeof epilogue) &&
           !cublasLtMatmulDescSetAttribute(*matmul, CUBLASLT_MATMUL_DESC_BIAS_POINTER, &desc->bias, sizeof desc->bias);
}

/* It takes the heuristic's first choice, as PyTorch does. The plan has no choices if anything fails. */
static void replan(FusedPlan *plan, const ambiGemmDesc *desc) {
    if (plan->matmul) cublasLtMatmulDescDestroy(plan->matmul);
    if (plan->first) cublasLtMatrixLayoutDestroy(plan->first);
    if (plan->second) cublasLtMatrixLayoutDestroy(plan->second);
    if (plan->result) cublasLtMatrixLayoutDestroy(plan->result);
    *plan = (FusedPlan){.desc = *desc,
                        .first = describeMatrix(desc, desc->transB ? desc->n : desc->k, desc->ldb, desc->strideB),
                        .second = describeMatrix(desc, desc->transA ? desc->k : desc->m, desc->lda, desc->strideA),
                        .result = describeMatrix(desc, desc->m, desc->ldc, desc->strideC)};
    cublasLtMatmulPreference_t preference = NULL;
    if (!describeMatmul(&plan->matmul, desc) || cublasLtMatmulPreferenceCreate(&preference)) return;
    const size_t bytes = WORKSPACE_BYTES;
    cublasLtMatmulPreferenceSetAttribute(preference, CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES, &bytes, sizeof bytes);
    cublasLtMatmulAlgoGetHeuristic((cublasLtHandle_t)handle, plan->matmul, plan->first, plan->second, plan->result,
                                   plan->result, preference, 1, &plan->choice, &plan->choices);
    cublasLtMatmulPreferenceDestroy(preference);
}

static bool isSameProduct(const ambiGemmDesc *a, const ambiGemmDesc *b) {
    return a->m == b->m && a->n == b->n && a->k == b->k && a->batchCount == b->batchCount && a->transA == b->transA &&
           a->transB == b->transB && a->input == b->input && a->precision == b->precision && a->bias == b->bias &&
           a->activation == b->activation;
}

/* The plan is kept, so that making it is not timed. A cuBLAS handle is a cuBLASLt handle too. */
static bool fusedGemm(const GemmCall *call) {
    static FusedPlan plan;
    if (!isSameProduct(&plan.desc, &call->desc)) replan(&plan, &call->desc);
    const float alpha = (float)call->desc.alpha, beta = (float)call->desc.beta;
    return plan.choices > 0 && !cublasLtMatmul((cublasLtHandle_t)handle, plan.matmul, &alpha, call->b, plan.first,
                                               call->a, plan.second, &beta, call->c, plan.result, call->c, plan.result,
                                               &plan.choice.algo, workspace, WORKSPACE_BYTES, call->stream);
}

/* cuBLAS is column-major, so it computes the transpose of C from B and A. */
bool blasGemm(const GemmCall *call) {
    if (!start(call->stream)) return false;
    if (call->desc.bias) return fusedGemm(call);
    const ambiGemmDesc *desc = &call->desc;
    const float narrowAlpha = (float)desc->alpha, narrowBeta = (float)desc->beta;
    const void *alpha = desc->input == ambiF64 ? (const void *)&desc->alpha : &narrowAlpha;
    const void *beta = desc->input == ambiF64 ? (const void *)&desc->beta : &narrowBeta;
    const cublasOperation_t first = operationOf(desc->transB), second = operationOf(desc->transA);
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
