/* hipBLAS in terms of the back end's BLAS. */
#pragma once
#pragma GCC system_header

#include <hip/hip_complex.h>

#include <ambi/dialect/blas.h>
#include <ambi/dialect/generated/blas_hip.h>

typedef long long hipblasStride;
typedef uint16_t hipblasHalf;
typedef hipFloatComplex hipblasComplex;
typedef hipDoubleComplex hipblasDoubleComplex;

#define hipblasStatusToString(status) ambiNameBlasStatus(status, 0)
