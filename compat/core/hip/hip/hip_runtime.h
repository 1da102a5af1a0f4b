/* HIP's runtime, and in a kernel file the device side. */
#pragma once
#pragma GCC system_header

#if defined(AMBI_DIALECT_KERNELS) && defined(AMBI_DIALECT_HIP)
#include <ambi/dialect/hip_device.h> /* first, while the vector types are plain */
#endif

#include <hip/hip_runtime_api.h>

#if defined(AMBI_DIALECT_KERNELS) && defined(AMBI_DIALECT_HIP)
#include <ambi/dialect/generated/joined_hip_device.h>
#endif
