/* The public calls, and the cases with nothing to multiply. */
#include "product.h"

static ambiError_t prepare(ambiProduct *product, ambiGemmPlan *plan, const ambiGemmDesc *desc, const void *a,
                           const void *b, void *c) {
    const ambiError_t status = ambiCheckProduct(product, desc, a, b, c);
    if (status != ambiSuccess) return status;
    if (product->k > 0) return ambiPlanProduct(plan, product);
    *plan = (ambiGemmPlan){.splitK = 1};
    return ambiSuccess;
}

ambiError_t ambiGemmGetPlan(ambiGemmPlan *plan, const ambiGemmDesc *desc, const void *a, const void *b, const void *c) {
    ambiProduct product;
    if (!plan) return ambiFail(ambiErrorInvalidValue, "ambiGemmGetPlan: plan is NULL");
    return prepare(&product, plan, desc, a, b, (void *)c);
}

ambiError_t ambiGemm(const ambiGemmDesc *desc, const void *a, const void *b, void *c, ambiStream_t stream) {
    ambiProduct product;
    ambiGemmPlan plan = {0};
    const ambiError_t status = prepare(&product, &plan, desc, a, b, c);
    if (status != ambiSuccess) return status;
    if (plan.variant) return ambiRunProduct(&product, &plan, stream);
    if (product.m == 0 || product.n == 0 || product.beta == 1) return ambiSuccess;
    return ambiAddParts(&product, NULL, 0, stream);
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
