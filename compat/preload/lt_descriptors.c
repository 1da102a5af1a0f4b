#include "lt_descriptors.h"

#include <stddef.h>
#include <string.h>

#include "call.h"

enum {
    LAYOUT_ATTRIBUTES = 24, /* cuBLASLt 13.0 numbers them up to 8, */
    MATMUL_ATTRIBUTES = 64, /* and these up to 38 */
    MOST_ATTRIBUTE_BYTES = 64,
};

#define GETTER_PARAMETERS (void *descriptor, int name, void *value, size_t bytes, size_t *written)
DEFINE_REAL(libcublasLt, cublasLtMatrixLayoutGetAttribute, GETTER_PARAMETERS, (descriptor, name, value, bytes, written))
DEFINE_REAL(libcublasLt, cublasLtMatmulDescGetAttribute, GETTER_PARAMETERS, (descriptor, name, value, bytes, written))
DEFINE_REAL(libcublasLt, cublasLtMatrixLayoutCreate,
            (void **made, int type, uint64_t rows, uint64_t columns, int64_t pitch), (made, type, rows, columns, pitch))
DEFINE_REAL(libcublasLt, cublasLtMatmulDescCreate, (void **made, int compute, int scaleType),
            (made, compute, scaleType))
DEFINE_REAL(libcublasLt, cublasLtMatrixLayoutDestroy, (void *descriptor), (descriptor))
DEFINE_REAL(libcublasLt, cublasLtMatmulDescDestroy, (void *descriptor), (descriptor))

typedef struct {
    size_t offset, bytes; /* in the struct; no bytes if it lacks the attribute */
} Field;

typedef struct {
    Status (*get)(Version version, void *descriptor, int name, void *value, size_t bytes, size_t *written);
    int attributes;
    const Field *fields; /* by attribute */
} Kind;

#define FIELD(Struct, member)                                                                                          \
    { offsetof(Struct, member), sizeof(((Struct *)NULL)->member) }

static const Field layoutFields[LAYOUT_ATTRIBUTES] = {
    [ABI_CUBLASLT_MATRIX_LAYOUT_TYPE] = FIELD(LtLayout, type),
    [ABI_CUBLASLT_MATRIX_LAYOUT_ORDER] = FIELD(LtLayout, order),
    [ABI_CUBLASLT_MATRIX_LAYOUT_ROWS] = FIELD(LtLayout, rows),
    [ABI_CUBLASLT_MATRIX_LAYOUT_COLS] = FIELD(LtLayout, columns),
    [ABI_CUBLASLT_MATRIX_LAYOUT_LD] = FIELD(LtLayout, pitch),
    [ABI_CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT] = FIELD(LtLayout, batches),
    [ABI_CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET] = FIELD(LtLayout, stride),
};

static const Field matmulFields[MATMUL_ATTRIBUTES] = {
    [ABI_CUBLASLT_MATMUL_DESC_COMPUTE_TYPE] = FIELD(LtMatmul, compute),
    [ABI_CUBLASLT_MATMUL_DESC_POINTER_MODE] = FIELD(LtMatmul, pointerMode),
    [ABI_CUBLASLT_MATMUL_DESC_TRANSA] = FIELD(LtMatmul, transA),
    [ABI_CUBLASLT_MATMUL_DESC_TRANSB] = FIELD(LtMatmul, transB),
    [ABI_CUBLASLT_MATMUL_DESC_EPILOGUE] = FIELD(LtMatmul, epilogue),
    [ABI_CUBLASLT_MATMUL_DESC_BIAS_POINTER] = FIELD(LtMatmul, bias),
    [ABI_CUBLASLT_MATMUL_DESC_BIAS_BATCH_STRIDE] = FIELD(LtMatmul, biasStride),
    [ABI_CUBLASLT_MATMUL_DESC_BIAS_DATA_TYPE] = FIELD(LtMatmul, biasType),
    [ABI_CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER] = FIELD(LtMatmul, aux),
    [ABI_CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD] = FIELD(LtMatmul, auxPitch),
    [ABI_CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_BATCH_STRIDE] = FIELD(LtMatmul, auxStride),
    [ABI_CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_DATA_TYPE] = FIELD(LtMatmul, auxType),
};

static const Kind layoutKind = {real_cublasLtMatrixLayoutGetAttribute, LAYOUT_ATTRIBUTES, layoutFields};
static const Kind matmulKind = {real_cublasLtMatmulDescGetAttribute, MATMUL_ATTRIBUTES, matmulFields};

static bool readFields(void *fields, const Kind *kind, Version version, void *descriptor) {
    if (!descriptor) return false;
    for (int name = 0; name < kind->attributes; name++) {
        const Field field = kind->fields[name];
        size_t written = 0;
        if (field.bytes && kind->get(version, descriptor, name, (char *)fields + field.offset, field.bytes, &written) !=
                               ABI_CUBLAS_STATUS_SUCCESS)
            return false;
    }
    return true;
}

bool readLayout(LtLayout *layout, Version version, void *descriptor) {
    return readFields(layout, &layoutKind, version, descriptor);
}

bool readMatmul(LtMatmul *matmul, Version version, void *descriptor) {
    return readFields(matmul, &matmulKind, version, descriptor);
}

static bool agreeOnTheRest(const Kind *kind, Version version, void *descriptor, void *fresh) {
    for (int name = 0; name < kind->attributes; name++) {
        size_t bytes = 0, written = 0;
        if (kind->fields[name].bytes) continue;
        if (kind->get(version, fresh, name, NULL, 0, &bytes) != ABI_CUBLAS_STATUS_SUCCESS) continue; /* there is none */
        char value[MOST_ATTRIBUTE_BYTES] = {0}, usual[MOST_ATTRIBUTE_BYTES] = {0};
        if (bytes > sizeof value ||
            kind->get(version, descriptor, name, value, bytes, &written) !=
                kind->get(version, fresh, name, usual, bytes, &written) ||
            memcmp(value, usual, bytes) != 0)
            return false;
    }
    return true;
}

bool layoutHasNothingElse(Version version, void *descriptor, int type) {
    void *fresh = NULL;
    if (real_cublasLtMatrixLayoutCreate(version, &fresh, type, 1, 1, 1) != ABI_CUBLAS_STATUS_SUCCESS) return false;
    const bool agree = agreeOnTheRest(&layoutKind, version, descriptor, fresh);
    real_cublasLtMatrixLayoutDestroy(version, fresh);
    return agree;
}

bool matmulHasNothingElse(Version version, void *descriptor, int type) {
    void *fresh = NULL;
    if (real_cublasLtMatmulDescCreate(version, &fresh, plainComputeType(type), type) != ABI_CUBLAS_STATUS_SUCCESS)
        return false;
    const bool agree = agreeOnTheRest(&matmulKind, version, descriptor, fresh);
    real_cublasLtMatmulDescDestroy(version, fresh);
    return agree;
}
