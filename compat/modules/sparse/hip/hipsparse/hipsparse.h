/* hipSPARSE's products in terms of the back end's. */
#pragma once
#pragma GCC system_header

#include <hip/hip_complex.h>

#include <ambi/dialect/generated/sparse_hip.h>
#include <ambi/dialect/sparse.h>

#define hipsparseGetErrorName(status) ambiNameSparseStatus(status, 0)
#define hipsparseGetErrorString hipsparseGetErrorName
