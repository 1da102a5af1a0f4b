/* Written by ci/generate from the module.def files under compat/; edit that. */
#pragma once

/* Regular expressions for the headers by which a file shows its dialect. */

#define CUDA_HEADERS \
    "builtin_types[.]h" \
    "|channel_descriptor[.]h" \
    "|cooperative_groups[.]h" \
    "|cooperative_groups/memcpy_async[.]h" \
    "|cooperative_groups/reduce[.]h" \
    "|cooperative_groups/scan[.]h" \
    "|cuComplex[.]h" \
    "|cublas[A-Za-z0-9_]*[.]h" \
    "|cublas[.]h" \
    "|cublasLt[.]h" \
    "|cublas_v2[.]h" \
    "|cuda[.]h" \
    "|cuda_[A-Za-z0-9_]*[.]h" \
    "|cuda_bf16[.]h" \
    "|cuda_fp16[.]h" \
    "|cuda_fp8[.]h" \
    "|cuda_pipeline[.]h" \
    "|cuda_pipeline_primitives[.]h" \
    "|cuda_profiler_api[.]h" \
    "|cuda_runtime[.]h" \
    "|cuda_runtime_api[.]h" \
    "|cuda_surface_types[.]h" \
    "|cuda_texture_types[.]h" \
    "|cufft[.]h" \
    "|cufftXt[.]h" \
    "|curand[.]h" \
    "|curand_kernel[.]h" \
    "|curand_lognormal[.]h" \
    "|curand_normal[.]h" \
    "|curand_philox4x32_x[.]h" \
    "|curand_uniform[.]h" \
    "|cusolverDn[.]h" \
    "|cusolver_common[.]h" \
    "|cusparse[.]h" \
    "|cusparse_v2[.]h" \
    "|device_atomic_functions[.]h" \
    "|device_functions[.]h" \
    "|device_launch_parameters[.]h" \
    "|device_types[.]h" \
    "|driver_functions[.]h" \
    "|driver_types[.]h" \
    "|host_defines[.]h" \
    "|library_types[.]h" \
    "|math_constants[.]h" \
    "|math_functions[.]h" \
    "|mma[.]h" \
    "|nccl[.]h" \
    "|nvToolsExt[A-Za-z0-9_]*[.]h" \
    "|nvToolsExt[.]h" \
    "|nvml[.]h" \
    "|nvrtc[.]h" \
    "|nvtx3/nvToolsExt[A-Za-z0-9_]*[.]h" \
    "|nvtx3/nvToolsExt[.]h" \
    "|nvtx3/nvToolsExtCudaRt[.]h" \
    "|surface_indirect_functions[.]h" \
    "|surface_types[.]h" \
    "|texture_fetch_functions[.]h" \
    "|texture_indirect_functions[.]h" \
    "|texture_types[.]h" \
    "|vector_functions[.]h" \
    "|vector_types[.]h"

#define HIP_HEADERS \
    "hip/[A-Za-z0-9_]*[.]h" \
    "|hip/channel_descriptor[.]h" \
    "|hip/device_functions[.]h" \
    "|hip/driver_types[.]h" \
    "|hip/hip_bf16[.]h" \
    "|hip/hip_bfloat16[.]h" \
    "|hip/hip_common[.]h" \
    "|hip/hip_complex[.]h" \
    "|hip/hip_cooperative_groups[.]h" \
    "|hip/hip_ext[.]h" \
    "|hip/hip_fp16[.]h" \
    "|hip/hip_fp8[.]h" \
    "|hip/hip_math_constants[.]h" \
    "|hip/hip_profile[.]h" \
    "|hip/hip_runtime[.]h" \
    "|hip/hip_runtime_api[.]h" \
    "|hip/hip_vector_types[.]h" \
    "|hip/hip_version[.]h" \
    "|hip/hiprtc[.]h" \
    "|hip/library_types[.]h" \
    "|hip/math_functions[.]h" \
    "|hip/surface_types[.]h" \
    "|hip/texture_types[.]h" \
    "|hip_runtime[.]h" \
    "|hip_runtime_api[.]h" \
    "|hipblas[.]h" \
    "|hipblas/hipblas[.]h" \
    "|hipblaslt/hipblaslt[.]h" \
    "|hipcub/([^ ]+/)?[A-Za-z0-9_]*[.]hpp" \
    "|hipfft[.]h" \
    "|hipfft/hipfft[.]h" \
    "|hipfft/hipfftXt[.]h" \
    "|hiprand[.]h" \
    "|hiprand/hiprand[.]h" \
    "|hiprand/hiprand_kernel[.]h" \
    "|hiprand_kernel[.]h" \
    "|hipsolver[.]h" \
    "|hipsolver/hipsolver[.]h" \
    "|hipsparse[.]h" \
    "|hipsparse/hipsparse[.]h" \
    "|rccl[.]h" \
    "|rccl/rccl[.]h" \
    "|rocprofiler-sdk-roctx/roctx[.]h" \
    "|roctracer/roctx[.]h" \
    "|roctx[.]h"

#define AMBI_HEADERS \
    "([^ ]+/)?ambi/ambi[.]h" \
    "|([^ ]+/)?ambi/collective[.]h" \
    "|([^ ]+/)?ambi/half[.]h" \
    "|([^ ]+/)?ambi/kernel[.]h" \
    "|([^ ]+/)?ambi/launch[.]h" \
    "|([^ ]+/)?ambi/tile[.]h" \
    "|([^ ]+/)?ambi/wave[.]h"
