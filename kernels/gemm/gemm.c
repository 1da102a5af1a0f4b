/* The public calls: the workspace, long batches, and the cases with nothing to multiply. */
#include "plan.h"

ambiError_t ambiGemmGetPlan(ambiGemmPlan *plan, const ambiGemmDesc *desc, const void *a, const void *b, const void *c) {
    if (!plan) return ambiFail(ambiErrorInvalidValue, "ambiGemmGetPlan: plan is NULL");
    ambiProduct product;
    ambiWishes wishes;
    ambiPlan chosen = {.parts = 1};
    AMBI_TRY(ambiCheckProduct(&product, &wishes, desc, a, b, (void *)c));
    if (product.k > 0) AMBI_TRY(ambiPlanProduct(&chosen, &product, &wishes));
    *plan = (ambiGemmPlan){chosen.variant ? &chosen.variant->about : NULL, chosen.parts, chosen.workspaceBytes};
    return ambiSuccess;
}

/* Without the memory, it plans again for a path that needs none. */
static ambiError_t allocateOrReplan(void **workspace, ambiPlan *plan, const ambiProduct *product, ambiWishes wishes,
                                    ambiStream_t stream) {
    const bool hadError = ambiPeekAtLastError() != ambiSuccess;
    const ambiError_t status = ambiMallocWorkspace(workspace, plan->workspaceBytes, stream);
    if (status != ambiErrorMemoryAllocation && status != ambiErrorNotSupported) return status;
    if (!hadError) (void)ambiGetLastError();
    *workspace = NULL;
    wishes.workspaceLimit = 0;
    return ambiPlanProduct(plan, product, &wishes);
}

static void skipBatches(ambiProduct *product, int64_t count) {
    const int64_t inputBytes = count * ambiBytesOf(product->input);
    if (product->k > 0) {
        product->a.values = (const char *)product->a.values + product->a.batchStride * inputBytes;
        product->b.values = (const char *)product->b.values + product->b.batchStride * inputBytes;
    }
    product->c.values = (char *)product->c.values + product->c.batchStride * count * ambiBytesOf(product->c.type);
}

static ambiError_t runBatches(ambiProduct product, int64_t left, const ambiPlan *plan, void *workspace,
                              ambiStream_t stream) {
    for (;;) {
        AMBI_TRY(product.k > 0 ? ambiRunProduct(&product, plan, workspace, stream)
                               : ambiAddParts(&product, &product.c, stream));
        left -= product.batches;
        if (left <= 0) return ambiSuccess;
        skipBatches(&product, product.batches);
        if (left < product.batches) product.batches = (int)left;
    }
}

ambiError_t ambiGemm(const ambiGemmDesc *desc, const void *a, const void *b, void *c, ambiStream_t stream) {
    ambiProduct product;
    ambiWishes wishes;
    ambiPlan plan = {0};
    AMBI_TRY(ambiCheckProduct(&product, &wishes, desc, a, b, c));
    if (desc->m == 0 || desc->n == 0 || (product.k == 0 && product.c.beta == 1)) return ambiSuccess;
    if (product.k > 0) AMBI_TRY(ambiPlanProduct(&plan, &product, &wishes));

    void *own = NULL;
    if (plan.workspaceBytes && !desc->workspace) AMBI_TRY(allocateOrReplan(&own, &plan, &product, wishes, stream));
    const ambiError_t status = runBatches(product, desc->batchCount, &plan, own ? own : desc->workspace, stream);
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
