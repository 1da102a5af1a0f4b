/* The products passed on to cuSPARSE or hipSPARSE. A dense operand gets the library's descriptor for one call. */
#include "vendor.h"

#include "products.h"
#include "vendor_elements.h"

#define SAME(name) ((int)CONSTANT(name) == (int)AMBI_SPARSE_##name)
_Static_assert(SAME(STATUS_INVALID_VALUE) && SAME(STATUS_NOT_SUPPORTED), "statuses pass unchanged");
_Static_assert(SAME(OPERATION_TRANSPOSE) && SAME(OPERATION_CONJUGATE_TRANSPOSE) && SAME(POINTER_MODE_DEVICE) &&
                   SAME(INDEX_BASE_ONE) && SAME(INDEX_32I) && SAME(INDEX_64I) && SAME(ORDER_COL) && SAME(ORDER_ROW),
               "choices pass unchanged");
_Static_assert(SAME(SPMV_COO_ALG1) && SAME(SPMV_COO_ALG2) && SAME(SPMV_CSR_ALG1) && SAME(SPMV_CSR_ALG2) &&
                   SAME(SPMM_COO_ALG1) && SAME(SPMM_COO_ALG2) && SAME(SPMM_COO_ALG3) && SAME(SPMM_COO_ALG4) &&
                   SAME(SPMM_CSR_ALG1) && SAME(SPMM_CSR_ALG2) && SAME(SPMM_CSR_ALG3),
               "algorithms pass unchanged");

#define AS(Type, value) (VENDOR(Type))(value)

ambiSparseStatus_t ambiBackendSparseOpen(ambiSparseHandle_t handle) {
    VENDOR(Handle_t) own = NULL;
    const VENDOR(Status_t) status = VENDOR(Create)(&own);
    handle->vendor = own;
    return (ambiSparseStatus_t)status;
}

ambiSparseStatus_t ambiBackendSparseClose(ambiSparseHandle_t handle) {
    return (ambiSparseStatus_t)VENDOR(Destroy)(handle->vendor);
}

static VENDOR(Status_t) createMatrix(VENDOR(SpMatDescr_t) * own, const Compressed *m) {
    if (m->format == AMBI_SPARSE_FORMAT_CSR)
        return VENDOR(CreateCsr)(own, m->rows, m->columns, m->entries, m->rowArray, m->columnIndices, m->values,
                                 AS(IndexType_t, m->rowType), AS(IndexType_t, m->columnType), AS(IndexBase_t, m->base),
                                 vendorDataType(m->type));
    return VENDOR(CreateCoo)(own, m->rows, m->columns, m->entries, m->rowArray, m->columnIndices, m->values,
                             AS(IndexType_t, m->columnType), AS(IndexBase_t, m->base), vendorDataType(m->type));
}

static VENDOR(Status_t) setPointers(const Compressed *m) {
    if (m->format == AMBI_SPARSE_FORMAT_CSR)
        return VENDOR(CsrSetPointers)(m->vendor, m->rowArray, m->columnIndices, m->values);
    return VENDOR(CooSetPointers)(m->vendor, m->rowArray, m->columnIndices, m->values);
}

ambiSparseStatus_t ambiBackendSparseDescribe(Compressed *matrix) {
    if (matrix->vendor) return (ambiSparseStatus_t)setPointers(matrix);
    VENDOR(SpMatDescr_t) own = NULL;
    const VENDOR(Status_t) status = createMatrix(&own, matrix);
    matrix->vendor = own;
    return (ambiSparseStatus_t)status;
}

ambiSparseStatus_t ambiBackendSparseForget(const Compressed *matrix) {
    return (ambiSparseStatus_t)VENDOR(DestroySpMat)(matrix->vendor);
}

/* CUDA has SpMV_preprocess only from 12.4, and a product is right without it. */
static VENDOR(Status_t) multiplyVector(VENDOR(Handle_t) handle, const Product *p) {
    VENDOR(DnVecDescr_t) x = NULL, y = NULL;
    VENDOR(Status_t) status = VENDOR(CreateDnVec)(&x, p->b.rows, p->b.values, vendorDataType(p->b.type));
    if (!status) status = VENDOR(CreateDnVec)(&y, p->c.rows, p->c.values, vendorDataType(p->c.type));
#define SPMV_ARGUMENTS                                                                                                 \
    handle, AS(Operation_t, p->opA), p->alpha, p->a.vendor, x, p->beta, y, vendorDataType(p->compute),                 \
        AS(SpMVAlg_t, p->algorithm), p->buffer
    if (!status && p->stage == SIZE_BUFFER) status = VENDOR(SpMV_bufferSize)(SPMV_ARGUMENTS);
    if (!status && p->stage == MULTIPLY) status = VENDOR(SpMV)(SPMV_ARGUMENTS);
    if (x) VENDOR(DestroyDnVec)(x);
    if (y) VENDOR(DestroyDnVec)(y);
    return status;
}

static VENDOR(Status_t) createDense(VENDOR(DnMatDescr_t) * own, const Dense *m) {
    return VENDOR(CreateDnMat)(own, m->rows, m->columns, m->pitch, m->values, vendorDataType(m->type),
                               AS(Order_t, m->order));
}

static VENDOR(Status_t) multiplyMatrix(VENDOR(Handle_t) handle, const Product *p) {
    VENDOR(DnMatDescr_t) b = NULL, c = NULL;
    VENDOR(Status_t) status = createDense(&b, &p->b);
    if (!status) status = createDense(&c, &p->c);
#define SPMM_ARGUMENTS                                                                                                 \
    handle, AS(Operation_t, p->opA), AS(Operation_t, p->opB), p->alpha, p->a.vendor, b, p->beta, c,                    \
        vendorDataType(p->compute), AS(SpMMAlg_t, p->algorithm), p->buffer
    if (!status && p->stage == SIZE_BUFFER) status = VENDOR(SpMM_bufferSize)(SPMM_ARGUMENTS);
    if (!status && p->stage == PREPROCESS) status = VENDOR(SpMM_preprocess)(SPMM_ARGUMENTS);
    if (!status && p->stage == MULTIPLY) status = VENDOR(SpMM)(SPMM_ARGUMENTS);
    if (b) VENDOR(DestroyDnMat)(b);
    if (c) VENDOR(DestroyDnMat)(c);
    return status;
}

ambiSparseStatus_t ambiBackendSparseMultiply(ambiSparseHandle_t handle, const Product *product) {
    VENDOR(Status_t) status = VENDOR(SetStream)(handle->vendor, handle->stream);
    if (!status) status = VENDOR(SetPointerMode)(handle->vendor, AS(PointerMode_t, handle->pointerMode));
    if (!status) status = (product->isSpmv ? multiplyVector : multiplyMatrix)(handle->vendor, product);
    return (ambiSparseStatus_t)status;
}
