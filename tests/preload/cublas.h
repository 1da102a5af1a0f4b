/* The calls of cuBLAS and cuBLASLt that these tests make, with enumerations as int. */
#pragma once

#include <stddef.h>

#include "gemm_forms.h"

#define DECLARE_GEMM(name, FORM, Size, ...) Status name(FORM(AS_PARAMETER, Size));
GEMM_FORMS(DECLARE_GEMM)

Status cublasCreate_v2(void **handle);
Status cublasDestroy_v2(void *handle);
Status cublasSetStream_v2(void *handle, void *value);
Status cublasSetWorkspace_v2(void *handle, void *memory, size_t bytes);
Status cublasSetMathMode(void *handle, int value);
Status cublasSetPointerMode_v2(void *handle, int value);
Status cublasSetSmCountTarget(void *handle, int value);

Status cublasLtMatmulDescCreate(void **made, int compute, int scaleType);
Status cublasLtMatmulDescSetAttribute(void *descriptor, int name, const void *value, size_t bytes);
Status cublasLtMatmulDescDestroy(void *descriptor);
Status cublasLtMatrixLayoutCreate(void **made, int type, uint64_t rows, uint64_t columns, int64_t pitch);
Status cublasLtMatrixLayoutSetAttribute(void *descriptor, int name, const void *value, size_t bytes);
Status cublasLtMatrixLayoutDestroy(void *descriptor);
Status cublasLtMatmul(void *handle, void *matmul, const void *alpha, const void *a, void *layoutA, const void *b,
                      void *layoutB, const void *beta, void *c, void *layoutC, void *d, void *layoutD,
                      const void *algorithm, void *workspace, size_t workspaceBytes, void *stream);

/* Values that the preload has no name for. */
enum {
    TYPE_16F = 2,
    OPERATION_T = 1,
    POINTER_MODE_DEVICE = 1,
    COMPUTE_32F_FAST_TF32 = 77,
    STATUS_INVALID_VALUE = 7,
    LAYOUT_PLANE_OFFSET = 7,
    MATMUL_SCALE_TYPE = 1,
    MATMUL_SM_COUNT_TARGET = 15,
    MATMUL_A_SCALE_POINTER = 17,
    EPILOGUE_RELU_AUX = 130,
};
