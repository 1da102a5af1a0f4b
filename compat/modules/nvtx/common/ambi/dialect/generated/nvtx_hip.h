/* Written by ci/generate from compat/modules/nvtx/module.def; edit that. */
#pragma once

#define roctxRangePush ambiRangePush
#define roctxRangePushA ambiRangePush
#define roctxRangePop ambiRangePop
#define roctxMark ambiMark
#define roctxMarkA ambiMark
#define roctxRangeStart ambiRangeStart
#define roctxRangeStartA ambiRangeStart
#define roctxRangeStop ambiRangeEnd
