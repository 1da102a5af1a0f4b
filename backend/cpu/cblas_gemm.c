/* The GEMM engine for AMBI_GEMM=cblas: the system's BLAS, called in the stream's order. */
#include <cblas.h>
#include <limits.h>

#include "fault.h"
#include "product.h"
#include "queue.h"

static const ambiGemmVariant variant = {
    .name = "cblas", .family = "cblas", .summary = "the system's CBLAS library, called in the stream's order"};

const ambiGemmVariant *ambiGemmGetVariant(int index) { return index == 0 ? &variant : NULL; }

ambiError_t ambiPlanProduct(ambiGemmPlan *plan, const ambiProduct *product) {
    if ((product->m | product->n | product->k | product->a.pitch | product->b.pitch | product->ldc) > INT_MAX)
        return ambiFail(ambiErrorNotSupported, "ambiGemm: CBLAS takes sizes and leading dimensions of at most %d",
                        INT_MAX);
    *plan = (ambiGemmPlan){.variant = &variant, .splitK = 1};
    return ambiSuccess;
}

static void multiply(void *data, ambiPlace place) {
    (void)place;
    const ambiProduct *p = data;
    if (ambiHasFaulted()) return;
    cblas_sgemm(CblasRowMajor, p->contiguousKA ? CblasNoTrans : CblasTrans, p->contiguousKB ? CblasTrans : CblasNoTrans,
                (int)p->m, (int)p->n, (int)p->k, p->alpha, p->a.values, (int)p->a.pitch, p->b.values, (int)p->b.pitch,
                p->beta, p->c, (int)p->ldc);
}

ambiError_t ambiRunProduct(const ambiProduct *product, const ambiGemmPlan *plan, ambiStream_t stream) {
    (void)plan;
    return ambiEnqueue("ambiGemm", stream, multiply, product, sizeof *product, NULL);
}
