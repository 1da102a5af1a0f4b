/* Every dialect header that has code of its own, for clang-tidy, which cannot read <<<>>>. */
#include <cooperative_groups.h>
#include <cublas_v2.h>
#include <cuda_fp8.h>
#include <mma.h>
#include <nvtx3/nvToolsExtCudaRt.h>

#include <hip/hip_bfloat16.h>
#include <hip/hip_runtime_api.h>
