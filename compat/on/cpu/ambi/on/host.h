/* What the dialects' host side needs from the CPU back end. HIP source sees AMD's platform. */
#pragma once

#define AMBI_BACKEND_TYPE(ours, vendors) ours
#define AMBI_BACKEND_TAG(keyword, vendors)

#ifdef AMBI_DIALECT_HIP
#define __HIP_PLATFORM_AMD__ 1
#define __HIP_PLATFORM_HCC__ 1
#endif

#ifdef AMBI_DIALECT_CUDA
#define AMBI_LANES_PASS_SPINNERS 1
#define AMBI_SHARED_NEEDS_OPT_IN true
#endif

#ifndef AMBI_REWRITING /* a host file may see a kernel's declaration */
#define __host__
#define __device__
#define __global__
#define __constant__
#define __forceinline__ inline __attribute__((always_inline))
#define __align__(bytes) __attribute__((aligned(bytes)))
#endif

#define AMBI_HALF_HEADER <ambi/dialect/half.h>
#define AMBI_BFLOAT16_RAW ambiBfloat16::Raw
#define AMBI_BFLOAT162_RAW ambiBfloat162::Raw
