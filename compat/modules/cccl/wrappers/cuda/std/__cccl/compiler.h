/* Every header of CCCL's starts with this one, which tells it what compiler it has. */
#pragma once
#pragma GCC system_header

#if defined(AMBI_DIALECT_HIP) && !defined(AMBI_WITHIN_CCCL)
#error "ambi: HIP source has CCCL only as on AMD. Include the public headers of hipcub/ or thrust/."
#endif

#include_next <cuda/std/__cccl/compiler.h>

/* CCCL's marks for profilers need more of NVTX than ambi has. */
#ifndef CCCL_DISABLE_NVTX
#define CCCL_DISABLE_NVTX
#endif

/* Unrolling keeps a GPU's arrays in registers. For the CPU it only slows the compiler, which gcc never gets over: CCCL
 * asks it for 65,534 copies. */
#if defined(AMBI_REWRITING) || !defined(__clang__)
#undef _CCCL_PRAGMA_UNROLL
#undef _CCCL_PRAGMA_UNROLL_FULL
#define _CCCL_PRAGMA_UNROLL(count)
#define _CCCL_PRAGMA_UNROLL_FULL()
#endif

/* nvcc hides a device lambda's type from the host, and CCCL asks whether it has one. Here every lambda is plain. */
#define __nv_is_extended_device_lambda_closure_type(...) false
#define __nv_is_extended_host_device_lambda_closure_type(...) false
#define __nv_is_extended_device_lambda_with_preserved_return_type(...) false
