/* hipBLASLt in terms of ambiGemm. */
#pragma once
#pragma GCC system_header

#include <hip/hip_runtime.h>
#include <hipblas/hipblas.h>

#include <ambi/dialect/blas_lt.h>

#undef hipblasLtMatmulDescCreate
#define hipblasLtMatmulDescCreate ambiCreateHipLtMatmul
