/* cuBLASLt in terms of ambiGemm. */
#pragma once
#pragma GCC system_header

#include <cublas_v2.h>

#include <ambi/dialect/blas_lt.h>

#define cublasLtGetStatusName cublasGetStatusName
#define cublasLtGetStatusString cublasGetStatusString
