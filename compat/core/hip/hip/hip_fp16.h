/* HIP's half: CUDA's own on NVIDIA, and ambi's elsewhere. */
#pragma once
#pragma GCC system_header

#include <hip/hip_runtime.h>

#include <ambi/dialect/enter_vendor.h>

#include AMBI_HALF_HEADER

#include <ambi/dialect/leave_vendor.h>
