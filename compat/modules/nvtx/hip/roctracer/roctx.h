/* ROCTx's ranges and marks. */
#pragma once

#include <ambi/dialect/marks.h>

typedef uint64_t roctx_range_id_t;

#include <ambi/dialect/generated/nvtx_hip.h>
