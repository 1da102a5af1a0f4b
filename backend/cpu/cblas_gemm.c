/* The variants of AMBI_GEMM=cblas: the system's BLAS, called in the stream's order. */
#include <cblas.h>

#include "runtime/enqueue.h"
#include "scheduler/fault.h"
#include "variant.h"

static void multiply(void *data, ambiPlace place) {
    (void)place;
    const ambiProduct *p = data;
    const enum CBLAS_TRANSPOSE transA = p->a.contiguousK ? CblasNoTrans : CblasTrans,
                               transB = p->b.contiguousK ? CblasTrans : CblasNoTrans;
    const int m = (int)p->a.lines, n = (int)p->b.lines, k = (int)p->k, lda = (int)p->a.pitch, ldb = (int)p->b.pitch,
              ldc = (int)p->c.rowStride;
    for (int64_t batch = 0; batch < p->batches && !ambiHasFaulted(); batch++) {
        const int64_t bytes = batch * ambiBytesOf(p->input);
        const void *a = (const char *)p->a.values + bytes * p->a.batchStride,
                   *b = (const char *)p->b.values + bytes * p->b.batchStride;
        void *c = (char *)p->c.values + bytes * p->c.batchStride;
        if (p->input == ambiF64)
            cblas_dgemm(CblasRowMajor, transA, transB, m, n, k, p->c.alpha, a, lda, b, ldb, p->c.beta, c, ldc);
        else
            cblas_sgemm(CblasRowMajor, transA, transB, m, n, k, (float)p->c.alpha, a, lda, b, ldb, (float)p->c.beta, c,
                        ldc);
    }
}

static ambiError_t enqueue(const ambiVariant *variant, const ambiProduct *product, ambiStream_t stream) {
    (void)variant;
    return ambiEnqueue("ambiGemm", stream,
                       (ambiWork){ambiGraphNodeTypeKernel, multiply, product, .bytes = sizeof *product}, NULL);
}

/* The tile and the speed only make the planner prefer it. */
#define AMBI_GEMM_CBLAS_VARIANT(name, type)                                                                            \
    ambiVariant ambiGemm_##name = {{#name, "cblas", "the system's CBLAS library, called in the stream's order", 0,     \
                                    128, 128, 8, 1, type, ambiPrecisionDefault},                                       \
                                   .reads = ambiReadsInts,                                                             \
                                   .speed = {.blocksPerUnit = 1, .fmasPerCycle = 1e6f},                                \
                                   .launch = enqueue}

AMBI_GEMM_CBLAS_VARIANT(cblas_f32, ambiF32);
AMBI_GEMM_CBLAS_VARIANT(cblas_f64, ambiF64);
