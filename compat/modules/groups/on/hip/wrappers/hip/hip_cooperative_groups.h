/* HIP's own groups from ROCm 6 on, with reductions added before ROCm 7. ROCm 5's are few, so ambi's take their place.
 */
#pragma once
#pragma GCC system_header

#include <hip/hip_runtime.h>

#if HIP_VERSION_MAJOR < 6
#include <ambi/dialect/groups.h>
#else
#include_next <hip/hip_cooperative_groups.h>
#if HIP_VERSION_MAJOR < 7
#include <ambi/dialect/group_algorithms.h>
#endif
#endif
