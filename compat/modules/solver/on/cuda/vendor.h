/* cuSOLVER, for ../../vendor.c. */
#pragma once

#include <cusolverDn.h>

#define VENDOR(name) cusolverDn##name
#define TYPE(name) cusolver##name
#define CONSTANT(name) CUSOLVER_##name
#define BLAS_TYPE(name) cublas##name
#define BLAS_CONSTANT(name) CUBLAS_##name
typedef syevjInfo_t SyevjInfo;
typedef gesvdjInfo_t GesvdjInfo;
