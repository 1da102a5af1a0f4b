/* cuSPARSE's products in terms of the back end's. */
#pragma once
#pragma GCC system_header

#include <cuComplex.h>
#ifdef AMBI_DIALECT_KERNELS
#include <cuda_fp16.h>
#endif

#include <ambi/dialect/generated/sparse_cuda.h>
#include <ambi/dialect/sparse.h>

#define CUSPARSE_H_
#define CUSPARSEAPI
#define cusparseGetErrorName(status) ambiNameSparseStatus(status, 1)
#define cusparseGetErrorString cusparseGetErrorName
