/* CUDA's names for the 8-bit types, which have OCP's formats. */
#pragma once
#pragma GCC system_header

#include <cuda_bf16.h>

#include <ambi/dialect/fp8.h>

AMBI_FP8_NAMES(__nv)

#include <ambi/dialect/generated/fp8_cuda.h>
