#define HIPBLAS_V2
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>
#include <hipblas/hipblas.h>

#define BLAS(name) hipblas##name
#define CONSTANT(name) HIPBLAS_##name
#define DATA(name) HIP_##name
#include "blas.h"

int main() { checkBlas(); }
