/* hipCUB's names for CUB. Each other header of hipCUB's leads here. */
#pragma once
#pragma GCC system_header

#include <hip/hip_runtime.h>
#include <hipcub/hipcub_version.hpp>

#include <ambi/on/enter_cccl.h>

#include <cub/cub.cuh>

#include <ambi/dialect/cccl/removed_iterators.h>
#include <ambi/on/leave_cccl.h>

#define HIPCUB_HOST __host__
#define HIPCUB_DEVICE __device__
#define HIPCUB_HOST_DEVICE __host__ __device__
#define HIPCUB_FORCEINLINE __forceinline__
#define HIPCUB_SHARED_MEMORY __shared__
#define HIPCUB_RUNTIME_FUNCTION __host__
#define HIPCUB_WARP_SIZE_32 32u
#define HIPCUB_WARP_SIZE_64 64u
#define HIPCUB_WARP_THREADS (::ambi::warpLanes)
#define HIPCUB_DEVICE_WARP_THREADS HIPCUB_WARP_THREADS
#define HIPCUB_HOST_WARP_THREADS HIPCUB_WARP_THREADS
#define HipcubDebug CubDebug

namespace hipcub {
using namespace cub;

#if CUB_MAJOR_VERSION >= 3
__device__ inline unsigned LaneId() { return __lane_id(); }
#endif
} // namespace hipcub

#include <ambi/on/hipcub.h>
