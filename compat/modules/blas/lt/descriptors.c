/* Handles and descriptors: plain memory, whose attributes are found through a table. */
#include "descriptors.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

/* A handle holds nothing, so a cuBLAS handle serves as one too, as NVIDIA's documents allow. */
struct ambiBlasLtContext {
    char unused;
};

typedef struct {
    size_t offset, bytes;
} Field;

#define FIELD(Struct, name)                                                                                            \
    { offsetof(struct Struct, name), sizeof(((struct Struct *)0)->name) }

static const Field fieldsOfMatrixLayout[] = {
    [AMBI_BLASLT_MATRIX_LAYOUT_TYPE] = FIELD(ambiLtLayout, type),
    [AMBI_BLASLT_MATRIX_LAYOUT_ORDER] = FIELD(ambiLtLayout, order),
    [AMBI_BLASLT_MATRIX_LAYOUT_ROWS] = FIELD(ambiLtLayout, rows),
    [AMBI_BLASLT_MATRIX_LAYOUT_COLS] = FIELD(ambiLtLayout, columns),
    [AMBI_BLASLT_MATRIX_LAYOUT_LD] = FIELD(ambiLtLayout, pitch),
    [AMBI_BLASLT_MATRIX_LAYOUT_BATCH_COUNT] = FIELD(ambiLtLayout, batches),
    [AMBI_BLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET] = FIELD(ambiLtLayout, batchStride),
};

static const Field fieldsOfMatmulDesc[] = {
    [AMBI_BLASLT_MATMUL_DESC_COMPUTE_TYPE] = FIELD(ambiLtMatmul, compute),
    [AMBI_BLASLT_MATMUL_DESC_SCALE_TYPE] = FIELD(ambiLtMatmul, scaleType),
    [AMBI_BLASLT_MATMUL_DESC_POINTER_MODE] = FIELD(ambiLtMatmul, pointerMode),
    [AMBI_BLASLT_MATMUL_DESC_TRANSA] = FIELD(ambiLtMatmul, transA),
    [AMBI_BLASLT_MATMUL_DESC_TRANSB] = FIELD(ambiLtMatmul, transB),
    [AMBI_BLASLT_MATMUL_DESC_EPILOGUE] = FIELD(ambiLtMatmul, epilogue),
    [AMBI_BLASLT_MATMUL_DESC_BIAS_POINTER] = FIELD(ambiLtMatmul, bias),
    [AMBI_BLASLT_MATMUL_DESC_BIAS_BATCH_STRIDE] = FIELD(ambiLtMatmul, biasStride),
    [AMBI_BLASLT_MATMUL_DESC_BIAS_DATA_TYPE] = FIELD(ambiLtMatmul, biasType),
    [AMBI_BLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER] = FIELD(ambiLtMatmul, aux),
    [AMBI_BLASLT_MATMUL_DESC_EPILOGUE_AUX_LD] = FIELD(ambiLtMatmul, auxPitch),
    [AMBI_BLASLT_MATMUL_DESC_EPILOGUE_AUX_BATCH_STRIDE] = FIELD(ambiLtMatmul, auxStride),
    [AMBI_BLASLT_MATMUL_DESC_EPILOGUE_AUX_DATA_TYPE] = FIELD(ambiLtMatmul, auxType),
};

static const Field fieldsOfMatmulPreference[] = {
    [AMBI_BLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES] = FIELD(ambiLtPreference, workspaceBytes),
    [AMBI_BLASLT_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES] = FIELD(ambiLtPreference, alignments[0]),
    [AMBI_BLASLT_MATMUL_PREF_MIN_ALIGNMENT_B_BYTES] = FIELD(ambiLtPreference, alignments[1]),
    [AMBI_BLASLT_MATMUL_PREF_MIN_ALIGNMENT_C_BYTES] = FIELD(ambiLtPreference, alignments[2]),
    [AMBI_BLASLT_MATMUL_PREF_MIN_ALIGNMENT_D_BYTES] = FIELD(ambiLtPreference, alignments[3]),
};

static ambiBlasStatus_t create(void *result, const void *contents, size_t bytes) {
    if (!result) return AMBI_BLAS_STATUS_INVALID_VALUE;
    void *created = malloc(bytes);
    if (!created) return AMBI_BLAS_STATUS_ALLOC_FAILED;
    memcpy(created, contents, bytes);
    memcpy(result, &created, sizeof created);
    return AMBI_BLAS_STATUS_SUCCESS;
}

static ambiBlasStatus_t destroy(void *object) {
    free(object);
    return AMBI_BLAS_STATUS_SUCCESS;
}

static ambiBlasStatus_t setField(void *descriptor, const Field *field, const void *value, size_t bytes) {
    if (!descriptor || !field || !value || bytes != field->bytes) return AMBI_BLAS_STATUS_INVALID_VALUE;
    memcpy((char *)descriptor + field->offset, value, bytes);
    return AMBI_BLAS_STATUS_SUCCESS;
}

/* With no room for the value, it gives only the size. */
static ambiBlasStatus_t getField(const void *descriptor, const Field *field, void *value, size_t bytes,
                                 size_t *written) {
    if (!descriptor || !field || (bytes ? !value || bytes != field->bytes : !written))
        return AMBI_BLAS_STATUS_INVALID_VALUE;
    if (bytes) memcpy(value, (const char *)descriptor + field->offset, bytes);
    if (written) *written = field->bytes;
    return AMBI_BLAS_STATUS_SUCCESS;
}

#define FIND(fields, attribute) ((size_t)(attribute) < sizeof(fields) / sizeof *(fields) ? &(fields)[attribute] : NULL)

#define DESCRIPTOR(Name, Attribute)                                                                                    \
    ambiBlasStatus_t ambiBlasLt##Name##Destroy(ambiBlasLt##Name##_t descriptor) { return destroy(descriptor); }        \
    ambiBlasStatus_t ambiBlasLt##Name##SetAttribute(ambiBlasLt##Name##_t descriptor, Attribute attribute,              \
                                                    const void *value, size_t bytes) {                                 \
        return setField(descriptor, FIND(fieldsOf##Name, attribute), value, bytes);                                    \
    }                                                                                                                  \
    ambiBlasStatus_t ambiBlasLt##Name##GetAttribute(ambiBlasLt##Name##_t descriptor, Attribute attribute, void *value, \
                                                    size_t bytes, size_t *written) {                                   \
        return getField(descriptor, FIND(fieldsOf##Name, attribute), value, bytes, written);                           \
    }

DESCRIPTOR(MatrixLayout, ambiBlasLtMatrixLayoutAttribute_t)
DESCRIPTOR(MatmulDesc, ambiBlasLtMatmulDescAttributes_t)
DESCRIPTOR(MatmulPreference, ambiBlasLtMatmulPreferenceAttributes_t)

ambiBlasStatus_t ambiBlasLtCreate(ambiBlasLtHandle_t *handle) {
    const struct ambiBlasLtContext contents = {0};
    return create(handle, &contents, sizeof contents);
}

ambiBlasStatus_t ambiBlasLtDestroy(ambiBlasLtHandle_t handle) {
    return handle ? destroy(handle) : AMBI_BLAS_STATUS_NOT_INITIALIZED;
}

ambiBlasStatus_t ambiBlasLtMatrixLayoutCreate(ambiBlasLtMatrixLayout_t *layout, ambiLibraryType type, uint64_t rows,
                                              uint64_t columns, int64_t pitch) {
    const struct ambiLtLayout contents = {.type = type, .batches = 1, .rows = rows, .columns = columns, .pitch = pitch};
    return create(layout, &contents, sizeof contents);
}

ambiBlasStatus_t ambiBlasLtMatmulDescCreate(ambiBlasLtMatmulDesc_t *matmul, ambiBlasComputeType_t compute,
                                            ambiLibraryType scaleType) {
    const struct ambiLtMatmul contents = {.compute = (int32_t)compute,
                                          .scaleType = (int32_t)scaleType,
                                          .epilogue = AMBI_BLASLT_EPILOGUE_DEFAULT,
                                          .biasType = TYPE_OF_RESULT,
                                          .auxType = TYPE_OF_RESULT,
                                          .isCublasLt = true};
    return create(matmul, &contents, sizeof contents);
}

ambiBlasStatus_t ambiCreateHipLtMatmul(ambiBlasLtMatmulDesc_t *matmul, ambiBlasComputeType_t compute,
                                       ambiLibraryType scaleType) {
    const ambiBlasStatus_t status = ambiBlasLtMatmulDescCreate(matmul, compute, scaleType);
    if (status == AMBI_BLAS_STATUS_SUCCESS) (*matmul)->isCublasLt = false;
    return status;
}

ambiBlasStatus_t ambiBlasLtMatmulPreferenceCreate(ambiBlasLtMatmulPreference_t *preference) {
    enum { DEFAULT_ALIGNMENT = 256 };
    const struct ambiLtPreference contents = {
        .alignments = {DEFAULT_ALIGNMENT, DEFAULT_ALIGNMENT, DEFAULT_ALIGNMENT, DEFAULT_ALIGNMENT}};
    return create(preference, &contents, sizeof contents);
}
