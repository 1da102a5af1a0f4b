/* HIP's cooperative groups: CUDA's own on NVIDIA, and ambi's elsewhere. */
#pragma once
#pragma GCC system_header

#include <hip/hip_runtime.h>

#include <ambi/on/groups.h>
