/* For CUDA source on CUDA: the names, fields and forms that older programs use and CUDA has removed, and CUDA 13's
 * forms for CUDA 12. */
#pragma once

#define cudaThreadSynchronize cudaDeviceSynchronize
#define cudaThreadExit cudaDeviceReset

#ifdef __cplusplus
extern "C++" {

#if CUDART_VERSION < 12020
#define cudaMemLocationTypeHost ((enum cudaMemLocationType)2)
#endif

#if CUDART_VERSION < 13000
/* Early CUDA 12 takes a const T *, which no function matches. */
template <class... P>
cudaError_t cudaLaunchKernel(void (*kernel)(P...), dim3 grid, dim3 block, void **arguments, size_t sharedBytes = 0,
                             cudaStream_t stream = 0) {
    return ::cudaLaunchKernel((const void *)kernel, grid, block, arguments, sharedBytes, stream);
}

#define AMBI_FORM(name) cuda##name
#include <ambi/dialect/newer_forms.h>
#else
namespace ambi {
inline cudaMemLocation locationOf(int device) {
    return {device == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice,
            device == cudaCpuDeviceId ? 0 : device};
}
} // namespace ambi

inline cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t bytes, int device, cudaStream_t stream = nullptr) {
    return cudaMemPrefetchAsync(pointer, bytes, ambi::locationOf(device), 0, stream);
}
inline cudaError_t cudaMemAdvise(const void *pointer, size_t bytes, cudaMemoryAdvise advice, int device) {
    return cudaMemAdvise(pointer, bytes, advice, ambi::locationOf(device));
}
inline cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from, const cudaGraphNode_t *to,
                                            size_t count) {
    return cudaGraphAddDependencies(graph, from, to, nullptr, count);
}
inline cudaError_t cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t *from, cudaGraphNode_t *to, size_t *count) {
    return cudaGraphGetEdges(graph, from, to, nullptr, count);
}
inline cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream, cudaStreamCaptureStatus *status,
                                            unsigned long long *id, cudaGraph_t *graph, const cudaGraphNode_t **last,
                                            size_t *count) {
    return cudaStreamGetCaptureInfo(stream, status, id, graph, last, nullptr, count);
}

struct ambiCudaDeviceProp : cudaDeviceProp {
    int clockRate, memoryClockRate, computeMode, deviceOverlap, kernelExecTimeoutEnabled, maxTexture1DLinear,
        singleToDoublePrecisionPerfRatio, cooperativeMultiDeviceLaunch;
};

inline cudaError_t cudaGetDeviceProperties(ambiCudaDeviceProp *p, int device) {
    cudaError_t status = cudaGetDeviceProperties(static_cast<cudaDeviceProp *>(p), device);
    const auto fill = [&](int &field, cudaDeviceAttr attribute) {
        if (status == cudaSuccess) status = cudaDeviceGetAttribute(&field, attribute, device);
    };
    if (status != cudaSuccess) return status;
    fill(p->clockRate, cudaDevAttrClockRate);
    fill(p->memoryClockRate, cudaDevAttrMemoryClockRate);
    fill(p->computeMode, cudaDevAttrComputeMode);
    fill(p->deviceOverlap, cudaDevAttrGpuOverlap);
    fill(p->kernelExecTimeoutEnabled, cudaDevAttrKernelExecTimeout);
    fill(p->maxTexture1DLinear, cudaDevAttrMaxTexture1DLinearWidth);
    fill(p->singleToDoublePrecisionPerfRatio, cudaDevAttrSingleToDoublePrecisionPerfRatio);
    p->cooperativeMultiDeviceLaunch = 0;
    return status;
}

#define cudaDeviceProp ambiCudaDeviceProp
#endif

#ifdef __CUDACC__
/* The warp functions without a mask take the lanes that are active. */
#define AMBI_MASKLESS_SHUFFLE(name)                                                                                    \
    template <class T> __device__ __forceinline__ T ambi_##name(T value, int operand, int width = 32) {                \
        return __##name##_sync(__activemask(), value, operand, width);                                                 \
    }
AMBI_MASKLESS_SHUFFLE(shfl)
AMBI_MASKLESS_SHUFFLE(shfl_up)
AMBI_MASKLESS_SHUFFLE(shfl_down)
AMBI_MASKLESS_SHUFFLE(shfl_xor)
#undef AMBI_MASKLESS_SHUFFLE
__device__ __forceinline__ unsigned ambi_ballot(int vote) { return __ballot_sync(__activemask(), vote); }
__device__ __forceinline__ int ambi_any(int vote) { return __any_sync(__activemask(), vote); }
__device__ __forceinline__ int ambi_all(int vote) { return __all_sync(__activemask(), vote); }

#define __shfl ambi_shfl
#define __shfl_up ambi_shfl_up
#define __shfl_down ambi_shfl_down
#define __shfl_xor ambi_shfl_xor
#define __ballot ambi_ballot
#define __any ambi_any
#define __all ambi_all
#endif
}
#endif
