/* The stand-in for libcublasLt. Each descriptor is a table of attributes, with cuBLASLt's sizes and defaults. */
#include <stdlib.h>
#include <string.h>

#include "stand_in.h"

enum { ATTRIBUTES = 64 };

typedef struct {
    size_t bytes; /* 0 if there is no such attribute */
    int64_t value;
} Attribute;

typedef struct {
    Attribute attributes[ATTRIBUTES];
} Descriptor;

static Status create(void **made, const Descriptor *defaults) {
    *made = malloc(sizeof *defaults);
    if (!*made) return ABI_CUBLAS_STATUS_NOT_INITIALIZED;
    memcpy(*made, defaults, sizeof *defaults);
    return ABI_CUBLAS_STATUS_SUCCESS;
}

Status cublasLtMatmulDescCreate(void **made, int compute, int scaleType) {
    const Descriptor defaults = {{
        [ABI_CUBLASLT_MATMUL_DESC_COMPUTE_TYPE] = {4, compute},
        [MATMUL_SCALE_TYPE] = {4, scaleType},
        [ABI_CUBLASLT_MATMUL_DESC_POINTER_MODE] = {4, 0},
        [ABI_CUBLASLT_MATMUL_DESC_TRANSA] = {4, 0},
        [ABI_CUBLASLT_MATMUL_DESC_TRANSB] = {4, 0},
        [ABI_CUBLASLT_MATMUL_DESC_EPILOGUE] = {4, ABI_CUBLASLT_EPILOGUE_DEFAULT},
        [ABI_CUBLASLT_MATMUL_DESC_BIAS_POINTER] = {8, 0},
        [ABI_CUBLASLT_MATMUL_DESC_BIAS_BATCH_STRIDE] = {8, 0},
        [ABI_CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER] = {8, 0},
        [ABI_CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD] = {8, 0},
        [ABI_CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_BATCH_STRIDE] = {8, 0},
        [MATMUL_SM_COUNT_TARGET] = {4, 0},
        [MATMUL_A_SCALE_POINTER] = {8, 0},
        [ABI_CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_DATA_TYPE] = {4, -1},
        [ABI_CUBLASLT_MATMUL_DESC_BIAS_DATA_TYPE] = {4, -1},
        [FUTURE_ATTRIBUTE] = {4, -1},
    }};
    return create(made, &defaults);
}

Status cublasLtMatrixLayoutCreate(void **made, int type, uint64_t rows, uint64_t columns, int64_t pitch) {
    const Descriptor defaults = {{
        [ABI_CUBLASLT_MATRIX_LAYOUT_TYPE] = {4, type},
        [ABI_CUBLASLT_MATRIX_LAYOUT_ORDER] = {4, ABI_CUBLASLT_ORDER_COL},
        [ABI_CUBLASLT_MATRIX_LAYOUT_ROWS] = {8, (int64_t)rows},
        [ABI_CUBLASLT_MATRIX_LAYOUT_COLS] = {8, (int64_t)columns},
        [ABI_CUBLASLT_MATRIX_LAYOUT_LD] = {8, pitch},
        [ABI_CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT] = {4, 1},
        [ABI_CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET] = {8, 0},
        [LAYOUT_PLANE_OFFSET] = {8, 0},
    }};
    return create(made, &defaults);
}

static Attribute *find(void *descriptor, int name) {
    Attribute *attributes = ((Descriptor *)descriptor)->attributes;
    return name >= 0 && name < ATTRIBUTES && attributes[name].bytes ? &attributes[name] : NULL;
}

static Status set(void *descriptor, int name, const void *value, size_t bytes) {
    Attribute *attribute = find(descriptor, name);
    if (!attribute || bytes != attribute->bytes) return STATUS_INVALID_VALUE;
    memcpy(&attribute->value, value, bytes);
    return ABI_CUBLAS_STATUS_SUCCESS;
}

static Status get(void *descriptor, int name, void *value, size_t bytes, size_t *written) {
    const Attribute *attribute = find(descriptor, name);
    if (!attribute || (bytes && bytes != attribute->bytes)) return STATUS_INVALID_VALUE;
    if (bytes) memcpy(value, &attribute->value, bytes);
    *written = attribute->bytes;
    return ABI_CUBLAS_STATUS_SUCCESS;
}

#define DESCRIPTOR_CALLS(kind)                                                                                         \
    Status cublasLt##kind##SetAttribute(void *descriptor, int name, const void *value, size_t bytes) {                 \
        return set(descriptor, name, value, bytes);                                                                    \
    }                                                                                                                  \
    Status cublasLt##kind##GetAttribute(void *descriptor, int name, void *value, size_t bytes, size_t *written) {      \
        return get(descriptor, name, value, bytes, written);                                                           \
    }                                                                                                                  \
    Status cublasLt##kind##Destroy(void *descriptor) {                                                                 \
        free(descriptor);                                                                                              \
        return ABI_CUBLAS_STATUS_SUCCESS;                                                                              \
    }
DESCRIPTOR_CALLS(MatmulDesc)
DESCRIPTOR_CALLS(MatrixLayout)

Status cublasLtMatmul(void *handle, void *matmul, const void *alpha, const void *a, void *layoutA, const void *b,
                      void *layoutB, const void *beta, void *c, void *layoutC, void *d, void *layoutD,
                      const void *algorithm, void *workspace, size_t workspaceBytes, void *stream) {
    (void)matmul, (void)layoutA, (void)layoutB, (void)c, (void)layoutC, (void)layoutD, (void)algorithm, (void)workspace;
    standIn()->ltWorkspaceBytes = workspaceBytes;
    standIn()->ltStream = stream;
    standIn()->matmuls++;
    standIn()->arguments = (GemmArguments){.handle = handle, .alpha = alpha, .beta = beta, .a = a, .b = b, .c = d};
    return standIn()->status;
}
