/* HIP's names for the 8-bit types, in OCP's formats and the FNUZ ones. */
#pragma once
#pragma GCC system_header

#include <hip/hip_bf16.h>

#include <ambi/dialect/fp8.h>

AMBI_FP8_NAMES(__hip)
AMBI_FP8_TYPES(__hip, e4m3_fnuz, Fp8E4M3Fnuz)
AMBI_FP8_TYPES(__hip, e5m2_fnuz, Fp8E5M2Fnuz)

#include <ambi/dialect/generated/fp8_hip.h>
