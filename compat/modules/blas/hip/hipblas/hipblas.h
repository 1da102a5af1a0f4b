/* hipBLAS in terms of the back end's BLAS. */
#pragma once
#pragma GCC system_header

#include <hip/hip_complex.h>

#include <ambi/dialect/blas.h>
#include <ambi/dialect/generated/hipblas_names.h>

typedef long long hipblasStride;
typedef uint16_t hipblasHalf;
typedef hipFloatComplex hipblasComplex;
typedef hipDoubleComplex hipblasDoubleComplex;

#define hipblasStatusToString(status) ambiBlasNameOf(status, 0)

#define hipblasDatatype_t ambiLibraryType
#define HIPBLAS_R_32F AMBI_R_32F
#define HIPBLAS_R_64F AMBI_R_64F
#define HIPBLAS_R_16F AMBI_R_16F
#define HIPBLAS_R_8I AMBI_R_8I
#define HIPBLAS_C_32F AMBI_C_32F
#define HIPBLAS_C_64F AMBI_C_64F
#define HIPBLAS_R_8U AMBI_R_8U
#define HIPBLAS_R_32I AMBI_R_32I
#define HIPBLAS_R_16B AMBI_R_16BF
