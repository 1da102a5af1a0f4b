/* ROCTx's ranges and marks. */
#pragma once

#include <ambi/dialect/marks.h>

typedef uint64_t roctx_range_id_t;

#define roctxRangePush ambiRangePush
#define roctxRangePushA ambiRangePush
#define roctxRangePop ambiRangePop
#define roctxMark ambiMark
#define roctxMarkA ambiMark
#define roctxRangeStart ambiRangeStart
#define roctxRangeStartA ambiRangeStart
#define roctxRangeStop ambiRangeEnd
