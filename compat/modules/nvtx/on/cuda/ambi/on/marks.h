/* Marks go to NVTX, which is all in headers. */
#pragma once

#if __has_include(<nvtx3/nvToolsExt.h>)
#include <nvtx3/nvToolsExt.h>
#define ambiBackendRangePush nvtxRangePushA
#define ambiBackendRangePop nvtxRangePop
#define ambiMark nvtxMarkA
#define ambiRangeStart nvtxRangeStartA
#define ambiRangeEnd nvtxRangeEnd
#else
#include <ambi/dialect/no_profiler.h>
#endif
