/* cuBLAS, for ../../vendor.c. */
#pragma once

#include <cublas_v2.h>

#include <ambi/dialect/blas.h>

#define VENDOR(name) cublas##name
#define CONSTANT(name) CUBLAS_##name
#define DATA(name) CUDA_##name
typedef cudaDataType DataType;

static cublasStatus_t setMathMode(cublasHandle_t handle, ambiBlasMath_t mode) {
    const unsigned exactSums = mode & AMBI_BLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION, kind = mode ^ exactSums;
    const cublasMath_t own = kind == AMBI_BLAS_DEFAULT_MATH    ? CUBLAS_DEFAULT_MATH
                             : kind == AMBI_BLAS_PEDANTIC_MATH ? CUBLAS_PEDANTIC_MATH
                                                               : CUBLAS_TF32_TENSOR_OP_MATH;
    return cublasSetMathMode(handle, own | (exactSums ? CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION : 0));
}

static cublasComputeType_t singlePrecision(ambiBlasComputeType_t compute) {
    switch (compute) {
    case AMBI_BLAS_COMPUTE_32F_PEDANTIC: return CUBLAS_COMPUTE_32F_PEDANTIC;
    case AMBI_BLAS_COMPUTE_32F_FAST_16F: return CUBLAS_COMPUTE_32F_FAST_16F;
    case AMBI_BLAS_COMPUTE_32F_FAST_16BF: return CUBLAS_COMPUTE_32F_FAST_16BF;
    case AMBI_BLAS_COMPUTE_32F_FAST_TF32: return CUBLAS_COMPUTE_32F_FAST_TF32;
    default: return CUBLAS_COMPUTE_32F;
    }
}

static cublasStatus_t setWorkspace(cublasHandle_t handle, void *workspace, size_t bytes) {
    return cublasSetWorkspace(handle, workspace, bytes);
}
