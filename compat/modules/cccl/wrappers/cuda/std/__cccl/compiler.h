/* Every header of CCCL's starts with this one, which tells it what compiler it has. */
#pragma once
#pragma GCC system_header

#include_next <cuda/std/__cccl/compiler.h>

/* CCCL's marks for profilers need more of NVTX than ambi has. */
#ifndef CCCL_DISABLE_NVTX
#define CCCL_DISABLE_NVTX
#endif

/* gcc would unroll each such loop of the host's pass 65,534 times, and has no pragma for "fully". */
#ifndef __clang__
#undef _CCCL_PRAGMA_UNROLL
#undef _CCCL_PRAGMA_UNROLL_FULL
#define _CCCL_PRAGMA_UNROLL(count)
#define _CCCL_PRAGMA_UNROLL_FULL()
#endif

/* nvcc hides a device lambda's type from the host, and CCCL asks whether it has one. Here every lambda is plain. */
#define __nv_is_extended_device_lambda_closure_type(...) false
#define __nv_is_extended_host_device_lambda_closure_type(...) false
#define __nv_is_extended_device_lambda_with_preserved_return_type(...) false
