/* cuBLAS in terms of the back end's BLAS. */
#pragma once
#pragma GCC system_header

#include <cuComplex.h>
#ifdef AMBI_DIALECT_KERNELS
#include <cuda_bf16.h>
#endif

#include <ambi/dialect/blas.h>
#include <ambi/dialect/generated/blas_cuda.h>

#define CUBLAS_API_H_
#define CUBLAS_V2_H_
#define cublasGetStatusName(status) ambiNameBlasStatus(status, 1)
#define cublasGetStatusString cublasGetStatusName

/* cuBLAS's names of the standard routines are macros for these, which some programs spell out. */
#define AMBI_BLAS_CALL(name, ...) extern __typeof__(ambiBlas##name) cublas##name##_v2 __asm__("ambiBlas" #name);
#include <ambi/dialect/blas.def>
#include <ambi/dialect/blas_matrices.def>
#undef AMBI_BLAS_CALL
