/* Written by ci/generate from api.def; edit that. */
#pragma once

ambiError_t ambiGetLastError(void);
ambiError_t ambiPeekAtLastError(void);
ambiError_t ambiGetDeviceCount(int *count);
static inline ambiError_t ambiGetDevice(int *device) { return ambiRecord(cudaGetDevice(device), "ambiGetDevice"); }
static inline ambiError_t ambiSetDevice(int device) { return ambiRecord(cudaSetDevice(device), "ambiSetDevice"); }
ambiError_t ambiGetDeviceProperties(ambiDeviceProp *properties, int device);
static inline ambiError_t ambiDeviceGetAttribute(int *value, ambiDeviceAttr attribute, int device) { return ambiRecord(cudaDeviceGetAttribute(value, attribute, device), "ambiDeviceGetAttribute"); }
static inline ambiError_t ambiDeviceSynchronize(void) { return ambiRecord(cudaDeviceSynchronize(), "ambiDeviceSynchronize"); }
static inline ambiError_t ambiDeviceReset(void) { return ambiRecord(cudaDeviceReset(), "ambiDeviceReset"); }
static inline ambiError_t ambiDeviceSetLimit(ambiLimit limit, size_t value) { return ambiRecord(cudaDeviceSetLimit(limit, value), "ambiDeviceSetLimit"); }
static inline ambiError_t ambiDeviceGetLimit(size_t *value, ambiLimit limit) { return ambiRecord(cudaDeviceGetLimit(value, limit), "ambiDeviceGetLimit"); }
static inline ambiError_t ambiDeviceCanAccessPeer(int *canAccess, int device, int peer) { return ambiRecord(cudaDeviceCanAccessPeer(canAccess, device, peer), "ambiDeviceCanAccessPeer"); }
static inline ambiError_t ambiDeviceEnablePeerAccess(int peer, unsigned flags) { return ambiRecord(cudaDeviceEnablePeerAccess(peer, flags), "ambiDeviceEnablePeerAccess"); }
static inline ambiError_t ambiDeviceDisablePeerAccess(int peer) { return ambiRecord(cudaDeviceDisablePeerAccess(peer), "ambiDeviceDisablePeerAccess"); }
static inline ambiError_t ambiDriverGetVersion(int *version) { return ambiRecord(cudaDriverGetVersion(version), "ambiDriverGetVersion"); }
static inline ambiError_t ambiRuntimeGetVersion(int *version) { return ambiRecord(cudaRuntimeGetVersion(version), "ambiRuntimeGetVersion"); }
static inline ambiError_t ambiStreamCreate(ambiStream_t *stream) { return ambiRecord(cudaStreamCreate(stream), "ambiStreamCreate"); }
static inline ambiError_t ambiStreamCreateWithFlags(ambiStream_t *stream, unsigned flags) { return ambiRecord(cudaStreamCreateWithFlags(stream, flags), "ambiStreamCreateWithFlags"); }
static inline ambiError_t ambiStreamCreateWithPriority(ambiStream_t *stream, unsigned flags, int priority) { return ambiRecord(cudaStreamCreateWithPriority(stream, flags, priority), "ambiStreamCreateWithPriority"); }
static inline ambiError_t ambiStreamDestroy(ambiStream_t stream) { return ambiRecord(cudaStreamDestroy(stream), "ambiStreamDestroy"); }
static inline ambiError_t ambiStreamGetFlags(ambiStream_t stream, unsigned *flags) { return ambiRecord(cudaStreamGetFlags(stream, flags), "ambiStreamGetFlags"); }
static inline ambiError_t ambiStreamGetPriority(ambiStream_t stream, int *priority) { return ambiRecord(cudaStreamGetPriority(stream, priority), "ambiStreamGetPriority"); }
static inline ambiError_t ambiDeviceGetStreamPriorityRange(int *least, int *greatest) { return ambiRecord(cudaDeviceGetStreamPriorityRange(least, greatest), "ambiDeviceGetStreamPriorityRange"); }
static inline ambiError_t ambiStreamSynchronize(ambiStream_t stream) { return ambiRecord(cudaStreamSynchronize(stream), "ambiStreamSynchronize"); }
static inline ambiError_t ambiStreamQuery(ambiStream_t stream) { return ambiRecord(cudaStreamQuery(stream), "ambiStreamQuery"); }
static inline ambiError_t ambiStreamWaitEvent(ambiStream_t stream, ambiEvent_t event, unsigned flags AMBI_DEFAULT(0)) { return ambiRecord(cudaStreamWaitEvent(stream, event, flags), "ambiStreamWaitEvent"); }
static inline ambiError_t ambiStreamAddCallback(ambiStream_t stream, ambiStreamCallback_t callback, void *data, unsigned flags) { return ambiRecord(cudaStreamAddCallback(stream, callback, data, flags), "ambiStreamAddCallback"); }
static inline ambiError_t ambiLaunchHostFunc(ambiStream_t stream, ambiHostFn_t function, void *data) { return ambiRecord(cudaLaunchHostFunc(stream, function, data), "ambiLaunchHostFunc"); }
static inline ambiError_t ambiEventCreate(ambiEvent_t *event) { return ambiRecord(cudaEventCreate(event), "ambiEventCreate"); }
static inline ambiError_t ambiEventCreateWithFlags(ambiEvent_t *event, unsigned flags) { return ambiRecord(cudaEventCreateWithFlags(event, flags), "ambiEventCreateWithFlags"); }
static inline ambiError_t ambiEventDestroy(ambiEvent_t event) { return ambiRecord(cudaEventDestroy(event), "ambiEventDestroy"); }
static inline ambiError_t ambiEventRecord(ambiEvent_t event, ambiStream_t stream AMBI_DEFAULT(0)) { return ambiRecord(cudaEventRecord(event, stream), "ambiEventRecord"); }
static inline ambiError_t ambiEventQuery(ambiEvent_t event) { return ambiRecord(cudaEventQuery(event), "ambiEventQuery"); }
static inline ambiError_t ambiEventSynchronize(ambiEvent_t event) { return ambiRecord(cudaEventSynchronize(event), "ambiEventSynchronize"); }
static inline ambiError_t ambiEventElapsedTime(float *milliseconds, ambiEvent_t start, ambiEvent_t stop) { return ambiRecord(cudaEventElapsedTime(milliseconds, start, stop), "ambiEventElapsedTime"); }
static inline ambiError_t ambiMalloc(void **pointer, size_t bytes) { return ambiRecord(cudaMalloc(pointer, bytes), "ambiMalloc"); }
static inline ambiError_t ambiFree(void *pointer) { return ambiRecord(cudaFree(pointer), "ambiFree"); }
static inline ambiError_t ambiMallocHost(void **pointer, size_t bytes) { return ambiRecord(cudaMallocHost(pointer, bytes), "ambiMallocHost"); }
static inline ambiError_t ambiHostAlloc(void **pointer, size_t bytes, unsigned flags) { return ambiRecord(cudaHostAlloc(pointer, bytes, flags), "ambiHostAlloc"); }
static inline ambiError_t ambiFreeHost(void *pointer) { return ambiRecord(cudaFreeHost(pointer), "ambiFreeHost"); }
static inline ambiError_t ambiHostRegister(void *pointer, size_t bytes, unsigned flags) { return ambiRecord(cudaHostRegister(pointer, bytes, flags), "ambiHostRegister"); }
static inline ambiError_t ambiHostUnregister(void *pointer) { return ambiRecord(cudaHostUnregister(pointer), "ambiHostUnregister"); }
static inline ambiError_t ambiHostGetDevicePointer(void **devicePointer, void *hostPointer, unsigned flags) { return ambiRecord(cudaHostGetDevicePointer(devicePointer, hostPointer, flags), "ambiHostGetDevicePointer"); }
static inline ambiError_t ambiMallocManaged(void **pointer, size_t bytes, unsigned flags AMBI_DEFAULT(ambiMemAttachGlobal)) { return ambiRecord(cudaMallocManaged(pointer, bytes, flags), "ambiMallocManaged"); }
ambiError_t ambiMemPrefetchAsync(const void *pointer, size_t bytes, int device, ambiStream_t stream AMBI_DEFAULT(0));
ambiError_t ambiMemAdvise(const void *pointer, size_t bytes, ambiMemoryAdvise advice, int device);
static inline ambiError_t ambiMallocPitch(void **pointer, size_t *pitch, size_t width, size_t height) { return ambiRecord(cudaMallocPitch(pointer, pitch, width, height), "ambiMallocPitch"); }
static inline ambiError_t ambiMalloc3D(ambiPitchedPtr *pitched, ambiExtent extent) { return ambiRecord(cudaMalloc3D(pitched, extent), "ambiMalloc3D"); }
static inline ambiError_t ambiMallocAsync(void **pointer, size_t bytes, ambiStream_t stream) { return ambiRecord(cudaMallocAsync(pointer, bytes, stream), "ambiMallocAsync"); }
static inline ambiError_t ambiFreeAsync(void *pointer, ambiStream_t stream) { return ambiRecord(cudaFreeAsync(pointer, stream), "ambiFreeAsync"); }
static inline ambiError_t ambiMemGetInfo(size_t *freeBytes, size_t *totalBytes) { return ambiRecord(cudaMemGetInfo(freeBytes, totalBytes), "ambiMemGetInfo"); }
ambiError_t ambiPointerGetAttributes(ambiPointerAttributes *attributes, const void *pointer);
static inline ambiError_t ambiMemcpy(void *to, const void *from, size_t bytes, ambiMemcpyKind kind) { return ambiRecord(cudaMemcpy(to, from, bytes, kind), "ambiMemcpy"); }
static inline ambiError_t ambiMemcpyAsync(void *to, const void *from, size_t bytes, ambiMemcpyKind kind, ambiStream_t stream AMBI_DEFAULT(0)) { return ambiRecord(cudaMemcpyAsync(to, from, bytes, kind, stream), "ambiMemcpyAsync"); }
static inline ambiError_t ambiMemcpy2D(void *to, size_t toPitch, const void *from, size_t fromPitch, size_t width, size_t height, ambiMemcpyKind kind) { return ambiRecord(cudaMemcpy2D(to, toPitch, from, fromPitch, width, height, kind), "ambiMemcpy2D"); }
static inline ambiError_t ambiMemcpy2DAsync(void *to, size_t toPitch, const void *from, size_t fromPitch, size_t width, size_t height, ambiMemcpyKind kind, ambiStream_t stream AMBI_DEFAULT(0)) { return ambiRecord(cudaMemcpy2DAsync(to, toPitch, from, fromPitch, width, height, kind, stream), "ambiMemcpy2DAsync"); }
static inline ambiError_t ambiMemcpy3D(const ambiMemcpy3DParms *copy) { return ambiRecord(cudaMemcpy3D(copy), "ambiMemcpy3D"); }
static inline ambiError_t ambiMemcpy3DAsync(const ambiMemcpy3DParms *copy, ambiStream_t stream AMBI_DEFAULT(0)) { return ambiRecord(cudaMemcpy3DAsync(copy, stream), "ambiMemcpy3DAsync"); }
static inline ambiError_t ambiMemcpyPeer(void *to, int toDevice, const void *from, int fromDevice, size_t bytes) { return ambiRecord(cudaMemcpyPeer(to, toDevice, from, fromDevice, bytes), "ambiMemcpyPeer"); }
static inline ambiError_t ambiMemcpyPeerAsync(void *to, int toDevice, const void *from, int fromDevice, size_t bytes, ambiStream_t stream AMBI_DEFAULT(0)) { return ambiRecord(cudaMemcpyPeerAsync(to, toDevice, from, fromDevice, bytes, stream), "ambiMemcpyPeerAsync"); }
static inline ambiError_t ambiMemset(void *to, int value, size_t bytes) { return ambiRecord(cudaMemset(to, value, bytes), "ambiMemset"); }
static inline ambiError_t ambiMemsetAsync(void *to, int value, size_t bytes, ambiStream_t stream AMBI_DEFAULT(0)) { return ambiRecord(cudaMemsetAsync(to, value, bytes, stream), "ambiMemsetAsync"); }
static inline ambiError_t ambiMemset2D(void *to, size_t pitch, int value, size_t width, size_t height) { return ambiRecord(cudaMemset2D(to, pitch, value, width, height), "ambiMemset2D"); }
static inline ambiError_t ambiMemset2DAsync(void *to, size_t pitch, int value, size_t width, size_t height, ambiStream_t stream AMBI_DEFAULT(0)) { return ambiRecord(cudaMemset2DAsync(to, pitch, value, width, height, stream), "ambiMemset2DAsync"); }
static inline ambiError_t ambiMemcpyToSymbol(const void *symbol, const void *from, size_t bytes, size_t offset, ambiMemcpyKind kind) { return ambiRecord(cudaMemcpyToSymbol(symbol, from, bytes, offset, kind), "ambiMemcpyToSymbol"); }
static inline ambiError_t ambiMemcpyToSymbolAsync(const void *symbol, const void *from, size_t bytes, size_t offset, ambiMemcpyKind kind, ambiStream_t stream AMBI_DEFAULT(0)) { return ambiRecord(cudaMemcpyToSymbolAsync(symbol, from, bytes, offset, kind, stream), "ambiMemcpyToSymbolAsync"); }
static inline ambiError_t ambiMemcpyFromSymbol(void *to, const void *symbol, size_t bytes, size_t offset, ambiMemcpyKind kind) { return ambiRecord(cudaMemcpyFromSymbol(to, symbol, bytes, offset, kind), "ambiMemcpyFromSymbol"); }
static inline ambiError_t ambiMemcpyFromSymbolAsync(void *to, const void *symbol, size_t bytes, size_t offset, ambiMemcpyKind kind, ambiStream_t stream AMBI_DEFAULT(0)) { return ambiRecord(cudaMemcpyFromSymbolAsync(to, symbol, bytes, offset, kind, stream), "ambiMemcpyFromSymbolAsync"); }
static inline ambiError_t ambiGetSymbolAddress(void **pointer, const void *symbol) { return ambiRecord(cudaGetSymbolAddress(pointer, symbol), "ambiGetSymbolAddress"); }
ambiError_t ambiFuncGetAttributes(ambiFuncAttributes *attributes, const void *kernel);
static inline ambiError_t ambiFuncSetAttribute(const void *kernel, ambiFuncAttribute attribute, int value) { return ambiRecord(cudaFuncSetAttribute(kernel, attribute, value), "ambiFuncSetAttribute"); }
static inline ambiError_t ambiFuncSetCacheConfig(const void *kernel, ambiFuncCache preference) { return ambiRecord(cudaFuncSetCacheConfig(kernel, preference), "ambiFuncSetCacheConfig"); }
static inline ambiError_t ambiOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel, int blockSize, size_t sharedBytes) { return ambiRecord(cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, kernel, blockSize, sharedBytes), "ambiOccupancyMaxActiveBlocksPerMultiprocessor"); }
ambiError_t ambiOccupancyMaxPotentialBlockSize(int *minGridSize, int *blockSize, const void *kernel, size_t sharedBytes AMBI_DEFAULT(0), int blockSizeLimit AMBI_DEFAULT(0));
