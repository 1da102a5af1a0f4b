#include <cublas_v2.h>
#include <cuda_fp16.h>

#define BLAS(name) cublas##name
#define CONSTANT(name) CUBLAS_##name
#define DATA(name) CUDA_##name
#include "blas.h"

int main() { checkBlas(); }
