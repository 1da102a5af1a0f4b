#include <cublasLt.h>
#include <cublas_v2.h>

#include "peers.h"

const char *const blasName = "cuBLAS";

enum { WORKSPACE_BYTES = 32 << 20 }; /* NVIDIA's advice for Hopper; with it, a captured call allocates nothing */

static const cudaDataType types[] = {
    [ambiF32] = CUDA_R_32F,        [ambiF16] = CUDA_R_16F,        [ambiBF16] = CUDA_R_16BF, [ambiF64] = CUDA_R_64F,
    [ambiF8E4M3] = CUDA_R_8F_E4M3, [ambiF8E5M2] = CUDA_R_8F_E5M2, [ambiI8] = CUDA_R_8I,     [ambiI32] = CUDA_R_32I};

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
    if (desc->input == ambiI8) return CUBLAS_COMPUTE_32I;
    return desc->precision == ambiPrecisionTF32 ? CUBLAS_COMPUTE_32F_FAST_TF32 : CUBLAS_COMPUTE_32F;
}

/* What cuBLASLt needs for a product with an epilogue or of 8 bits. Its first operand is ambi's B, and its second is A.
 */
typedef struct {
    ambiGemmDesc desc;
    cublasLtMatmulDesc_t matmul;
    cublasLtMatrixLayout_t first, second, result;
    cublasLtMatmulHeuristicResult_t choice;
    int choices;
} FusedPlan;

/* Of a row-major matrix, which is cuBLASLt's transpose. NULL if that fails. */
static cublasLtMatrixLayout_t describeMatrix(const ambiGemmDesc *desc, ambiDataType type, int64_t rows, int64_t columns,
                                             int64_t stride) {
    cublasLtMatrixLayout_t layout = NULL;
    const int batch = (int)desc->batchCount;
    if (cublasLtMatrixLayoutCreate(&layout, types[type], (uint64_t)columns, (uint64_t)rows, columns)) return NULL;
    cublasLtMatrixLayoutSetAttribute(layout, CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT, &batch, sizeof batch);
    cublasLtMatrixLayoutSetAttribute(layout, CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET, &stride, sizeof stride);
    return layout;
}

/* cuBLASLt 12.9 is the first to take more than a scale for the tensor. */
static bool describeScales(cublasLtMatmulDesc_t matmul, const ambiGemmScale *scale, bool ofFirst) {
    if (!scale->values) return true;
    const cublasLtMatmulDescAttributes_t pointer =
        ofFirst ? CUBLASLT_MATMUL_DESC_A_SCALE_POINTER : CUBLASLT_MATMUL_DESC_B_SCALE_POINTER;
    if (cublasLtMatmulDescSetAttribute(matmul, pointer, &scale->values, sizeof scale->values)) return false;
#if CUBLAS_VERSION >= 120900
    static const int32_t modes[] = {[ambiScalePerTensor] = CUBLASLT_MATMUL_MATRIX_SCALE_SCALAR_32F,
                                    [ambiScalePerRow] = CUBLASLT_MATMUL_MATRIX_SCALE_OUTER_VEC_32F,
                                    [ambiScalePerRowBlock] = CUBLASLT_MATMUL_MATRIX_SCALE_VEC128_32F,
                                    [ambiScalePerBlock] = CUBLASLT_MATMUL_MATRIX_SCALE_BLK128x128_32F};
    const cublasLtMatmulDescAttributes_t mode =
        ofFirst ? CUBLASLT_MATMUL_DESC_A_SCALE_MODE : CUBLASLT_MATMUL_DESC_B_SCALE_MODE;
    return !cublasLtMatmulDescSetAttribute(matmul, mode, &modes[scale->kind], sizeof *modes);
#else
    return scale->kind == ambiScalePerTensor;
#endif
}

/* FP8's fast accumulation stays off, as it is by default, so that the sums are as accurate as ambi's. */
static bool describeMatmul(cublasLtMatmulDesc_t *matmul, const ambiGemmDesc *desc) {
    static const cublasLtEpilogue_t epilogues[] = {[ambiActivationNone] = CUBLASLT_EPILOGUE_BIAS,
                                                   [ambiActivationRelu] = CUBLASLT_EPILOGUE_RELU_BIAS,
                                                   [ambiActivationGelu] = CUBLASLT_EPILOGUE_GELU_BIAS};
    const cublasLtEpilogue_t epilogue = desc->bias ? epilogues[desc->activation] : CUBLASLT_EPILOGUE_DEFAULT;
    const cublasOperation_t first = operationOf(desc->transB), second = operationOf(desc->transA);
    return !cublasLtMatmulDescCreate(matmul, computeTypeOf(desc), desc->output == ambiI32 ? CUDA_R_32I : CUDA_R_32F) &&
           describeScales(*matmul, &desc->scaleB, true) && describeScales(*matmul, &desc->scaleA, false) &&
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
    *plan = (FusedPlan){
        .desc = *desc,
        .first = describeMatrix(desc, desc->input, desc->transB ? desc->n : desc->k, desc->ldb, desc->strideB),
        .second = describeMatrix(desc, desc->input, desc->transA ? desc->k : desc->m, desc->lda, desc->strideA),
        .result = describeMatrix(desc, desc->output, desc->m, desc->ldc, desc->strideC)};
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
           a->activation == b->activation && a->output == b->output && a->scaleA.kind == b->scaleA.kind &&
           a->scaleA.values == b->scaleA.values && a->scaleB.values == b->scaleB.values;
}

/* The plan is kept, so that making it is not timed. A cuBLAS handle is a cuBLASLt handle too. */
static bool fusedGemm(const GemmCall *call) {
    static FusedPlan plan;
    if (!isSameProduct(&plan.desc, &call->desc)) replan(&plan, &call->desc);
    union {
        float real;
        int32_t whole;
    } alpha = {(float)call->desc.alpha}, beta = {(float)call->desc.beta};
    if (call->desc.output == ambiI32) {
        alpha.whole = (int32_t)call->desc.alpha;
        beta.whole = (int32_t)call->desc.beta;
    }
    return plan.choices > 0 && !cublasLtMatmul((cublasLtHandle_t)handle, plan.matmul, &alpha, call->b, plan.first,
                                               call->a, plan.second, &beta, call->c, plan.result, call->c, plan.result,
                                               &plan.choice.algo, workspace, WORKSPACE_BYTES, call->stream);
}

/* cuBLAS is column-major, so it computes the transpose of C from B and A. */
bool blasGemm(const GemmCall *call) {
    if (!start(call->stream)) return false;
    if (call->desc.input == ambiI8 && call->desc.output != ambiI32) return false; /* it has no scales for INT8 */
    if (call->desc.scaleA.kind != ambiScalePerTensor && call->desc.batchCount > 1) return false; /* ambi's are shared */
    if (call->desc.bias || call->desc.input > ambiF64) return fusedGemm(call);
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
