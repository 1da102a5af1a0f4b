/* What hipCUB's names need from the CPU back end, where HIP's warp may be wider than CUB's. */
#pragma once

#if AMBI_CPU_WAVE_SIZE == 64
#include <ambi/dialect/cccl/wide_warps.h>
#endif
