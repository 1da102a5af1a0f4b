/* What HIP source's host side needs from the CUDA back end. */
#pragma once

#define AMBI_BACKEND_TYPE(ours, vendors) vendors
#ifdef __cplusplus
#define AMBI_BACKEND_TAG(keyword, vendors)
#define AMBI_DECLARE_VALUE(name, ours) static constexpr auto name = ours;
#else /* HIP names its types without the keyword */
#define AMBI_BACKEND_TAG(keyword, vendors) typedef keyword vendors vendors;
#define AMBI_DECLARE_VALUE(name, ours) enum { name = ours };
#endif
#define AMBI_DECLARE_TYPE(name, ours) typedef ours name;

/* Not by CUDA's macro, which a program may define as HIP's. */
#undef ambiStreamPerThread
#define ambiStreamPerThread ((struct CUstream_st *)2)

#ifdef AMBI_POSES_AS_AMD
#define __HIP_PLATFORM_AMD__ 1
#define __HIP_PLATFORM_HCC__ 1
#else
#define __HIP_PLATFORM_NVIDIA__ 1
#define __HIP_PLATFORM_NVCC__ 1
#endif

#define AMBI_HALF_HEADER <ambi/half.h>
#define AMBI_BFLOAT16_RAW __nv_bfloat16_raw
#define AMBI_BFLOAT162_RAW __nv_bfloat162_raw
