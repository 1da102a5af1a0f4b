/* Written by ci/generate from compat/modules/fp8/module.def; edit that. */
#pragma once

#define __HIP_NOSAT ambi::Fp8Overflows
#define __HIP_SATFINITE ambi::Fp8Saturates
#define __HIP_E4M3 ambi::Fp8E4M3
#define __HIP_E5M2 ambi::Fp8E5M2
#define __HIP_E4M3_FNUZ ambi::Fp8E4M3Fnuz
#define __HIP_E5M2_FNUZ ambi::Fp8E5M2Fnuz
