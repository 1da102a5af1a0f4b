/* The public calls: the workspace, long batches, and the cases with nothing to multiply. */
#include "plan.h"
#include "tuning.h"

ambiError_t ambiGemmGetPlan(ambiGemmPlan *plan, const ambiGemmDesc *desc, const void *a, const void *b, const void *c) {
    if (!plan) return ambiFail(ambiErrorInvalidValue, "ambiGemmGetPlan: plan is NULL");
    ambiCall call;
    AMBI_TRY(ambiCheckCall(&call, desc, a, b, (void *)c, false));
    *plan = (ambiGemmPlan){.splitK = 1};
    if (call.product.k == 0) return ambiSuccess;

    ambiPlan chosen;
    const ambiCard *card = NULL;
    AMBI_TRY(ambiPlanProduct(&chosen, &call.product, &call.constraints));
    AMBI_TRY(ambiDescribeCard(&card));
    *plan = (ambiGemmPlan){.variant = &chosen.variant->about,
                           .splitK = chosen.tiling.slices,
                           .workspaceBytes = chosen.workspaceBytes,
                           .cost = chosen.cycles,
                           .measured = card->fitsModel || ambiWasTimed(card->corrections, chosen.variant)};
    return ambiSuccess;
}

/* Without the memory, it plans again for a path that needs none. */
static ambiError_t allocateOrReplan(void **workspace, ambiPlan *plan, ambiCall *call, ambiStream_t stream) {
    const bool hadError = ambiPeekAtLastError() != ambiSuccess;
    const ambiError_t status = ambiMallocWorkspace(workspace, plan->workspaceBytes, stream);
    if (status != ambiErrorMemoryAllocation && status != ambiErrorNotSupported) return status;
    if (!hadError) (void)ambiGetLastError();
    *workspace = NULL;
    call->constraints.workspaceLimit = 0;
    return ambiPlanProduct(plan, &call->product, &call->constraints);
}

static void *skipElements(const void *values, int64_t count, ambiDataType type, bool indirect) {
    const int64_t elementBytes = indirect ? (int64_t)sizeof(void *) : ambiBytesOf(type);
    return values ? (char *)values + count * elementBytes : NULL;
}

static void skipInOperand(ambiOperand *operand, int batches, ambiDataType type) {
    operand->values = skipElements(operand->values, operand->batchStride * batches, type, operand->indirect);
    if (operand->scales.values) operand->scales.values += operand->scales.batchStride * batches;
}

/* Moves on from the products that one launch has taken. */
static void skipLaunch(ambiCall *call) {
    ambiProduct *product = &call->product;
    ambiResult *result = &product->result;
    skipInOperand(&product->a, product->batches, product->input);
    skipInOperand(&product->b, product->batches, product->input);
    skipInOperand(&call->biasGradient.rows, product->batches, call->biasGradient.type);
    ambiMatrix *const matrices[] = {&result->d, &result->c, &result->bias, &result->aux, &call->biasGradient.sums};
    for (size_t i = 0; i < sizeof matrices / sizeof *matrices; i++) {
        ambiMatrix *matrix = matrices[i];
        matrix->values =
            skipElements(matrix->values, matrix->batchStride * product->batches, result->type, matrix->indirect);
    }
}

static bool changesNothing(const ambiProduct *product) {
    const ambiResult *result = &product->result;
    return product->k == 0 && result->beta == 1 && result->d.values == result->c.values && !result->bias.values &&
           !result->activation;
}

static ambiError_t runLaunch(const ambiCall *call, const ambiPlan *plan, void *workspace, ambiStream_t stream) {
    const ambiProduct *product = &call->product;
    const ambiRowSums *gradient = &call->biasGradient;
    if (product->k > 0) {
        const ambiCard *card = NULL;
        AMBI_TRY(ambiDescribeCard(&card));
        AMBI_TRY(ambiRunPlan(product, plan, card, workspace, stream));
    } else if (!changesNothing(product)) {
        AMBI_TRY(ambiAddSlices(product, NULL, stream));
    }
    if (!gradient->sums.values) return ambiSuccess;
    return ambiSumRows(gradient->rows, gradient->k, gradient->type, gradient->sums, product->result.type,
                       product->batches, stream);
}

static ambiError_t runBatch(ambiCall *call, int64_t left, const ambiPlan *plan, void *workspace, ambiStream_t stream) {
    if (plan->variant && plan->variant->needs & ambiNeedsResidues) call->product.batches = 1;
    for (;;) {
        AMBI_TRY(runLaunch(call, plan, workspace, stream));
        left -= call->product.batches;
        if (left <= 0) return ambiSuccess;
        skipLaunch(call);
        if (left < call->product.batches) call->product.batches = (int)left;
    }
}

ambiError_t ambiGemm(const ambiGemmDesc *desc, const void *a, const void *b, void *c, ambiStream_t stream) {
    ambiCall call;
    ambiPlan plan = {0};
    AMBI_TRY(ambiCheckCall(&call, desc, a, b, c, true));
    if (desc->m == 0 || desc->n == 0) return ambiSuccess;
    if (call.product.k > 0) AMBI_TRY(ambiPlanProduct(&plan, &call.product, &call.constraints));

    void *own = NULL;
    if (plan.workspaceBytes && !desc->workspace) AMBI_TRY(allocateOrReplan(&own, &plan, &call, stream));
    const ambiError_t status = runBatch(&call, desc->batchCount, &plan, own ? own : desc->workspace, stream);
    const ambiError_t released = own ? ambiFreeAsync(own, stream) : ambiSuccess;
    return status == ambiSuccess ? released : status;
}

ambiError_t ambiSgemm(ambiLayout layout, ambiTranspose transA, ambiTranspose transB, int64_t m, int64_t n, int64_t k,
                      float alpha, const float *a, int64_t lda, const float *b, int64_t ldb, float beta, float *c,
                      int64_t ldc, ambiStream_t stream) {
    const ambiGemmDesc desc = {.layout = layout,
                               .transA = transA,
                               .transB = transB,
                               .m = m,
                               .n = n,
                               .k = k,
                               .lda = lda,
                               .ldb = ldb,
                               .ldc = ldc,
                               .alpha = alpha,
                               .beta = beta};
    return ambiGemm(&desc, a, b, c, stream);
}
