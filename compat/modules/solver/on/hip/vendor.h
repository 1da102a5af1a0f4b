/* hipSOLVER's copy of cuSOLVER's interface, for ../../vendor.c. */
#pragma once

#include <hipsolver/hipsolver.h>

#define VENDOR(name) hipsolverDn##name
#define TYPE(name) hipsolver##name
#define CONSTANT(name) HIPSOLVER_##name
#define BLAS_TYPE(name) hipblas##name
#define BLAS_CONSTANT(name) HIPBLAS_##name
typedef hipsolverSyevjInfo_t SyevjInfo;
typedef hipsolverGesvdjInfo_t GesvdjInfo;
