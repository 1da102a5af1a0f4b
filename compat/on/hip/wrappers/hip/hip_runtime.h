/* HIP's own runtime, with ambi's intrinsics and warp functions, which mean the same in every version, and with
 * early HIP. */
#pragma GCC system_header

#ifdef AMBI_ENTERING_HIP
#include_next <hip/hip_runtime.h>
#elif !defined(AMBI_WRAPS_HIP_RUNTIME)
#define AMBI_WRAPS_HIP_RUNTIME

#include <hip/hip_runtime_api.h>
#include <hip/library_types.h>

#ifdef AMBI_DIALECT_KERNELS
#include <ambi/dialect/device.h>

#include <ambi/dialect/early_hip.h>
#endif
#endif
