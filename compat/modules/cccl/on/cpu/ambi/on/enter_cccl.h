/* Until leave_cccl.h, a HIP file has nvcc's macros and 32-lane warps, as CCCL expects. The program's own code must
 * see neither, or it would take its branches for CUDA. The pairs may nest. */
#pragma GCC system_header

#pragma push_macro("AMBI_WITHIN_CCCL")
#pragma push_macro("__CUDACC__")
#pragma push_macro("__NVCC__")
#pragma push_macro("__CUDACC_VER_MAJOR__")
#pragma push_macro("__CUDACC_VER_MINOR__")
#pragma push_macro("__CUDACC_VER_BUILD__")
#pragma push_macro("__CUDACC_EXTENDED_LAMBDA__")
#pragma push_macro("__CUDA_ARCH_LIST__")
#pragma push_macro("__CUDA_ARCH__")
#pragma push_macro("AMBI_WARP_NAME")
#pragma push_macro("CUDART_VERSION")
#pragma push_macro("__any")
#pragma push_macro("__all")

#include <ambi/on/cuda_in_hip.h>

#define AMBI_WITHIN_CCCL
#undef CUDART_VERSION
#define CUDART_VERSION 12000 /* the oldest that CCCL takes */
#include <ambi/dialect/nvcc_macros.h>
#undef AMBI_WARP_NAME
#define AMBI_WARP_NAME(name) ambi_cuda_warps::ambi_##name

/* libcu++ has classes of these names. */
#undef __any
#undef __all
