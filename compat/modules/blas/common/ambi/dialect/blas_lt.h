/* What stands behind cuBLASLt's and hipBLASLt's names where the back end has another vendor: descriptors of a product,
 * which ambiGemm then carries out. An attribute has the type that the vendors document for it. */
#pragma once

#include <stdint.h>

#include <ambi/dialect/blas.h>

AMBI_BEGIN_C

typedef struct ambiBlasLtContext *ambiBlasLtHandle_t;
typedef struct ambiLtLayout *ambiBlasLtMatrixLayout_t;
typedef struct ambiLtMatmul *ambiBlasLtMatmulDesc_t;
typedef struct ambiLtPreference *ambiBlasLtMatmulPreference_t;

typedef enum { AMBI_BLASLT_ORDER_COL, AMBI_BLASLT_ORDER_ROW } ambiBlasLtOrder_t;
typedef enum { AMBI_BLASLT_POINTER_MODE_HOST, AMBI_BLASLT_POINTER_MODE_DEVICE } ambiBlasLtPointerMode_t;

/* Programs combine these with `|`, so they have the vendors' values. */
typedef enum {
    AMBI_BLASLT_EPILOGUE_DEFAULT = 1,
    AMBI_BLASLT_EPILOGUE_RELU = 2,
    AMBI_BLASLT_EPILOGUE_BIAS = 4,
    AMBI_BLASLT_EPILOGUE_RELU_BIAS = 6,
    AMBI_BLASLT_EPILOGUE_GELU = 32,
    AMBI_BLASLT_EPILOGUE_GELU_BIAS = 36,
    AMBI_BLASLT_EPILOGUE_RELU_AUX = 130,
    AMBI_BLASLT_EPILOGUE_RELU_AUX_BIAS = 134,
    AMBI_BLASLT_EPILOGUE_DRELU = 136,
    AMBI_BLASLT_EPILOGUE_DRELU_BGRAD = 152,
    AMBI_BLASLT_EPILOGUE_GELU_AUX = 160,
    AMBI_BLASLT_EPILOGUE_GELU_AUX_BIAS = 164,
    AMBI_BLASLT_EPILOGUE_DGELU = 192,
    AMBI_BLASLT_EPILOGUE_DGELU_BGRAD = 208,
    AMBI_BLASLT_EPILOGUE_BGRADA = 256,
    AMBI_BLASLT_EPILOGUE_BGRADB = 512,
} ambiBlasLtEpilogue_t;

typedef enum {
    AMBI_BLASLT_MATRIX_LAYOUT_TYPE,
    AMBI_BLASLT_MATRIX_LAYOUT_ORDER,
    AMBI_BLASLT_MATRIX_LAYOUT_ROWS,
    AMBI_BLASLT_MATRIX_LAYOUT_COLS,
    AMBI_BLASLT_MATRIX_LAYOUT_LD,
    AMBI_BLASLT_MATRIX_LAYOUT_BATCH_COUNT,
    AMBI_BLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET,
} ambiBlasLtMatrixLayoutAttribute_t;

typedef enum {
    AMBI_BLASLT_MATMUL_DESC_COMPUTE_TYPE,
    AMBI_BLASLT_MATMUL_DESC_SCALE_TYPE,
    AMBI_BLASLT_MATMUL_DESC_POINTER_MODE,
    AMBI_BLASLT_MATMUL_DESC_TRANSA,
    AMBI_BLASLT_MATMUL_DESC_TRANSB,
    AMBI_BLASLT_MATMUL_DESC_EPILOGUE,
    AMBI_BLASLT_MATMUL_DESC_BIAS_POINTER,
    AMBI_BLASLT_MATMUL_DESC_BIAS_BATCH_STRIDE,
    AMBI_BLASLT_MATMUL_DESC_BIAS_DATA_TYPE,
    AMBI_BLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER,
    AMBI_BLASLT_MATMUL_DESC_EPILOGUE_AUX_LD,
    AMBI_BLASLT_MATMUL_DESC_EPILOGUE_AUX_BATCH_STRIDE,
    AMBI_BLASLT_MATMUL_DESC_EPILOGUE_AUX_DATA_TYPE,
} ambiBlasLtMatmulDescAttributes_t;

/* ambiGemm takes any alignment, so those preferences are met whatever they say. */
typedef enum {
    AMBI_BLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES,
    AMBI_BLASLT_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES,
    AMBI_BLASLT_MATMUL_PREF_MIN_ALIGNMENT_B_BYTES,
    AMBI_BLASLT_MATMUL_PREF_MIN_ALIGNMENT_C_BYTES,
    AMBI_BLASLT_MATMUL_PREF_MIN_ALIGNMENT_D_BYTES,
} ambiBlasLtMatmulPreferenceAttributes_t;

/* There is one algorithm, which is to let the planner choose at each call. */
typedef struct {
    uint64_t data[8];
} ambiBlasLtMatmulAlgo_t;

typedef struct {
    ambiBlasLtMatmulAlgo_t algo;
    size_t workspaceSize;
    ambiBlasStatus_t state;
    float wavesCount;
    int reserved[4];
} ambiBlasLtMatmulHeuristicResult_t;

ambiBlasStatus_t ambiBlasLtCreate(ambiBlasLtHandle_t *handle);
ambiBlasStatus_t ambiBlasLtDestroy(ambiBlasLtHandle_t handle);

ambiBlasStatus_t ambiBlasLtMatrixLayoutCreate(ambiBlasLtMatrixLayout_t *layout, ambiLibraryType type, uint64_t rows,
                                              uint64_t columns, int64_t pitch);
ambiBlasStatus_t ambiBlasLtMatmulDescCreate(ambiBlasLtMatmulDesc_t *matmul, ambiBlasComputeType_t compute,
                                            ambiLibraryType scaleType);
/* hipBLASLt's: ReLU's auxiliary matrix holds values, where cuBLASLt's is a mask of bits. */
ambiBlasStatus_t ambiCreateHipLtMatmul(ambiBlasLtMatmulDesc_t *matmul, ambiBlasComputeType_t compute,
                                       ambiLibraryType scaleType);
ambiBlasStatus_t ambiBlasLtMatmulPreferenceCreate(ambiBlasLtMatmulPreference_t *preference);

#define AMBI_LT_DESCRIPTOR(Name, Attribute)                                                                            \
    ambiBlasStatus_t ambiBlasLt##Name##Destroy(ambiBlasLt##Name##_t descriptor);                                       \
    ambiBlasStatus_t ambiBlasLt##Name##SetAttribute(ambiBlasLt##Name##_t descriptor, Attribute attribute,              \
                                                    const void *value, size_t bytes);                                  \
    ambiBlasStatus_t ambiBlasLt##Name##GetAttribute(ambiBlasLt##Name##_t descriptor, Attribute attribute, void *value, \
                                                    size_t bytes, size_t *written);
AMBI_LT_DESCRIPTOR(MatrixLayout, ambiBlasLtMatrixLayoutAttribute_t)
AMBI_LT_DESCRIPTOR(MatmulDesc, ambiBlasLtMatmulDescAttributes_t)
AMBI_LT_DESCRIPTOR(MatmulPreference, ambiBlasLtMatmulPreferenceAttributes_t)
#undef AMBI_LT_DESCRIPTOR

ambiBlasStatus_t ambiBlasLtMatmulAlgoGetHeuristic(ambiBlasLtHandle_t handle, ambiBlasLtMatmulDesc_t matmul,
                                                  ambiBlasLtMatrixLayout_t layoutA, ambiBlasLtMatrixLayout_t layoutB,
                                                  ambiBlasLtMatrixLayout_t layoutC, ambiBlasLtMatrixLayout_t layoutD,
                                                  ambiBlasLtMatmulPreference_t preference, int wanted,
                                                  ambiBlasLtMatmulHeuristicResult_t *results, int *found);

ambiBlasStatus_t ambiBlasLtMatmul(ambiBlasLtHandle_t handle, ambiBlasLtMatmulDesc_t matmul, const void *alpha,
                                  const void *a, ambiBlasLtMatrixLayout_t layoutA, const void *b,
                                  ambiBlasLtMatrixLayout_t layoutB, const void *beta, const void *c,
                                  ambiBlasLtMatrixLayout_t layoutC, void *d, ambiBlasLtMatrixLayout_t layoutD,
                                  const ambiBlasLtMatmulAlgo_t *algorithm, void *workspace, size_t workspaceBytes,
                                  ambiStream_t stream);

AMBI_END_C
