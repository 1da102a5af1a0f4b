/* CUDA's own 16-bit types. */
#pragma once

#include <cuda_bf16.h>
#include <cuda_fp16.h>

using ambiBfloat16 = __nv_bfloat16;
using ambiBfloat162 = __nv_bfloat162;
