/* Written by ci/generate from api.def; edit that. */
#pragma once

ambiError_t ambiGetLastError(void);
ambiError_t ambiPeekAtLastError(void);
ambiError_t ambiGetDeviceCount(int *count);
static inline ambiError_t ambiGetDevice(int *device) { return ambiRecord(cudaGetDevice(device), "ambiGetDevice"); }
static inline ambiError_t ambiSetDevice(int device) { return ambiRecord(cudaSetDevice(device), "ambiSetDevice"); }
static inline ambiError_t ambiSetDeviceFlags(unsigned flags) { return ambiRecord(cudaSetDeviceFlags(flags), "ambiSetDeviceFlags"); }
static inline ambiError_t ambiGetDeviceFlags(unsigned *flags) { return ambiRecord(cudaGetDeviceFlags(flags), "ambiGetDeviceFlags"); }
static inline ambiError_t ambiDeviceGetPCIBusId(char *text, int length, int device) { return ambiRecord(cudaDeviceGetPCIBusId(text, length, device), "ambiDeviceGetPCIBusId"); }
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
static inline ambiError_t ambiHostAlloc(void **pointer, size_t bytes, unsigned flags AMBI_DEFAULT(ambiHostAllocDefault)) { return ambiRecord(cudaHostAlloc(pointer, bytes, flags), "ambiHostAlloc"); }
static inline ambiError_t ambiFreeHost(void *pointer) { return ambiRecord(cudaFreeHost(pointer), "ambiFreeHost"); }
static inline ambiError_t ambiHostRegister(void *pointer, size_t bytes, unsigned flags) { return ambiRecord(cudaHostRegister(pointer, bytes, flags), "ambiHostRegister"); }
static inline ambiError_t ambiHostUnregister(void *pointer) { return ambiRecord(cudaHostUnregister(pointer), "ambiHostUnregister"); }
static inline ambiError_t ambiHostGetDevicePointer(void **devicePointer, void *hostPointer, unsigned flags) { return ambiRecord(cudaHostGetDevicePointer(devicePointer, hostPointer, flags), "ambiHostGetDevicePointer"); }
static inline ambiError_t ambiMallocManaged(void **pointer, size_t bytes, unsigned flags AMBI_DEFAULT(ambiMemAttachGlobal)) { return ambiRecord(cudaMallocManaged(pointer, bytes, flags), "ambiMallocManaged"); }
ambiError_t ambiMemPrefetchAsync(const void *pointer, size_t bytes, int device, ambiStream_t stream AMBI_DEFAULT(0));
ambiError_t ambiMemAdvise(const void *pointer, size_t bytes, ambiMemoryAdvise advice, int device);
static inline ambiError_t ambiStreamAttachMemAsync(ambiStream_t stream, void *pointer, size_t bytes AMBI_DEFAULT(0), unsigned flags AMBI_DEFAULT(ambiMemAttachSingle)) { return ambiRecord(cudaStreamAttachMemAsync(stream, pointer, bytes, flags), "ambiStreamAttachMemAsync"); }
static inline ambiError_t ambiMallocPitch(void **pointer, size_t *pitch, size_t width, size_t height) { return ambiRecord(cudaMallocPitch(pointer, pitch, width, height), "ambiMallocPitch"); }
static inline ambiError_t ambiMalloc3D(ambiPitchedPtr *pitched, ambiExtent extent) { return ambiRecord(cudaMalloc3D(pitched, extent), "ambiMalloc3D"); }
static inline ambiError_t ambiMallocAsync(void **pointer, size_t bytes, ambiStream_t stream) { return ambiRecord(cudaMallocAsync(pointer, bytes, stream), "ambiMallocAsync"); }
static inline ambiError_t ambiFreeAsync(void *pointer, ambiStream_t stream) { return ambiRecord(cudaFreeAsync(pointer, stream), "ambiFreeAsync"); }
static inline ambiError_t ambiMemGetInfo(size_t *freeBytes, size_t *totalBytes) { return ambiRecord(cudaMemGetInfo(freeBytes, totalBytes), "ambiMemGetInfo"); }
ambiError_t ambiPointerGetAttributes(ambiPointerAttributes *attributes, const void *pointer);
static inline ambiError_t ambiDeviceGetDefaultMemPool(ambiMemPool_t *pool, int device) { return ambiRecord(cudaDeviceGetDefaultMemPool(pool, device), "ambiDeviceGetDefaultMemPool"); }
static inline ambiError_t ambiDeviceGetMemPool(ambiMemPool_t *pool, int device) { return ambiRecord(cudaDeviceGetMemPool(pool, device), "ambiDeviceGetMemPool"); }
static inline ambiError_t ambiDeviceSetMemPool(int device, ambiMemPool_t pool) { return ambiRecord(cudaDeviceSetMemPool(device, pool), "ambiDeviceSetMemPool"); }
static inline ambiError_t ambiMemPoolCreate(ambiMemPool_t *pool, const ambiMemPoolProps *properties) { return ambiRecord(cudaMemPoolCreate(pool, properties), "ambiMemPoolCreate"); }
static inline ambiError_t ambiMemPoolDestroy(ambiMemPool_t pool) { return ambiRecord(cudaMemPoolDestroy(pool), "ambiMemPoolDestroy"); }
static inline ambiError_t ambiMemPoolSetAttribute(ambiMemPool_t pool, ambiMemPoolAttr attribute, void *value) { return ambiRecord(cudaMemPoolSetAttribute(pool, attribute, value), "ambiMemPoolSetAttribute"); }
static inline ambiError_t ambiMemPoolGetAttribute(ambiMemPool_t pool, ambiMemPoolAttr attribute, void *value) { return ambiRecord(cudaMemPoolGetAttribute(pool, attribute, value), "ambiMemPoolGetAttribute"); }
static inline ambiError_t ambiMemPoolSetAccess(ambiMemPool_t pool, const ambiMemAccessDesc *access, size_t count) { return ambiRecord(cudaMemPoolSetAccess(pool, access, count), "ambiMemPoolSetAccess"); }
static inline ambiError_t ambiMemPoolGetAccess(ambiMemAccessFlags *flags, ambiMemPool_t pool, ambiMemLocation *location) { return ambiRecord(cudaMemPoolGetAccess(flags, pool, location), "ambiMemPoolGetAccess"); }
static inline ambiError_t ambiMemPoolTrimTo(ambiMemPool_t pool, size_t keptBytes) { return ambiRecord(cudaMemPoolTrimTo(pool, keptBytes), "ambiMemPoolTrimTo"); }
static inline ambiError_t ambiMallocFromPoolAsync(void **pointer, size_t bytes, ambiMemPool_t pool, ambiStream_t stream) { return ambiRecord(cudaMallocFromPoolAsync(pointer, bytes, pool, stream), "ambiMallocFromPoolAsync"); }
static inline ambiError_t ambiIpcGetMemHandle(ambiIpcMemHandle_t *handle, void *pointer) { return ambiRecord(cudaIpcGetMemHandle(handle, pointer), "ambiIpcGetMemHandle"); }
static inline ambiError_t ambiIpcOpenMemHandle(void **pointer, ambiIpcMemHandle_t handle, unsigned flags) { return ambiRecord(cudaIpcOpenMemHandle(pointer, handle, flags), "ambiIpcOpenMemHandle"); }
static inline ambiError_t ambiIpcCloseMemHandle(void *pointer) { return ambiRecord(cudaIpcCloseMemHandle(pointer), "ambiIpcCloseMemHandle"); }
static inline ambiError_t ambiIpcGetEventHandle(ambiIpcEventHandle_t *handle, ambiEvent_t event) { return ambiRecord(cudaIpcGetEventHandle(handle, event), "ambiIpcGetEventHandle"); }
static inline ambiError_t ambiIpcOpenEventHandle(ambiEvent_t *event, ambiIpcEventHandle_t handle) { return ambiRecord(cudaIpcOpenEventHandle(event, handle), "ambiIpcOpenEventHandle"); }
static inline ambiError_t ambiMemPoolExportToShareableHandle(void *file, ambiMemPool_t pool, ambiMemAllocationHandleType type, unsigned flags) { return ambiRecord(cudaMemPoolExportToShareableHandle(file, pool, type, flags), "ambiMemPoolExportToShareableHandle"); }
static inline ambiError_t ambiMemPoolImportFromShareableHandle(ambiMemPool_t *pool, void *file, ambiMemAllocationHandleType type, unsigned flags) { return ambiRecord(cudaMemPoolImportFromShareableHandle(pool, file, type, flags), "ambiMemPoolImportFromShareableHandle"); }
static inline ambiError_t ambiMemPoolExportPointer(ambiMemPoolPtrExportData *data, void *pointer) { return ambiRecord(cudaMemPoolExportPointer(data, pointer), "ambiMemPoolExportPointer"); }
static inline ambiError_t ambiMemPoolImportPointer(void **pointer, ambiMemPool_t pool, ambiMemPoolPtrExportData *data) { return ambiRecord(cudaMemPoolImportPointer(pointer, pool, data), "ambiMemPoolImportPointer"); }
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
static inline ambiError_t ambiMemset3D(ambiPitchedPtr to, int value, ambiExtent extent) { return ambiRecord(cudaMemset3D(to, value, extent), "ambiMemset3D"); }
static inline ambiError_t ambiMemset3DAsync(ambiPitchedPtr to, int value, ambiExtent extent, ambiStream_t stream AMBI_DEFAULT(0)) { return ambiRecord(cudaMemset3DAsync(to, value, extent, stream), "ambiMemset3DAsync"); }
static inline ambiError_t ambiMemcpyToSymbol(const void *symbol, const void *from, size_t bytes, size_t offset AMBI_DEFAULT(0), ambiMemcpyKind kind AMBI_DEFAULT(ambiMemcpyHostToDevice)) { return ambiRecord(cudaMemcpyToSymbol(symbol, from, bytes, offset, kind), "ambiMemcpyToSymbol"); }
static inline ambiError_t ambiMemcpyToSymbolAsync(const void *symbol, const void *from, size_t bytes, size_t offset, ambiMemcpyKind kind, ambiStream_t stream AMBI_DEFAULT(0)) { return ambiRecord(cudaMemcpyToSymbolAsync(symbol, from, bytes, offset, kind, stream), "ambiMemcpyToSymbolAsync"); }
static inline ambiError_t ambiMemcpyFromSymbol(void *to, const void *symbol, size_t bytes, size_t offset AMBI_DEFAULT(0), ambiMemcpyKind kind AMBI_DEFAULT(ambiMemcpyDeviceToHost)) { return ambiRecord(cudaMemcpyFromSymbol(to, symbol, bytes, offset, kind), "ambiMemcpyFromSymbol"); }
static inline ambiError_t ambiMemcpyFromSymbolAsync(void *to, const void *symbol, size_t bytes, size_t offset, ambiMemcpyKind kind, ambiStream_t stream AMBI_DEFAULT(0)) { return ambiRecord(cudaMemcpyFromSymbolAsync(to, symbol, bytes, offset, kind, stream), "ambiMemcpyFromSymbolAsync"); }
static inline ambiError_t ambiGetSymbolAddress(void **pointer, const void *symbol) { return ambiRecord(cudaGetSymbolAddress(pointer, symbol), "ambiGetSymbolAddress"); }
ambiError_t ambiFuncGetAttributes(ambiFuncAttributes *attributes, const void *kernel);
static inline ambiError_t ambiFuncSetAttribute(const void *kernel, ambiFuncAttribute attribute, int value) { return ambiRecord(cudaFuncSetAttribute(kernel, attribute, value), "ambiFuncSetAttribute"); }
static inline ambiError_t ambiFuncSetCacheConfig(const void *kernel, ambiFuncCache preference) { return ambiRecord(cudaFuncSetCacheConfig(kernel, preference), "ambiFuncSetCacheConfig"); }
static inline ambiError_t ambiDeviceSetCacheConfig(ambiFuncCache preference) { return ambiRecord(cudaDeviceSetCacheConfig(preference), "ambiDeviceSetCacheConfig"); }
static inline ambiError_t ambiOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel, int blockSize, size_t sharedBytes) { return ambiRecord(cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, kernel, blockSize, sharedBytes), "ambiOccupancyMaxActiveBlocksPerMultiprocessor"); }
ambiError_t ambiOccupancyMaxPotentialBlockSize(int *minGridSize, int *blockSize, const void *kernel, size_t sharedBytes AMBI_DEFAULT(0), int blockSizeLimit AMBI_DEFAULT(0));
ambiError_t ambiLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments, size_t sharedBytes AMBI_DEFAULT(0), ambiStream_t stream AMBI_DEFAULT(0));
ambiError_t ambiLaunchCooperativeKernel(const void *kernel, dim3 grid, dim3 block, void **arguments, size_t sharedBytes AMBI_DEFAULT(0), ambiStream_t stream AMBI_DEFAULT(0));
static inline ambiError_t ambiStreamBeginCapture(ambiStream_t stream, ambiStreamCaptureMode mode) { return ambiRecord(cudaStreamBeginCapture(stream, mode), "ambiStreamBeginCapture"); }
static inline ambiError_t ambiStreamEndCapture(ambiStream_t stream, ambiGraph_t *graph) { return ambiRecord(cudaStreamEndCapture(stream, graph), "ambiStreamEndCapture"); }
static inline ambiError_t ambiThreadExchangeStreamCaptureMode(ambiStreamCaptureMode *mode) { return ambiRecord(cudaThreadExchangeStreamCaptureMode(mode), "ambiThreadExchangeStreamCaptureMode"); }
static inline ambiError_t ambiStreamIsCapturing(ambiStream_t stream, ambiStreamCaptureStatus *status) { return ambiRecord(cudaStreamIsCapturing(stream, status), "ambiStreamIsCapturing"); }
ambiError_t ambiStreamGetCaptureInfo(ambiStream_t stream, ambiStreamCaptureStatus *status, unsigned long long *id AMBI_DEFAULT(0), ambiGraph_t *graph AMBI_DEFAULT(0), const ambiGraphNode_t **last AMBI_DEFAULT(0), size_t *count AMBI_DEFAULT(0));
static inline ambiError_t ambiGraphCreate(ambiGraph_t *graph, unsigned flags) { return ambiRecord(cudaGraphCreate(graph, flags), "ambiGraphCreate"); }
static inline ambiError_t ambiGraphClone(ambiGraph_t *clone, ambiGraph_t graph) { return ambiRecord(cudaGraphClone(clone, graph), "ambiGraphClone"); }
static inline ambiError_t ambiGraphDestroy(ambiGraph_t graph) { return ambiRecord(cudaGraphDestroy(graph), "ambiGraphDestroy"); }
static inline ambiError_t ambiGraphAddKernelNode(ambiGraphNode_t *node, ambiGraph_t graph, const ambiGraphNode_t *after, size_t count, const ambiKernelNodeParams *parameters) { return ambiRecord(cudaGraphAddKernelNode(node, graph, after, count, parameters), "ambiGraphAddKernelNode"); }
static inline ambiError_t ambiGraphAddMemcpyNode(ambiGraphNode_t *node, ambiGraph_t graph, const ambiGraphNode_t *after, size_t count, const ambiMemcpy3DParms *parameters) { return ambiRecord(cudaGraphAddMemcpyNode(node, graph, after, count, parameters), "ambiGraphAddMemcpyNode"); }
static inline ambiError_t ambiGraphAddMemcpyNode1D(ambiGraphNode_t *node, ambiGraph_t graph, const ambiGraphNode_t *after, size_t count, void *to, const void *from, size_t bytes, ambiMemcpyKind kind) { return ambiRecord(cudaGraphAddMemcpyNode1D(node, graph, after, count, to, from, bytes, kind), "ambiGraphAddMemcpyNode1D"); }
static inline ambiError_t ambiGraphAddMemsetNode(ambiGraphNode_t *node, ambiGraph_t graph, const ambiGraphNode_t *after, size_t count, const ambiMemsetParams *parameters) { return ambiRecord(cudaGraphAddMemsetNode(node, graph, after, count, parameters), "ambiGraphAddMemsetNode"); }
static inline ambiError_t ambiGraphAddHostNode(ambiGraphNode_t *node, ambiGraph_t graph, const ambiGraphNode_t *after, size_t count, const ambiHostNodeParams *parameters) { return ambiRecord(cudaGraphAddHostNode(node, graph, after, count, parameters), "ambiGraphAddHostNode"); }
static inline ambiError_t ambiGraphAddChildGraphNode(ambiGraphNode_t *node, ambiGraph_t graph, const ambiGraphNode_t *after, size_t count, ambiGraph_t child) { return ambiRecord(cudaGraphAddChildGraphNode(node, graph, after, count, child), "ambiGraphAddChildGraphNode"); }
static inline ambiError_t ambiGraphAddEmptyNode(ambiGraphNode_t *node, ambiGraph_t graph, const ambiGraphNode_t *after, size_t count) { return ambiRecord(cudaGraphAddEmptyNode(node, graph, after, count), "ambiGraphAddEmptyNode"); }
ambiError_t ambiGraphAddDependencies(ambiGraph_t graph, const ambiGraphNode_t *from, const ambiGraphNode_t *to, size_t count);
static inline ambiError_t ambiGraphGetNodes(ambiGraph_t graph, ambiGraphNode_t *nodes, size_t *count) { return ambiRecord(cudaGraphGetNodes(graph, nodes, count), "ambiGraphGetNodes"); }
static inline ambiError_t ambiGraphGetRootNodes(ambiGraph_t graph, ambiGraphNode_t *nodes, size_t *count) { return ambiRecord(cudaGraphGetRootNodes(graph, nodes, count), "ambiGraphGetRootNodes"); }
ambiError_t ambiGraphGetEdges(ambiGraph_t graph, ambiGraphNode_t *from, ambiGraphNode_t *to, size_t *count);
static inline ambiError_t ambiGraphNodeGetType(ambiGraphNode_t node, ambiGraphNodeType *type) { return ambiRecord(cudaGraphNodeGetType(node, type), "ambiGraphNodeGetType"); }
static inline ambiError_t ambiGraphKernelNodeSetParams(ambiGraphNode_t node, const ambiKernelNodeParams *parameters) { return ambiRecord(cudaGraphKernelNodeSetParams(node, parameters), "ambiGraphKernelNodeSetParams"); }
static inline ambiError_t ambiGraphMemcpyNodeSetParams(ambiGraphNode_t node, const ambiMemcpy3DParms *parameters) { return ambiRecord(cudaGraphMemcpyNodeSetParams(node, parameters), "ambiGraphMemcpyNodeSetParams"); }
static inline ambiError_t ambiGraphMemcpyNodeSetParams1D(ambiGraphNode_t node, void *to, const void *from, size_t bytes, ambiMemcpyKind kind) { return ambiRecord(cudaGraphMemcpyNodeSetParams1D(node, to, from, bytes, kind), "ambiGraphMemcpyNodeSetParams1D"); }
static inline ambiError_t ambiGraphMemsetNodeSetParams(ambiGraphNode_t node, const ambiMemsetParams *parameters) { return ambiRecord(cudaGraphMemsetNodeSetParams(node, parameters), "ambiGraphMemsetNodeSetParams"); }
static inline ambiError_t ambiGraphHostNodeSetParams(ambiGraphNode_t node, const ambiHostNodeParams *parameters) { return ambiRecord(cudaGraphHostNodeSetParams(node, parameters), "ambiGraphHostNodeSetParams"); }
static inline ambiError_t ambiGraphInstantiateWithFlags(ambiGraphExec_t *executable, ambiGraph_t graph, unsigned long long flags AMBI_DEFAULT(0)) { return ambiRecord(cudaGraphInstantiateWithFlags(executable, graph, flags), "ambiGraphInstantiateWithFlags"); }
static inline ambiError_t ambiGraphExecKernelNodeSetParams(ambiGraphExec_t executable, ambiGraphNode_t node, const ambiKernelNodeParams *parameters) { return ambiRecord(cudaGraphExecKernelNodeSetParams(executable, node, parameters), "ambiGraphExecKernelNodeSetParams"); }
static inline ambiError_t ambiGraphExecMemcpyNodeSetParams(ambiGraphExec_t executable, ambiGraphNode_t node, const ambiMemcpy3DParms *parameters) { return ambiRecord(cudaGraphExecMemcpyNodeSetParams(executable, node, parameters), "ambiGraphExecMemcpyNodeSetParams"); }
static inline ambiError_t ambiGraphExecMemcpyNodeSetParams1D(ambiGraphExec_t executable, ambiGraphNode_t node, void *to, const void *from, size_t bytes, ambiMemcpyKind kind) { return ambiRecord(cudaGraphExecMemcpyNodeSetParams1D(executable, node, to, from, bytes, kind), "ambiGraphExecMemcpyNodeSetParams1D"); }
static inline ambiError_t ambiGraphExecMemsetNodeSetParams(ambiGraphExec_t executable, ambiGraphNode_t node, const ambiMemsetParams *parameters) { return ambiRecord(cudaGraphExecMemsetNodeSetParams(executable, node, parameters), "ambiGraphExecMemsetNodeSetParams"); }
static inline ambiError_t ambiGraphExecHostNodeSetParams(ambiGraphExec_t executable, ambiGraphNode_t node, const ambiHostNodeParams *parameters) { return ambiRecord(cudaGraphExecHostNodeSetParams(executable, node, parameters), "ambiGraphExecHostNodeSetParams"); }
ambiError_t ambiGraphExecUpdate(ambiGraphExec_t executable, ambiGraph_t graph, ambiGraphNode_t *errorNode, ambiGraphExecUpdateResult *result);
static inline ambiError_t ambiGraphLaunch(ambiGraphExec_t executable, ambiStream_t stream) { return ambiRecord(cudaGraphLaunch(executable, stream), "ambiGraphLaunch"); }
static inline ambiError_t ambiGraphExecDestroy(ambiGraphExec_t executable) { return ambiRecord(cudaGraphExecDestroy(executable), "ambiGraphExecDestroy"); }
static inline ambiError_t ambiGraphAddMemAllocNode(ambiGraphNode_t *node, ambiGraph_t graph, const ambiGraphNode_t *after, size_t count, ambiMemAllocNodeParams *parameters) { return ambiRecord(cudaGraphAddMemAllocNode(node, graph, after, count, parameters), "ambiGraphAddMemAllocNode"); }
static inline ambiError_t ambiGraphAddMemFreeNode(ambiGraphNode_t *node, ambiGraph_t graph, const ambiGraphNode_t *after, size_t count, void *pointer) { return ambiRecord(cudaGraphAddMemFreeNode(node, graph, after, count, pointer), "ambiGraphAddMemFreeNode"); }
static inline ambiError_t ambiDeviceGetGraphMemAttribute(int device, ambiGraphMemAttributeType attribute, void *bytes) { return ambiRecord(cudaDeviceGetGraphMemAttribute(device, attribute, bytes), "ambiDeviceGetGraphMemAttribute"); }
static inline ambiError_t ambiDeviceSetGraphMemAttribute(int device, ambiGraphMemAttributeType attribute, void *bytes) { return ambiRecord(cudaDeviceSetGraphMemAttribute(device, attribute, bytes), "ambiDeviceSetGraphMemAttribute"); }
static inline ambiError_t ambiDeviceGraphMemTrim(int device) { return ambiRecord(cudaDeviceGraphMemTrim(device), "ambiDeviceGraphMemTrim"); }
