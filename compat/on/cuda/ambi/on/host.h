/* What HIP source's host side needs from the CUDA back end. */
#pragma once

#define AMBI_BACKEND_TYPE(ours, vendors) vendors
#ifdef __cplusplus
#define AMBI_BACKEND_TAG(keyword, vendors)
#else /* HIP names its types without the keyword */
#define AMBI_BACKEND_TAG(keyword, vendors) typedef keyword vendors vendors;
#endif

#define __HIP_PLATFORM_NVIDIA__ 1
#define __HIP_PLATFORM_NVCC__ 1

#define AMBI_HALF_HEADER <ambi/half.h>
#define AMBI_BFLOAT16_RAW __nv_bfloat16_raw
#define AMBI_BFLOAT162_RAW __nv_bfloat162_raw
