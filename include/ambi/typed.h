/* C++ overloads of the host API that take typed pointers, symbols and kernels without a cast. */
#pragma once

#include <ambi/runtime.h>

#ifdef __cplusplus

template <class T> ambiError_t ambiMalloc(T **pointer, size_t bytes) { return ambiMalloc((void **)pointer, bytes); }
template <class T> ambiError_t ambiMallocHost(T **pointer, size_t bytes) {
    return ambiMallocHost((void **)pointer, bytes);
}
template <class T> ambiError_t ambiHostAlloc(T **pointer, size_t bytes, unsigned flags = ambiHostAllocDefault) {
    return ambiHostAlloc((void **)pointer, bytes, flags);
}
template <class T> ambiError_t ambiHostGetDevicePointer(T **devicePointer, void *host, unsigned flags) {
    return ambiHostGetDevicePointer((void **)devicePointer, host, flags);
}
template <class T> ambiError_t ambiMallocManaged(T **pointer, size_t bytes, unsigned flags = ambiMemAttachGlobal) {
    return ambiMallocManaged((void **)pointer, bytes, flags);
}
template <class T> ambiError_t ambiMallocPitch(T **pointer, size_t *pitch, size_t width, size_t height) {
    return ambiMallocPitch((void **)pointer, pitch, width, height);
}
template <class T> ambiError_t ambiMallocAsync(T **pointer, size_t bytes, ambiStream_t stream) {
    return ambiMallocAsync((void **)pointer, bytes, stream);
}
template <class T> ambiError_t ambiMallocAsync(T **pointer, size_t bytes, ambiMemPool_t pool, ambiStream_t stream) {
    return ambiMallocFromPoolAsync((void **)pointer, bytes, pool, stream);
}
template <class T>
ambiError_t ambiMallocFromPoolAsync(T **pointer, size_t bytes, ambiMemPool_t pool, ambiStream_t stream) {
    return ambiMallocFromPoolAsync((void **)pointer, bytes, pool, stream);
}

namespace ambi {

inline ambiError_t checkSymbolRange(const char *call, size_t symbolBytes, size_t bytes, size_t offset) {
    if (offset <= symbolBytes && bytes <= symbolBytes - offset) return ambiSuccess;
    return ambiFail(ambiErrorInvalidValue, "%s: %zu bytes at offset %zu overrun a symbol of %zu bytes", call, bytes,
                    offset, symbolBytes);
}

} // namespace ambi

/* These take the __device__ or __constant__ variable itself. The reference does not bind to a temporary, so
 * `&variable` never names the wrong object: it goes to the C form, or fails to compile. */
template <class T>
ambiError_t ambiMemcpyToSymbol(T &symbol, const void *from, size_t bytes, size_t offset = 0,
                               ambiMemcpyKind kind = ambiMemcpyHostToDevice) {
    const ambiError_t status = ambi::checkSymbolRange("ambiMemcpyToSymbol", sizeof symbol, bytes, offset);
    return status ? status : ambiMemcpyToSymbol((const void *)&symbol, from, bytes, offset, kind);
}
template <class T>
ambiError_t ambiMemcpyToSymbolAsync(T &symbol, const void *from, size_t bytes, size_t offset = 0,
                                    ambiMemcpyKind kind = ambiMemcpyHostToDevice, ambiStream_t stream = nullptr) {
    const ambiError_t status = ambi::checkSymbolRange("ambiMemcpyToSymbolAsync", sizeof symbol, bytes, offset);
    return status ? status : ambiMemcpyToSymbolAsync((const void *)&symbol, from, bytes, offset, kind, stream);
}
template <class T>
ambiError_t ambiMemcpyFromSymbol(void *to, T &symbol, size_t bytes, size_t offset = 0,
                                 ambiMemcpyKind kind = ambiMemcpyDeviceToHost) {
    const ambiError_t status = ambi::checkSymbolRange("ambiMemcpyFromSymbol", sizeof symbol, bytes, offset);
    return status ? status : ambiMemcpyFromSymbol(to, (const void *)&symbol, bytes, offset, kind);
}
template <class T>
ambiError_t ambiMemcpyFromSymbolAsync(void *to, T &symbol, size_t bytes, size_t offset = 0,
                                      ambiMemcpyKind kind = ambiMemcpyDeviceToHost, ambiStream_t stream = nullptr) {
    const ambiError_t status = ambi::checkSymbolRange("ambiMemcpyFromSymbolAsync", sizeof symbol, bytes, offset);
    return status ? status : ambiMemcpyFromSymbolAsync(to, (const void *)&symbol, bytes, offset, kind, stream);
}
template <class P, class T> ambiError_t ambiGetSymbolAddress(P **pointer, T &symbol) {
    return ambiGetSymbolAddress((void **)pointer, (const void *)&symbol);
}

template <class... P>
ambiError_t ambiLaunchKernel(void (*kernel)(P...), dim3 grid, dim3 block, void **arguments, size_t sharedBytes = 0,
                             ambiStream_t stream = nullptr) {
    return ambiLaunchKernel((const void *)kernel, grid, block, arguments, sharedBytes, stream);
}
template <class... P>
ambiError_t ambiLaunchCooperativeKernel(void (*kernel)(P...), dim3 grid, dim3 block, void **arguments,
                                        size_t sharedBytes = 0, ambiStream_t stream = nullptr) {
    return ambiLaunchCooperativeKernel((const void *)kernel, grid, block, arguments, sharedBytes, stream);
}

template <class... P> ambiError_t ambiFuncGetAttributes(ambiFuncAttributes *attributes, void (*kernel)(P...)) {
    return ambiFuncGetAttributes(attributes, (const void *)kernel);
}
template <class... P> ambiError_t ambiFuncSetAttribute(void (*kernel)(P...), ambiFuncAttribute attribute, int value) {
    return ambiFuncSetAttribute((const void *)kernel, attribute, value);
}
template <class... P> ambiError_t ambiFuncSetCacheConfig(void (*kernel)(P...), ambiFuncCache preference) {
    return ambiFuncSetCacheConfig((const void *)kernel, preference);
}
template <class... P>
ambiError_t ambiOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, void (*kernel)(P...), int blockSize,
                                                          size_t sharedBytes) {
    return ambiOccupancyMaxActiveBlocksPerMultiprocessor(blocks, (const void *)kernel, blockSize, sharedBytes);
}
template <class... P>
ambiError_t ambiOccupancyMaxPotentialBlockSize(int *minGridSize, int *blockSize, void (*kernel)(P...),
                                               size_t sharedBytes = 0, int blockSizeLimit = 0) {
    return ambiOccupancyMaxPotentialBlockSize(minGridSize, blockSize, (const void *)kernel, sharedBytes,
                                              blockSizeLimit);
}

#endif
