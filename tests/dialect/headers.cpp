/* Every dialect header that has code of its own, for clang-tidy, which cannot read <<<>>>. */
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cublas_v2.h>
#include <cuda.h>
#include <cuda_fp8.h>
#include <cuda_pipeline.h>
#include <curand_kernel.h>
#include <mma.h>
#include <nvtx3/nvToolsExtCudaRt.h>

#include <hip/hip_bfloat16.h>
#include <hip/hip_runtime_api.h>

#include <ambi/dialect/amdgcn.h>
#include <ambi/dialect/lane_moves.h>
#include <ambi/dialect/scoped_atomics.h>
