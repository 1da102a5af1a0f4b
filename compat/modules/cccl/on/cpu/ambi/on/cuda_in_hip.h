/* What CCCL uses of CUDA, declared in a HIP file. */
#pragma once
#pragma GCC system_header

/* These share their code with HIP's headers, and must have HIP's warp. */
#include <cooperative_groups.h>
#include <cuda_fp8.h>
#include <cuda_runtime.h>

#include <ambi/dialect/cuda_device.h>

/* A second set of warp functions, for 32 lanes. PTX's instructions use them too. */
#pragma push_macro("AMBI_BEGIN_WARP_SIZED")
#undef AMBI_BEGIN_WARP_SIZED
#define AMBI_WARP_LANES 32

namespace ambi_cuda_warps {
namespace ambi {
using namespace ::ambi;
}
#include <ambi/dialect/warp.h>
} // namespace ambi_cuda_warps

namespace ambi::ptx {
using ambi_cuda_warps::ambi::inWave;
using ambi_cuda_warps::ambi::warpLane;
using ambi_cuda_warps::ambi::warpLanes;
} // namespace ambi::ptx

#undef AMBI_WARP_NAME
#define AMBI_WARP_NAME(name) ambi_cuda_warps::ambi_##name
#include <ambi/dialect/dpx.h>
#include <ambi/dialect/ptx.h>
#include <ambi/dialect/simd.h>

#undef AMBI_WARP_LANES
#pragma pop_macro("AMBI_BEGIN_WARP_SIZED")
