#include <cblas.h>

#include "peers.h"

const char *const blasName = "CBLAS";

/* It runs on the calling thread, which the stream's events time just as well once the stream is idle. */
bool blasGemm(const ambiGemmDesc *desc, const void *a, const void *b, void *c, ambiStream_t stream) {
    AMBI_CHECK(ambiStreamSynchronize(stream));
    const enum CBLAS_TRANSPOSE first = desc->transA ? CblasTrans : CblasNoTrans,
                               second = desc->transB ? CblasTrans : CblasNoTrans;
    const int m = (int)desc->m, n = (int)desc->n, k = (int)desc->k, lda = (int)desc->lda, ldb = (int)desc->ldb,
              ldc = (int)desc->ldc;
    if (desc->input == ambiF32)
        cblas_sgemm(CblasRowMajor, first, second, m, n, k, (float)desc->alpha, a, lda, b, ldb, (float)desc->beta, c,
                    ldc);
    if (desc->input == ambiF64)
        cblas_dgemm(CblasRowMajor, first, second, m, n, k, desc->alpha, a, lda, b, ldb, desc->beta, c, ldc);
    return desc->input == ambiF32 || desc->input == ambiF64;
}
