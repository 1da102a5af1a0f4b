#pragma once
#pragma GCC system_header

#include <cuda_bf16.h>

#include <ambi/dialect/fp8.h>

AMBI_FP8_NAMES(__nv)

#define __NV_NOSAT ambi::Fp8Overflows
#define __NV_SATFINITE ambi::Fp8Saturates
#define __NV_E4M3 ambi::Fp8E4M3
#define __NV_E5M2 ambi::Fp8E5M2
