/* Turns cuBLASLt's descriptors into an ambiGemmDesc. */
#include "descriptors.h"
#include "masks.h"
#include "products.h"

typedef struct {
    const struct ambiLtMatmul *matmul;
    const struct ambiLtLayout *a, *b, *c, *d;
} Descriptors;

typedef enum { NO_VECTOR, ADDS_BIAS, SUMS_RESULT, SUMS_A, SUMS_B } VectorUse;

static const struct Epilogue {
    ambiBlasLtEpilogue_t name;
    ambiActivation activation;
    bool usesAux;
    VectorUse vector;
} epilogues[] = {
    {AMBI_BLASLT_EPILOGUE_BIAS, ambiActivationNone, false, ADDS_BIAS},
    {AMBI_BLASLT_EPILOGUE_RELU, ambiActivationRelu, false, NO_VECTOR},
    {AMBI_BLASLT_EPILOGUE_RELU_BIAS, ambiActivationRelu, false, ADDS_BIAS},
    {AMBI_BLASLT_EPILOGUE_RELU_AUX, ambiActivationRelu, true, NO_VECTOR},
    {AMBI_BLASLT_EPILOGUE_RELU_AUX_BIAS, ambiActivationRelu, true, ADDS_BIAS},
    {AMBI_BLASLT_EPILOGUE_DRELU, ambiActivationReluGradient, true, NO_VECTOR},
    {AMBI_BLASLT_EPILOGUE_DRELU_BGRAD, ambiActivationReluGradient, true, SUMS_RESULT},
    {AMBI_BLASLT_EPILOGUE_GELU, ambiActivationGelu, false, NO_VECTOR},
    {AMBI_BLASLT_EPILOGUE_GELU_BIAS, ambiActivationGelu, false, ADDS_BIAS},
    {AMBI_BLASLT_EPILOGUE_GELU_AUX, ambiActivationGelu, true, NO_VECTOR},
    {AMBI_BLASLT_EPILOGUE_GELU_AUX_BIAS, ambiActivationGelu, true, ADDS_BIAS},
    {AMBI_BLASLT_EPILOGUE_DGELU, ambiActivationGeluGradient, true, NO_VECTOR},
    {AMBI_BLASLT_EPILOGUE_DGELU_BGRAD, ambiActivationGeluGradient, true, SUMS_RESULT},
    {AMBI_BLASLT_EPILOGUE_BGRADA, ambiActivationNone, false, SUMS_A},
    {AMBI_BLASLT_EPILOGUE_BGRADB, ambiActivationNone, false, SUMS_B},
};

static const struct Epilogue *findEpilogue(uint32_t name) {
    for (size_t i = 0; i < sizeof epilogues / sizeof *epilogues; i++)
        if (epilogues[i].name == name) return &epilogues[i];
    return NULL;
}

static bool hasTypeOfResult(int32_t type, const struct ambiLtLayout *d) {
    return type == TYPE_OF_RESULT || type == (int32_t)d->type;
}

static bool usesMask(const struct ambiLtMatmul *matmul, const ambiGemmDesc *desc) {
    const bool isRelu = desc->activation == ambiActivationRelu || desc->activation == ambiActivationReluGradient;
    return matmul->isCublasLt && isRelu && desc->aux;
}

static ambiBlasStatus_t checkMask(const ambiGemmDesc *desc) {
    if (desc->layout != ambiColMajor) return AMBI_BLAS_STATUS_NOT_SUPPORTED;
    const bool isAligned = desc->ldAux % MASK_ALIGNMENT == 0 && desc->strideAux % MASK_ALIGNMENT == 0;
    return isAligned && desc->ldAux >= desc->m && desc->strideAux >= 0 ? AMBI_BLAS_STATUS_SUCCESS
                                                                       : AMBI_BLAS_STATUS_INVALID_VALUE;
}

/* `standIn`, if it is not NULL, takes the place of a pointer that is not yet set. */
static ambiBlasStatus_t describeEpilogue(ambiGemmDesc *desc, const Descriptors *given, void *standIn) {
    const struct ambiLtMatmul *matmul = given->matmul;
    if (matmul->epilogue == AMBI_BLASLT_EPILOGUE_DEFAULT) return AMBI_BLAS_STATUS_SUCCESS;
    const struct Epilogue *epilogue = findEpilogue(matmul->epilogue);
    /* Their bias has a value for each row in either order, and ambiGemm's only where D is column-major. */
    if (!epilogue || (epilogue->vector != NO_VECTOR && desc->layout != ambiColMajor))
        return AMBI_BLAS_STATUS_NOT_SUPPORTED;
    desc->activation = epilogue->activation;

    if (epilogue->usesAux) {
        if (!hasTypeOfResult(matmul->auxType, given->d)) return AMBI_BLAS_STATUS_NOT_SUPPORTED;
        desc->aux = matmul->aux ? matmul->aux : standIn;
        desc->ldAux = matmul->auxPitch;
        desc->strideAux = matmul->auxStride;
        if (!desc->aux) return AMBI_BLAS_STATUS_INVALID_VALUE;
        if (usesMask(matmul, desc)) AMBI_BLAS_TRY(checkMask(desc));
    }
    if (epilogue->vector == NO_VECTOR) return AMBI_BLAS_STATUS_SUCCESS;

    if (!hasTypeOfResult(matmul->biasType, given->d)) return AMBI_BLAS_STATUS_NOT_SUPPORTED;
    void *vector = matmul->bias ? matmul->bias : standIn;
    if (epilogue->vector == ADDS_BIAS) {
        desc->bias = vector;
        desc->strideBias = matmul->biasStride;
    } else {
        desc->biasGradient = vector;
        desc->strideBiasGradient = matmul->biasStride;
        desc->biasGradientOf = epilogue->vector == SUMS_A   ? ambiBiasGradientOfA
                               : epilogue->vector == SUMS_B ? ambiBiasGradientOfB
                                                            : ambiBiasGradientOfResult;
    }
    return vector ? AMBI_BLAS_STATUS_SUCCESS : AMBI_BLAS_STATUS_INVALID_VALUE;
}

static bool isWellFormed(const struct ambiLtLayout *layout, const struct ambiLtLayout *d) {
    const bool hasOrder = layout->order == AMBI_BLASLT_ORDER_COL || layout->order == AMBI_BLASLT_ORDER_ROW;
    return hasOrder && layout->batches >= 1 && layout->batches == d->batches;
}

static bool shapesAgree(const Descriptors *given) {
    const struct ambiLtLayout *a = given->a, *b = given->b, *c = given->c, *d = given->d;
    const bool transA = given->matmul->transA != AMBI_BLAS_OP_N, transB = given->matmul->transB != AMBI_BLAS_OP_N;
    return (transA ? a->columns : a->rows) == d->rows && (transB ? b->rows : b->columns) == d->columns &&
           (transA ? a->rows : a->columns) == (transB ? b->columns : b->rows) && c->rows == d->rows &&
           c->columns == d->columns;
}

/* An operand that is stored in the other order than D is, in D's order, its own transpose. */
static ambiTranspose transposeOf(int32_t operation, const struct ambiLtLayout *layout, const struct ambiLtLayout *d) {
    return (operation != AMBI_BLAS_OP_N) != (layout->order != d->order) ? ambiTrans : ambiNoTrans;
}

static ambiBlasStatus_t describe(ambiGemmDesc *desc, const Descriptors *given, void *standIn) {
    const struct ambiLtMatmul *matmul = given->matmul;
    const struct ambiLtLayout *a = given->a, *b = given->b, *c = given->c, *d = given->d;
    if (!matmul || !a || !b || !c || !d) return AMBI_BLAS_STATUS_INVALID_VALUE;
    if (!isWellFormed(a, d) || !isWellFormed(b, d) || !isWellFormed(c, d) || !isWellFormed(d, d) ||
        (uint32_t)matmul->transA > AMBI_BLAS_OP_C || (uint32_t)matmul->transB > AMBI_BLAS_OP_C || !shapesAgree(given))
        return AMBI_BLAS_STATUS_INVALID_VALUE;
    const ambiBlasComputeType_t compute = (ambiBlasComputeType_t)matmul->compute;
    if (a->type != b->type || c->type != d->type || c->order != d->order ||
        (uint32_t)matmul->pointerMode > AMBI_BLASLT_POINTER_MODE_DEVICE ||
        matmul->scaleType != (int32_t)ambiScalarTypeOf(compute, a->type))
        return AMBI_BLAS_STATUS_NOT_SUPPORTED;

    *desc = (ambiGemmDesc){.layout = d->order == AMBI_BLASLT_ORDER_COL ? ambiColMajor : ambiRowMajor,
                           .transA = transposeOf(matmul->transA, a, d),
                           .transB = transposeOf(matmul->transB, b, d),
                           .m = (int64_t)d->rows,
                           .n = (int64_t)d->columns,
                           .k = (int64_t)(matmul->transA != AMBI_BLAS_OP_N ? a->rows : a->columns),
                           .lda = a->pitch,
                           .ldb = b->pitch,
                           .ldc = c->pitch,
                           .ldd = d->pitch,
                           .batchCount = d->batches,
                           .strideA = a->batchStride,
                           .strideB = b->batchStride,
                           .strideC = c->batchStride,
                           .strideD = d->batchStride};
    AMBI_BLAS_TRY(ambiChooseGemmTypes(desc, a->type, d->type, compute));
    return describeEpilogue(desc, given, standIn);
}

ambiBlasStatus_t ambiBlasLtMatmulAlgoGetHeuristic(ambiBlasLtHandle_t handle, ambiBlasLtMatmulDesc_t matmul,
                                                  ambiBlasLtMatrixLayout_t layoutA, ambiBlasLtMatrixLayout_t layoutB,
                                                  ambiBlasLtMatrixLayout_t layoutC, ambiBlasLtMatrixLayout_t layoutD,
                                                  ambiBlasLtMatmulPreference_t preference, int wanted,
                                                  ambiBlasLtMatmulHeuristicResult_t *results, int *found) {
    static _Alignas(256) char aligned[1]; /* stands for every array, and is never read */
    AMBI_BLAS_REQUIRE_HANDLE();
    if (!preference || wanted <= 0 || !results || !found) return AMBI_BLAS_STATUS_INVALID_VALUE;
    *found = 0;
    ambiGemmDesc desc;
    ambiGemmPlan plan;
    AMBI_BLAS_TRY(describe(&desc, &(Descriptors){matmul, layoutA, layoutB, layoutC, layoutD}, aligned));
    desc.alpha = 1;
    desc.d = desc.workspace = aligned;
    desc.workspaceBytes = preference->workspaceBytes;
    AMBI_BLAS_TRY(ambiPlanGemmForBlas(&plan, &desc, aligned));
    results[0] = (ambiBlasLtMatmulHeuristicResult_t){.workspaceSize = plan.workspaceBytes, .wavesCount = 1};
    *found = 1;
    return AMBI_BLAS_STATUS_SUCCESS;
}

ambiBlasStatus_t ambiBlasLtMatmul(ambiBlasLtHandle_t handle, ambiBlasLtMatmulDesc_t matmul, const void *alpha,
                                  const void *a, ambiBlasLtMatrixLayout_t layoutA, const void *b,
                                  ambiBlasLtMatrixLayout_t layoutB, const void *beta, const void *c,
                                  ambiBlasLtMatrixLayout_t layoutC, void *d, ambiBlasLtMatrixLayout_t layoutD,
                                  const ambiBlasLtMatmulAlgo_t *algorithm, void *workspace, size_t workspaceBytes,
                                  ambiStream_t stream) {
    (void)algorithm;
    AMBI_BLAS_REQUIRE_HANDLE();
    ambiGemmDesc desc;
    const Descriptors given = {matmul, layoutA, layoutB, layoutC ? layoutC : layoutD, layoutD};
    AMBI_BLAS_TRY(describe(&desc, &given, NULL));
    if (!d && desc.m && desc.n) return AMBI_BLAS_STATUS_INVALID_VALUE; /* ambiGemm would write to C */
    const bool hasIdleBias = matmul->bias && !desc.bias && !desc.biasGradient;
    if (hasIdleBias && matmul->isCublasLt) return AMBI_BLAS_STATUS_INVALID_VALUE;
    desc.d = d;
    desc.workspace = workspace;
    desc.workspaceBytes = workspaceBytes;
    const ambiGemmScalars scalars = {alpha, beta, (ambiLibraryType)matmul->scaleType,
                                     matmul->pointerMode == AMBI_BLASLT_POINTER_MODE_DEVICE};
    if (usesMask(matmul, &desc))
        return ambiGemmWithMask(desc, (ambiLibraryType)layoutD->type, scalars, a, b, (void *)c, stream);
    return ambiGemmForBlas(desc, scalars, a, b, (void *)c, stream);
}
