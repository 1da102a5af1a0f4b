/* CUB picks its algorithms and tile sizes by architecture, and Hopper's need instructions that only NVIDIA has. So it
 * takes Ampere's, whatever the program sees. This tells its kernels, and util_device.cuh its host code. */
#pragma once
#pragma GCC system_header

#define AMBI_CUB_ARCH 800

#if !defined(CUB_PTX_ARCH) && AMBI_IN_DEVICE_PASS
#define CUB_PTX_ARCH AMBI_CUB_ARCH
#endif

#include_next <cub/util_arch.cuh>
