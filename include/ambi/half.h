/* __half, __half2, ambiBfloat16 and ambiBfloat162 for kernel files, with CUDA's function names. Conversions
 * round to nearest, ties to even, and work on the host too. */
#pragma once

#include <ambi/kernel.h>

#if AMBI_COMPILING_KERNELS
#include <ambi/backend/half.h>
#endif
