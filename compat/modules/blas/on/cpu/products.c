/* gemm on the CPU. CBLAS multiplies its own four types; any other is widened to double and back. */
#include <cblas.h>

#include <ambi/cores.h>

#include "blocks.h"
#include "products.h"
#include "tasks.h"

typedef struct {
    ambiBlasProduct batch;
    ambiScalar alpha, beta;
    ambiLibraryType scalar;
} Task;

/* One product of a batch, or one block of that. */
typedef struct {
    ambiLibraryType type;
    ambiBlasOperation_t transA, transB;
    int m, n, k;
    const void *alpha, *beta;
    Strided a, b, c;
} Gemm;

static void callCblas(const Gemm *g) {
#define CALL(routine, alpha, beta)                                                                                     \
    routine(CblasColMajor, CblasNoTrans + g->transA, CblasNoTrans + g->transB, g->m, g->n, g->k, alpha, g->a.start,    \
            g->a.pitch, g->b.start, g->b.pitch, beta, (void *)g->c.start, g->c.pitch)
    switch (g->type) {
    case AMBI_R_32F: CALL(cblas_sgemm, *(const float *)g->alpha, *(const float *)g->beta); break;
    case AMBI_R_64F: CALL(cblas_dgemm, *(const double *)g->alpha, *(const double *)g->beta); break;
    case AMBI_C_32F: CALL(cblas_cgemm, g->alpha, g->beta); break;
    default: CALL(cblas_zgemm, g->alpha, g->beta);
    }
#undef CALL
}

static void multiplyBlock(const Gemm *g, Range m, Range n, Range k) {
    Gemm block = *g;
    block.m = m.count;
    block.n = n.count;
    block.k = k.count;
    block.a = g->transA ? blockOfMatrix(g->a, g->type, k, m) : blockOfMatrix(g->a, g->type, m, k);
    block.b = g->transB ? blockOfMatrix(g->b, g->type, n, k) : blockOfMatrix(g->b, g->type, k, n);
    block.c = blockOfMatrix(g->c, g->type, m, n);
    if (k.first > 0) block.beta = ambiOneOf(g->type);
    callCblas(&block);
}

static void multiplyInBlocks(const Gemm *g) {
    const int mostM = mostAtPitch(g->transA ? g->a.pitch : 1);
    const int mostN = least(mostAtPitch(g->transB ? 1 : g->b.pitch), mostAtPitch(g->c.pitch));
    const int mostK = least(mostAtPitch(g->transA ? 1 : g->a.pitch), mostAtPitch(g->transB ? g->b.pitch : 1));
    EACH_RANGE (n, g->n, mostN)
        EACH_RANGE (m, g->m, mostM)
            EACH_RANGE (k, g->k, mostK) multiplyBlock(g, m, n, k);
}

/* A packed copy, or NULL without memory. */
static double *widenMatrix(Strided matrix, ambiLibraryType type, int rows, int columns) {
    double *wide = calloc((size_t)rows * (size_t)columns + 1, sizeof *wide);
    for (size_t j = 0; wide && j < (size_t)columns; j++)
        for (size_t i = 0; i < (size_t)rows; i++)
            wide[j * (size_t)rows + i] = ambiLoadComponent(matrix.start, j * (size_t)matrix.pitch + i, type);
    return wide;
}

static void narrowMatrix(const double *wide, Strided matrix, ambiLibraryType type, int rows, int columns) {
    for (size_t j = 0; j < (size_t)columns; j++)
        for (size_t i = 0; i < (size_t)rows; i++)
            ambiStoreComponent((void *)matrix.start, j * (size_t)matrix.pitch + i, type, wide[j * (size_t)rows + i]);
}

static void multiplyWidened(const Gemm *g, ambiLibraryType output, ambiLibraryType scalar) {
    const double alpha = ambiLoadComponent(g->alpha, 0, scalar), beta = ambiLoadComponent(g->beta, 0, scalar);
    const int rowsOfA = g->transA ? g->k : g->m, rowsOfB = g->transB ? g->n : g->k;
    double *a = widenMatrix(g->a, g->type, rowsOfA, g->transA ? g->m : g->k);
    double *b = widenMatrix(g->b, g->type, rowsOfB, g->transB ? g->k : g->n);
    double *c = widenMatrix(g->c, output, g->m, g->n);
    if (a && b && c) {
        Gemm wide = *g;
        wide.type = AMBI_R_64F;
        wide.alpha = &alpha;
        wide.beta = &beta;
        wide.a = (Strided){a, rowsOfA};
        wide.b = (Strided){b, rowsOfB};
        wide.c = (Strided){c, g->m};
        multiplyInBlocks(&wide);
        narrowMatrix(c, g->c, output, g->m, g->n);
    } else {
        ambiFailOnCores(ambiErrorMemoryAllocation, "gemm: no memory to widen the matrices");
    }
    free(a);
    free(b);
    free(c);
}

static const void *matrixAt(const ambiBlasProduct *p, const void *base, int index, long long stride,
                            ambiLibraryType type) {
    if (!base) return NULL; /* an operand that is not read */
    if (p->listed) return ((const void *const *)base)[index];
    return (const char *)base + index * stride * (long long)bytesOf(type);
}

static void runTask(const void *data, size_t item, void *scratch) {
    (void)item, (void)scratch;
    const Task *task = data;
    const ambiBlasProduct *p = &task->batch;
    Gemm gemm = {.type = p->input,
                 .transA = p->transA,
                 .transB = p->transB,
                 .m = p->m,
                 .n = p->n,
                 .alpha = ambiScalarAt(&task->alpha),
                 .beta = ambiScalarAt(&task->beta)};
    gemm.k = isZero(gemm.alpha, task->scalar) ? 0 : p->k; /* OpenBLAS's small kernels would read A and B */
    const bool isCblasType = p->input == AMBI_R_32F || p->input == AMBI_R_64F || isComplex(p->input);
    for (int i = 0; i < p->batches; i++) {
        gemm.a = (Strided){matrixAt(p, p->a, i, p->strideA, p->input), p->lda};
        gemm.b = (Strided){matrixAt(p, p->b, i, p->strideB, p->input), p->ldb};
        gemm.c = (Strided){matrixAt(p, p->c, i, p->strideC, p->output), p->ldc};
        if (isCblasType) multiplyInBlocks(&gemm);
        else multiplyWidened(&gemm, p->output, task->scalar);
    }
}

static void listFootprints(const void *data, ambiFootprintVisitor *visit) {
    const Task *task = data;
    const ambiBlasProduct *p = &task->batch;
    ambiVisitScalar(visit, &task->alpha, task->scalar);
    ambiVisitScalar(visit, &task->beta, task->scalar);
    const int k = isZero(ambiScalarAt(&task->alpha), task->scalar) ? 0 : p->k;
    const bool readsC = !isZero(ambiScalarAt(&task->beta), task->scalar);
    const struct {
        const void *base;
        long long stride;
        int rows, columns, pitch;
        ambiLibraryType type;
        ambiFootprintUse use;
    } operands[] =
        {
            {p->a, p->strideA, p->transA ? k : p->m, p->transA ? p->m : k, p->lda, p->input, ambiFootprintRead},
            {p->b, p->strideB, p->transB ? p->n : k, p->transB ? k : p->n, p->ldb, p->input, ambiFootprintRead},
            {p->c, p->strideC, p->m, p->n, p->ldc, p->output, readsC ? ambiFootprintUpdated : ambiFootprintWritten},
        },
      *o = operands;
    for (; o < operands + sizeof operands / sizeof *operands; o++) {
        if (p->listed) visitArray(visit, ambiFootprintRead, o->base, p->batches, sizeof(void *));
        for (int i = 0; i < p->batches; i++) {
            const void *start = matrixAt(p, o->base, i, o->stride, o->type);
            visitBlock(visit, o->use, (Block){start, o->rows, o->columns, o->pitch, bytesOf(o->type)});
        }
    }
}

ambiBlasStatus_t ambiBackendBlasMultiply(ambiBlasHandle_t handle, const ambiBlasProduct *product) {
    const ambiLibraryType scalar = ambiScalarTypeOf(product->compute, product->input);
    if (!ambiIsProductOfTypes(product->input, product->output, scalar)) return AMBI_BLAS_STATUS_NOT_SUPPORTED;
    const Task task = {.batch = *product,
                       .alpha = ambiKeepScalar(handle, product->alpha, scalar),
                       .beta = ambiKeepScalar(handle, product->beta, scalar),
                       .scalar = scalar};
    return ambiEnqueueBlas(handle, (ambiCoreWork){.name = "gemm",
                                                  .run = runTask,
                                                  .arguments = &task,
                                                  .argumentBytes = sizeof task,
                                                  .listFootprints = listFootprints});
}
