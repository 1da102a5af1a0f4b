#pragma once
#pragma GCC system_header

#include <hip/hip_bf16.h>

#include <ambi/dialect/fp8.h>

AMBI_FP8_NAMES(__hip)
AMBI_FP8_TYPES(__hip, e4m3_fnuz, Fp8E4M3Fnuz)
AMBI_FP8_TYPES(__hip, e5m2_fnuz, Fp8E5M2Fnuz)

#define __HIP_NOSAT ambi::Fp8Overflows
#define __HIP_SATFINITE ambi::Fp8Saturates
#define __HIP_E4M3 ambi::Fp8E4M3
#define __HIP_E5M2 ambi::Fp8E5M2
#define __HIP_E4M3_FNUZ ambi::Fp8E4M3Fnuz
#define __HIP_E5M2_FNUZ ambi::Fp8E5M2Fnuz
