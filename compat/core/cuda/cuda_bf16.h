/* CUDA's bfloat16, as ambi's type. Its functions come with half's. */
#pragma once

#include <cuda_fp16.h>

/* Macros, so that `struct __nv_bfloat16;` still declares the type. */
#define __nv_bfloat16 ambiBfloat16
#define __nv_bfloat162 ambiBfloat162
using __nv_bfloat16_raw = ambiBfloat16::Raw;
using __nv_bfloat162_raw = ambiBfloat162::Raw;
using nv_bfloat16 = ambiBfloat16;
using nv_bfloat162 = ambiBfloat162;

#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7fff)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16(0x0001)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0x0000)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3f80)
