/* HIP's bfloat16, as ambi's type. Its functions come with half's. */
#pragma once

#include <hip/hip_fp16.h>

using __hip_bfloat16 = ambiBfloat16;
using __hip_bfloat162 = ambiBfloat162;
using __hip_bfloat16_raw = AMBI_BFLOAT16_RAW;
using __hip_bfloat162_raw = AMBI_BFLOAT162_RAW;
