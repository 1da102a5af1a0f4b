/* CUB's host code learns the architecture from a kernel's attributes, and wants it in __CUDA_ARCH_LIST__. */
#pragma once
#pragma GCC system_header

#include <cub/util_arch.cuh>
#include <cuda_runtime_api.h>

namespace ambi {
inline ambiError_t getAttributesForCub(ambiFuncAttributes *attributes, const void *) {
    *attributes = {};
    attributes->ptxVersion = AMBI_CUB_ARCH / 10;
    return ambiSuccess;
}
} // namespace ambi

#pragma push_macro("__CUDA_ARCH_LIST__")
#pragma push_macro("cudaFuncGetAttributes")
#undef __CUDA_ARCH_LIST__
#undef cudaFuncGetAttributes
#define __CUDA_ARCH_LIST__ AMBI_CUB_ARCH
#define cudaFuncGetAttributes ::ambi::getAttributesForCub

#include_next <cub/util_device.cuh>

#pragma pop_macro("cudaFuncGetAttributes")
#pragma pop_macro("__CUDA_ARCH_LIST__")
