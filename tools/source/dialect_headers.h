/* Regular expressions for the headers by which a file shows its dialect. */
#pragma once

#define HIP_HEADERS "(hip/\\w+|hip_runtime(_api)?|(hipblas/)?hipblas|(\\S+/)?roctx)\\.h"
#define CUDA_HEADERS                                                                                                   \
    "(cuda|cuda_\\w+|cublas\\w*|cuComplex|cooperative_groups|mma|(vector|builtin|driver)_types|vector_functions|"      \
    "device_(launch_parameters|functions)|math_constants|(nvtx3/)?nvToolsExt\\w*)\\.h"
#define AMBI_HEADERS "(\\S*/)?ambi/(ambi|kernel|launch|wave|collective|half|tile)\\.h"
