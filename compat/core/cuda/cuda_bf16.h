#pragma once

#include <cuda_fp16.h>

using __nv_bfloat16 = ambiBfloat16;
using __nv_bfloat162 = ambiBfloat162;
using __nv_bfloat16_raw = ambiBfloat16::Raw;
using __nv_bfloat162_raw = ambiBfloat162::Raw;
using nv_bfloat16 = ambiBfloat16;
using nv_bfloat162 = ambiBfloat162;
