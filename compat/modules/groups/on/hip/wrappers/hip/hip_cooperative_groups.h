/* HIP's own groups from ROCm 6 on, with the reductions and scans that they lack. ROCm 5's are few, so ambi's take
 * their place. */
#pragma once
#pragma GCC system_header

#include <hip/hip_runtime.h>

#if HIP_VERSION_MAJOR < 6
#include <ambi/dialect/groups.h>
#else
#include_next <hip/hip_cooperative_groups.h>
#if __has_include(<hip/cooperative_groups/hip_reduce.h>)
#include <hip/cooperative_groups/hip_reduce.h>
#define AMBI_VENDOR_REDUCES_GROUPS
#endif
#if __has_include(<hip/cooperative_groups/hip_scan.h>)
#include <hip/cooperative_groups/hip_scan.h>
#else
#include <ambi/dialect/group_algorithms.h>
#endif
#endif
