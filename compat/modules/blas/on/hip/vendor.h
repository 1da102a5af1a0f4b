/* hipBLAS 2 or later, for ../../vendor.c. It refuses NVIDIA's reduced precisions, so it keeps the full one. */
#pragma once

#define HIPBLAS_V2
#include <hipblas/hipblas.h>

#include <ambi/dialect/blas.h>

#define VENDOR(name) hipblas##name
#define CONSTANT(name) HIPBLAS_##name
#define DATA(name) HIP_##name
typedef hipDataType DataType;

static hipblasStatus_t setMathMode(hipblasHandle_t handle, ambiBlasMath_t mode) {
    (void)handle, (void)mode;
    return HIPBLAS_STATUS_SUCCESS;
}

static hipblasComputeType_t singlePrecision(ambiBlasComputeType_t compute) {
    (void)compute;
    return HIPBLAS_COMPUTE_32F;
}

/* Not every hipBLAS can be given one, so it keeps its own. */
static hipblasStatus_t setWorkspace(hipblasHandle_t handle, void *workspace, size_t bytes) {
    (void)handle, (void)workspace, (void)bytes;
    return HIPBLAS_STATUS_SUCCESS;
}
