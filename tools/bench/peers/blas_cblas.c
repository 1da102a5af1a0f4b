#include <cblas.h>

#include "peers.h"

const char *const blasName = "CBLAS";

static void multiply(void *context) {
    const GemmCall *call = context;
    const ambiGemmDesc *desc = &call->desc;
    const enum CBLAS_TRANSPOSE first = desc->transA ? CblasTrans : CblasNoTrans,
                               second = desc->transB ? CblasTrans : CblasNoTrans;
    const int m = (int)desc->m, n = (int)desc->n, k = (int)desc->k;
    const int lda = (int)desc->lda, ldb = (int)desc->ldb, ldc = (int)desc->ldc;
    for (int64_t i = 0; i < desc->batchCount; i++) {
        const int64_t a = i * desc->strideA, b = i * desc->strideB, c = i * desc->strideC;
        if (desc->input == ambiF32)
            cblas_sgemm(CblasRowMajor, first, second, m, n, k, (float)desc->alpha, (const float *)call->a + a, lda,
                        (const float *)call->b + b, ldb, (float)desc->beta, (float *)call->c + c, ldc);
        else
            cblas_dgemm(CblasRowMajor, first, second, m, n, k, desc->alpha, (const double *)call->a + a, lda,
                        (const double *)call->b + b, ldb, desc->beta, (double *)call->c + c, ldc);
    }
}

bool blasGemm(const GemmCall *call) {
    if (call->desc.bias || (call->desc.input != ambiF32 && call->desc.input != ambiF64)) return false;
    return ambiLaunchHostFunc(call->stream, multiply, (void *)call) == ambiSuccess;
}
