/* Written by ci/generate from compat/modules/fp8/module.def; edit that. */
#pragma once

#define __NV_NOSAT ambi::Fp8Overflows
#define __NV_SATFINITE ambi::Fp8Saturates
#define __NV_E4M3 ambi::Fp8E4M3
#define __NV_E5M2 ambi::Fp8E5M2
