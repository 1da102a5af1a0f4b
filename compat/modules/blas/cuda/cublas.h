/* cuBLAS's first interface, which has no handles. It takes scalars by value and choices as letters, returns a routine's
 * one result, and keeps the status for cublasGetError. As in CUDA, a file cannot include cublas_v2.h too. */
#pragma once
#pragma GCC system_header

#define CUBLAS_H_

#include <cuComplex.h>

#include <ambi/dialect/blas.h>

typedef ambiBlasStatus_t cublasStatus, cublasStatus_t;

#define CUBLAS_STATUS_SUCCESS AMBI_BLAS_STATUS_SUCCESS
#define CUBLAS_STATUS_NOT_INITIALIZED AMBI_BLAS_STATUS_NOT_INITIALIZED
#define CUBLAS_STATUS_ALLOC_FAILED AMBI_BLAS_STATUS_ALLOC_FAILED
#define CUBLAS_STATUS_INVALID_VALUE AMBI_BLAS_STATUS_INVALID_VALUE
#define CUBLAS_STATUS_ARCH_MISMATCH AMBI_BLAS_STATUS_ARCH_MISMATCH
#define CUBLAS_STATUS_MAPPING_ERROR AMBI_BLAS_STATUS_MAPPING_ERROR
#define CUBLAS_STATUS_EXECUTION_FAILED AMBI_BLAS_STATUS_EXECUTION_FAILED
#define CUBLAS_STATUS_INTERNAL_ERROR AMBI_BLAS_STATUS_INTERNAL_ERROR
#define CUBLAS_STATUS_NOT_SUPPORTED AMBI_BLAS_STATUS_NOT_SUPPORTED

#define cublasSetVector ambiBlasSetVector
#define cublasGetVector ambiBlasGetVector
#define cublasSetMatrix ambiBlasSetMatrix
#define cublasGetMatrix ambiBlasGetMatrix
#define cublasSetVectorAsync ambiBlasSetVectorAsync
#define cublasGetVectorAsync ambiBlasGetVectorAsync
#define cublasSetMatrixAsync ambiBlasSetMatrixAsync
#define cublasGetMatrixAsync ambiBlasGetMatrixAsync

static inline cublasStatus cublasInit(void) {
    return ambiImplicitBlas() ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_NOT_INITIALIZED;
}
static inline cublasStatus cublasShutdown(void) { return ambiCloseImplicitBlas(); }
static inline cublasStatus cublasGetError(void) { return ambiSwapImplicitStatus(CUBLAS_STATUS_SUCCESS); }
static inline cublasStatus cublasSetKernelStream(cudaStream_t stream) {
    return ambiBlasSetStream(ambiImplicitBlas(), stream);
}
static inline cublasStatus cublasAlloc(int count, int elementBytes, void **pointer) {
    if (count <= 0 || elementBytes <= 0) return CUBLAS_STATUS_INVALID_VALUE;
    const size_t bytes = (size_t)count * (size_t)elementBytes;
    return ambiMalloc(pointer, bytes) == ambiSuccess ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_ALLOC_FAILED;
}
static inline cublasStatus cublasFree(void *pointer) {
    return ambiFree(pointer) == ambiSuccess ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_INTERNAL_ERROR;
}

#include <ambi/dialect/blas_legacy.h>
