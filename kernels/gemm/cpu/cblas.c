/* The variants of AMBI_GEMM=cblas: the system's BLAS, called in the stream's order. */
#include <cblas.h>
#include <limits.h>

#include <ambi/cores.h>

#include "plan/plan.h"

/* One item, since the library spreads a product over the cores itself. */
static void multiply(const void *arguments, size_t item, void *scratch) {
    (void)item;
    (void)scratch;
    const ambiProduct *product = arguments;
    const ambiResult *result = &product->result;
    const enum CBLAS_TRANSPOSE transA = product->a.contiguousK ? CblasNoTrans : CblasTrans;
    const enum CBLAS_TRANSPOSE transB = product->b.contiguousK ? CblasTrans : CblasNoTrans;
    const int m = (int)product->a.rows, n = (int)product->b.rows, k = (int)product->k;
    const int lda = (int)product->a.pitch, ldb = (int)product->b.pitch, ldc = (int)result->d.pitch;
    for (int64_t batch = 0; batch < product->batches; batch++) {
        const int64_t bytes = batch * ambiBytesOf(product->input);
        const void *a = (const char *)product->a.values + bytes * product->a.batchStride;
        const void *b = (const char *)product->b.values + bytes * product->b.batchStride;
        void *c = (char *)result->d.values + bytes * result->d.batchStride;
        if (product->input == ambiF64)
            cblas_dgemm(CblasRowMajor, transA, transB, m, n, k, result->alpha, a, lda, b, ldb, result->beta, c, ldc);
        else
            cblas_sgemm(CblasRowMajor, transA, transB, m, n, k, (float)result->alpha, a, lda, b, ldb,
                        (float)result->beta, c, ldc);
    }
}

static ambiError_t enqueue(const ambiVariant *variant, const ambiProduct *product, ambiStream_t stream) {
    (void)variant;
    const ambiCoreWork work = {
        .name = "ambiGemm", .run = multiply, .arguments = product, .argumentBytes = sizeof *product, .items = 1};
    return ambiRunOnCores(&work, stream);
}

/* Some of OpenBLAS's kernels work out offsets in an int, and crash where those overflow. */
static bool fitsInts(int64_t runs, int64_t pitch) { return (double)runs * (double)pitch < INT_MAX; }

static bool operandFitsInts(const ambiProduct *product, ambiOperand operand) {
    return !operand.indirect && fitsInts(operand.contiguousK ? operand.rows : product->k, operand.pitch);
}

static bool accepts(const ambiVariant *variant, const ambiProduct *product) {
    (void)variant;
    const ambiResult *result = &product->result;
    const bool isPlain =
        !result->bias.values && !result->activation && (result->beta == 0 || result->d.values == result->c.values);
    return isPlain && operandFitsInts(product, product->a) && operandFitsInts(product, product->b) &&
           fitsInts(result->rows, result->d.pitch);
}

/* Whoever chose this family wants the library to take all that it can. */
static double estimate(const ambiProduct *product, const ambiPlan *plan, const ambiCard *card) {
    (void)product;
    (void)plan;
    (void)card;
    return 0;
}

static const ambiVariantKind kind = {.launch = enqueue, .accepts = accepts, .estimate = estimate};

/* The library's own tiles are not known. */
#define CBLAS_VARIANT(variantName, type)                                                                               \
    {                                                                                                                  \
        .about = {.name = #variantName,                                                                                \
                  .family = "cblas",                                                                                   \
                  .summary = "the system's CBLAS library, called in the stream's order",                               \
                  .tileM = 128,                                                                                        \
                  .tileN = 128,                                                                                        \
                  .tileK = 8,                                                                                          \
                  .threads = 1,                                                                                        \
                  .input = type},                                                                                      \
        .kind = &kind                                                                                                  \
    }

static const ambiVariant variants[] = {
    CBLAS_VARIANT(cblas_f32, ambiF32),
    CBLAS_VARIANT(cblas_f64, ambiF64),
};
AMBI_VARIANT_TABLE(cblas, variants);
