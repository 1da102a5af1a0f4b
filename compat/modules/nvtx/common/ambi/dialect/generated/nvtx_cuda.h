/* Written by ci/generate from compat/modules/nvtx/module.def; edit that. */
#pragma once

#define nvtxRangePush ambiRangePush
#define nvtxRangePushA ambiRangePush
#define nvtxRangePop ambiRangePop
#define nvtxMark ambiMark
#define nvtxMarkA ambiMark
#define nvtxRangeStart ambiRangeStart
#define nvtxRangeStartA ambiRangeStart
#define nvtxRangeEnd ambiRangeEnd
