/* For HIP source that stops with an #error unless the platform is AMD's. Such source takes CUDA's version for a sign
 * that it is being built as CUDA, and may define __CUDA_ARCH__ itself. So the headers that read those come first. */
#pragma once

#include <hip/hip_runtime.h>

#if defined(__cplusplus) && __cplusplus >= 201703L
#include <hip/hip_bf16.h>
#include <hip/hip_fp8.h>
#endif

#undef CUDART_VERSION

/* CCCL brings in CUDA's 8-bit types, whose names such source may give to HIP's. */
#define __nv_fp8_e4m3 ambiOwn__nv_fp8_e4m3
#define __nv_fp8_e5m2 ambiOwn__nv_fp8_e5m2
#define __nv_fp8x2_e4m3 ambiOwn__nv_fp8x2_e4m3
#define __nv_fp8x2_e5m2 ambiOwn__nv_fp8x2_e5m2
#define __nv_fp8x4_e4m3 ambiOwn__nv_fp8x4_e4m3
#define __nv_fp8x4_e5m2 ambiOwn__nv_fp8x4_e5m2
