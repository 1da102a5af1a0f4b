/* cuBLASLt's matmul. The algorithm that the program chose says only how, so it is not looked at. */
#include "call.h"
#include "lt_descriptors.h"

enum { A, B, C, D, MATRICES };

typedef struct {
    void *matmul, *layouts[MATRICES];
    const void *alpha, *beta;
} LtArguments;

static Outcome addBias(ambiGemmDesc *desc, const LtMatmul *matmul) {
    desc->bias = matmul->bias;
    desc->strideBias = matmul->biasStride;
    return matmul->bias && desc->layout == ambiColMajor ? TAKEN : NOT_UNDERSTOOD;
}

static Outcome addBiasGradient(ambiGemmDesc *desc, const LtMatmul *matmul, ambiBiasGradientSource source) {
    desc->biasGradient = matmul->bias;
    desc->strideBiasGradient = matmul->biasStride;
    desc->biasGradientOf = source;
    return matmul->bias && desc->layout == ambiColMajor ? TAKEN : NOT_UNDERSTOOD;
}

static Outcome addAux(ambiGemmDesc *desc, const LtMatmul *matmul, ambiActivation activation) {
    desc->activation = activation;
    desc->aux = matmul->aux;
    desc->ldAux = matmul->auxPitch;
    desc->strideAux = matmul->auxStride;
    return matmul->aux && desc->layout == ambiColMajor ? TAKEN : NOT_UNDERSTOOD;
}

/* ReLU's auxiliary matrix is a mask of bits, which ambiGemm does not keep. */
static Outcome describeEpilogue(ambiGemmDesc *desc, const LtMatmul *matmul) {
    switch (matmul->epilogue) {
    case ABI_CUBLASLT_EPILOGUE_DEFAULT: return TAKEN;
    case ABI_CUBLASLT_EPILOGUE_BIAS: return addBias(desc, matmul);
    case ABI_CUBLASLT_EPILOGUE_RELU: desc->activation = ambiActivationRelu; return TAKEN;
    case ABI_CUBLASLT_EPILOGUE_RELU_BIAS: desc->activation = ambiActivationRelu; return addBias(desc, matmul);
    case ABI_CUBLASLT_EPILOGUE_GELU: desc->activation = ambiActivationGelu; return TAKEN;
    case ABI_CUBLASLT_EPILOGUE_GELU_BIAS: desc->activation = ambiActivationGelu; return addBias(desc, matmul);
    case ABI_CUBLASLT_EPILOGUE_GELU_AUX: return addAux(desc, matmul, ambiActivationGelu);
    case ABI_CUBLASLT_EPILOGUE_GELU_AUX_BIAS:
        TRY_STEP(addBias(desc, matmul));
        return addAux(desc, matmul, ambiActivationGelu);
    case ABI_CUBLASLT_EPILOGUE_DGELU: return addAux(desc, matmul, ambiActivationGeluGradient);
    case ABI_CUBLASLT_EPILOGUE_DGELU_BGRAD:
        TRY_STEP(addBiasGradient(desc, matmul, ambiBiasGradientOfResult));
        return addAux(desc, matmul, ambiActivationGeluGradient);
    case ABI_CUBLASLT_EPILOGUE_BGRADA: return addBiasGradient(desc, matmul, ambiBiasGradientOfA);
    case ABI_CUBLASLT_EPILOGUE_BGRADB: return addBiasGradient(desc, matmul, ambiBiasGradientOfB);
    default: return NOT_UNDERSTOOD;
    }
}

/* Whether op(matrix) is `rows` by `columns` in an order that ambi reads, and its batch is the result's. */
static bool fits(const LtLayout *matrix, int operation, int64_t rows, int64_t columns, const LtLayout *d) {
    const bool isTransposed = operation != ABI_CUBLAS_OP_N;
    return isOperation(operation) && matrix->batches == d->batches &&
           (matrix->order == ABI_CUBLASLT_ORDER_COL || matrix->order == ABI_CUBLASLT_ORDER_ROW) &&
           matrix->rows == (isTransposed ? columns : rows) && matrix->columns == (isTransposed ? rows : columns);
}

/* A matrix in the other order than the result's is, in the result's order, its own transpose. */
static ambiTranspose transposeOf(const LtLayout *matrix, int operation, const LtLayout *d) {
    return (operation == ABI_CUBLAS_OP_N) == (matrix->order == d->order) ? ambiNoTrans : ambiTrans;
}

static Outcome describeMatrices(ambiGemmDesc *desc, const LtMatmul *matmul, const LtLayout *layouts) {
    const LtLayout *a = &layouts[A], *b = &layouts[B], *c = &layouts[C], *d = &layouts[D];
    if (a->type != d->type || b->type != d->type || c->type != d->type) return OTHER_TYPE;
    if (!fits(a, matmul->transA, desc->m, desc->k, d) || !fits(b, matmul->transB, desc->k, desc->n, d) ||
        !fits(c, ABI_CUBLAS_OP_N, desc->m, desc->n, d) || c->order != d->order || !desc->d)
        return NOT_UNDERSTOOD;
    desc->layout = d->order == ABI_CUBLASLT_ORDER_COL ? ambiColMajor : ambiRowMajor;
    desc->transA = transposeOf(a, matmul->transA, d);
    desc->transB = transposeOf(b, matmul->transB, d);
    desc->lda = a->pitch;
    desc->ldb = b->pitch;
    desc->ldc = c->pitch;
    desc->ldd = d->pitch;
    desc->strideA = a->stride;
    desc->strideB = b->stride;
    desc->strideC = c->stride;
    desc->strideD = d->stride;
    return TAKEN;
}

static bool isOrDefaultsTo(int type, int resultType) { return type == TYPE_OF_RESULT || type == resultType; }

static bool hasNothingElse(Version version, const LtArguments *given, int type) {
    for (int i = 0; i < MATRICES; i++)
        if (!layoutHasNothingElse(version, given->layouts[i], type)) return false;
    return matmulHasNothingElse(version, given->matmul, type);
}

static Outcome describe(Call *call, Caller caller, const LtArguments *given) {
    LtMatmul matmul;
    LtLayout layouts[MATRICES];
    if (!readMatmul(&matmul, caller.version, given->matmul) ||
        !readLayout(&layouts[A], caller.version, given->layouts[A]) ||
        !readLayout(&layouts[D], caller.version, given->layouts[D]))
        return NOT_UNDERSTOOD;
    const int type = layouts[D].type;
    call->desc.m = layouts[D].rows;
    call->desc.n = layouts[D].columns;
    call->desc.k = matmul.transA == ABI_CUBLAS_OP_N ? layouts[A].columns : layouts[A].rows;
    call->desc.batchCount = layouts[D].batches;
    if (layouts[A].type != type) return OTHER_TYPE;
    TRY_STEP(describeType(call, type));
    TRY_STEP(judgeCompute(call, matmul.compute));
    TRY_STEP(judgeSize(call));
    if (isInCublas(caller.address)) return INTERNAL; /* whose handle may be pedantic */

    if (!readLayout(&layouts[B], caller.version, given->layouts[B]) ||
        !readLayout(&layouts[C], caller.version, given->layouts[C]))
        return NOT_UNDERSTOOD;
    TRY_STEP(describeMatrices(&call->desc, &matmul, layouts));
    if (!isOrDefaultsTo(matmul.biasType, type) || !isOrDefaultsTo(matmul.auxType, type)) return OTHER_TYPE;
    if (!hasNothingElse(caller.version, given, type)) return NOT_UNDERSTOOD;
    TRY_STEP(describeEpilogue(&call->desc, &matmul));
    return describeScalars(call, matmul.pointerMode, given->alpha, given->beta);
}

#define MATMUL_ARGUMENTS                                                                                               \
    handle, matmul, alpha, a, layoutA, b, layoutB, beta, c, layoutC, d, layoutD, algorithm, workspace, workspaceBytes, \
        stream

INTERPOSE(libcublasLt, cublasLtMatmul,
          (void *handle, void *matmul, const void *alpha, const void *a, void *layoutA, const void *b, void *layoutB,
           const void *beta, void *c, void *layoutC, void *d, void *layoutD, const void *algorithm, void *workspace,
           size_t workspaceBytes, ambiStream_t stream),
          (MATMUL_ARGUMENTS)) {
    if (isForwarding()) return real_cublasLtMatmul(caller.version, MATMUL_ARGUMENTS);
    const LtArguments given = {matmul, {layoutA, layoutB, layoutC, layoutD}, alpha, beta};
    Call call = {.desc = {.d = d, .workspace = workspace, .workspaceBytes = workspaceBytes},
                 .a = a,
                 .b = b,
                 .c = c,
                 .stream = stream};
    if (take(&call, handle ? describe(&call, caller, &given) : NOT_UNDERSTOOD)) return call.status;
    return finishForwarding(&call, real_cublasLtMatmul(caller.version, MATMUL_ARGUMENTS));
}
