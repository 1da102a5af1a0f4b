#pragma once
#pragma GCC system_header

#include <cuda_runtime.h>

#include <ambi/dialect/half.h>

using __nv_half = __half;
using __nv_half2 = __half2;
