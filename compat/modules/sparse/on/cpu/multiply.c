/* A sparse product on the CPU. Each item makes one column of C: it walks over the entries of A, and sums in FP64. */
#include <complex.h>
#include <string.h>

#include "elements.h"
#include "footprints.h"
#include "products.h"

typedef struct {
    Product product;
    bool hasScalarsOnDevice; /* which are read in the stream's order; the host's are these two */
    double complex alpha, beta;
} Task;

static double complex alphaOf(const Task *task) {
    return task->hasScalarsOnDevice ? loadElement(task->product.alpha, 0, task->product.compute) : task->alpha;
}

static double complex betaOf(const Task *task) {
    return task->hasScalarsOnDevice ? loadElement(task->product.beta, 0, task->product.compute) : task->beta;
}

static size_t bytesOfIndex(ambiSparseIndexType_t type) {
    return type == AMBI_SPARSE_INDEX_64I ? sizeof(int64_t) : sizeof(int32_t);
}

/* Counted from 0. One below the base wraps round, and so is out of range. */
static uint64_t indexAt(const void *indices, ambiSparseIndexType_t type, ambiSparseIndexBase_t base, uint64_t at) {
    const int64_t index =
        type == AMBI_SPARSE_INDEX_64I ? ((const int64_t *)indices)[at] : ((const int32_t *)indices)[at];
    return (uint64_t)index - base;
}

static size_t offsetIn(const Dense *matrix, uint64_t row, uint64_t column) {
    const uint64_t pitch = (uint64_t)matrix->pitch;
    return matrix->order == AMBI_SPARSE_ORDER_COL ? column * pitch + row : row * pitch + column;
}

static double complex conjugatedBy(ambiSparseOperation_t operation, double complex value) {
    return operation == AMBI_SPARSE_OPERATION_CONJUGATE_TRANSPOSE ? conj(value) : value;
}

/* Adds an entry's term to the sums of C's column j. Returns false if the entry lies outside A. */
static bool addEntry(const Product *p, uint64_t entry, uint64_t row, size_t j, double complex *sums) {
    const Compressed *a = &p->a;
    if (entry >= (uint64_t)a->entries || row >= (uint64_t)a->rows) return false;
    const uint64_t column = indexAt(a->columnIndices, a->columnType, a->base, entry);
    if (column >= (uint64_t)a->columns) return false;
    const uint64_t i = p->opA ? column : row, k = p->opA ? row : column;
    const double complex left = loadElement(a->values, entry, a->type);
    const double complex right =
        loadElement(p->b.values, p->opB ? offsetIn(&p->b, j, k) : offsetIn(&p->b, k, j), p->b.type);
    sums[i] +=
        isComplex(p->compute) ? conjugatedBy(p->opA, left) * conjugatedBy(p->opB, right) : creal(left) * creal(right);
    return true;
}

static bool sumColumn(const Product *p, size_t j, double complex *sums) {
    const Compressed *a = &p->a;
    if (a->format == AMBI_SPARSE_FORMAT_COO) {
        for (uint64_t entry = 0; entry < (uint64_t)a->entries; entry++)
            if (!addEntry(p, entry, indexAt(a->rowArray, a->rowType, a->base, entry), j, sums)) return false;
        return true;
    }
    for (uint64_t row = 0; row < (uint64_t)a->rows && a->entries; row++) {
        const uint64_t end = indexAt(a->rowArray, a->rowType, a->base, row + 1);
        for (uint64_t entry = indexAt(a->rowArray, a->rowType, a->base, row); entry != end; entry++)
            if (!addEntry(p, entry, row, j, sums)) return false;
    }
    return true;
}

static void runItem(const void *arguments, size_t j, void *scratch) {
    const Task *task = arguments;
    const Product *p = &task->product;
    const double complex alpha = alphaOf(task), beta = betaOf(task);
    double complex *sums = memset(scratch, 0, (size_t)p->c.rows * sizeof *sums);
    if (!sumColumn(p, j, sums)) {
        ambiFailOnCores(ambiErrorIllegalAddress, "a sparse matrix has an index or a row offset that is out of range");
        return;
    }
    for (uint64_t i = 0; i < (uint64_t)p->c.rows; i++) {
        const size_t at = offsetIn(&p->c, i, j);
        const double complex kept = beta == 0 ? 0 : beta * loadElement(p->c.values, at, p->c.type);
        storeElement(p->c.values, at, p->c.type, alpha * sums[i] + kept);
    }
}

static void visitDense(ambiFootprintVisitor *visit, ambiFootprintUse use, const Dense *m) {
    const bool byColumns = m->order == AMBI_SPARSE_ORDER_COL;
    visitBlock(visit, use,
               (Block){m->values, byColumns ? m->rows : m->columns, byColumns ? m->columns : m->rows, m->pitch,
                       bytesOf(m->type)});
}

static void listFootprints(const void *arguments, ambiFootprintVisitor *visit) {
    const Task *task = arguments;
    const Product *p = &task->product;
    const Compressed *a = &p->a;
    if (task->hasScalarsOnDevice) {
        visitArray(visit, ambiFootprintRead, p->alpha, 1, bytesOf(p->compute));
        visitArray(visit, ambiFootprintRead, p->beta, 1, bytesOf(p->compute));
    }
    const int64_t rowArrayLength = a->format == AMBI_SPARSE_FORMAT_CSR ? a->rows + 1 : a->entries;
    visitArray(visit, ambiFootprintRead, a->rowArray, rowArrayLength, bytesOfIndex(a->rowType));
    visitArray(visit, ambiFootprintRead, a->columnIndices, a->entries, bytesOfIndex(a->columnType));
    visitArray(visit, ambiFootprintRead, a->values, a->entries, bytesOf(a->type));
    visitDense(visit, ambiFootprintRead, &p->b);
    visitDense(visit, betaOf(task) == 0 ? ambiFootprintWritten : ambiFootprintUpdated, &p->c);
}

ambiSparseStatus_t ambiBackendSparseMultiply(ambiSparseHandle_t handle, const Product *product) {
    if (product->stage == SIZE_BUFFER) *(size_t *)product->buffer = 0;
    if (product->stage != MULTIPLY || !product->c.rows || !product->c.columns) return AMBI_SPARSE_STATUS_SUCCESS;
    Task task = {.product = *product, .hasScalarsOnDevice = handle->pointerMode == AMBI_SPARSE_POINTER_MODE_DEVICE};
    if (!task.hasScalarsOnDevice) {
        task.alpha = loadElement(product->alpha, 0, product->compute);
        task.beta = loadElement(product->beta, 0, product->compute);
    }
    ambiCoreWork work = {.name = product->isSpmv ? "SpMV" : "SpMM",
                         .run = runItem,
                         .arguments = &task,
                         .argumentBytes = sizeof task,
                         .items = (size_t)product->c.columns,
                         .listFootprints = listFootprints};
    if (__builtin_mul_overflow(product->c.rows, sizeof(double complex), &work.scratchBytes))
        return AMBI_SPARSE_STATUS_INSUFFICIENT_RESOURCES;
    if (ambiRunOnCores(&work, handle->stream) != ambiSuccess) return AMBI_SPARSE_STATUS_EXECUTION_FAILED;
    return AMBI_SPARSE_STATUS_SUCCESS;
}

/* The loops keep no state. */
ambiSparseStatus_t ambiBackendSparseOpen(ambiSparseHandle_t handle) { return ambiBackendSparseClose(handle); }
ambiSparseStatus_t ambiBackendSparseDescribe(Compressed *matrix) { return ambiBackendSparseForget(matrix); }

ambiSparseStatus_t ambiBackendSparseClose(ambiSparseHandle_t handle) {
    (void)handle;
    return AMBI_SPARSE_STATUS_SUCCESS;
}

ambiSparseStatus_t ambiBackendSparseForget(const Compressed *matrix) {
    (void)matrix;
    return AMBI_SPARSE_STATUS_SUCCESS;
}
