/* What the dialects' host side needs from the HIP back end. */
#pragma once

#define AMBI_BACKEND_TYPE(ours, vendors) vendors

#if defined(AMBI_DIALECT_CUDA) && !defined(AMBI_DIALECT_KERNELS)
#undef __HIP_PLATFORM_AMD__
#endif

#define AMBI_HALF_HEADER <ambi/dialect/half.h>
#define AMBI_BFLOAT16_RAW ambiBfloat16::Raw
#define AMBI_BFLOAT162_RAW ambiBfloat162::Raw
