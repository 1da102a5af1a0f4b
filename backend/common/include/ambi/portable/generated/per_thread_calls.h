/* Written by ci/generate from api.def; edit that. */
#pragma once

static inline ambiError_t ambiStreamGetFlagsPerThread(ambiStream_t stream, unsigned *flags) { return ambiStreamGetFlags(ambiChosenStream(stream), flags); }
static inline ambiError_t ambiStreamGetPriorityPerThread(ambiStream_t stream, int *priority) { return ambiStreamGetPriority(ambiChosenStream(stream), priority); }
static inline ambiError_t ambiStreamSynchronizePerThread(ambiStream_t stream) { return ambiStreamSynchronize(ambiChosenStream(stream)); }
static inline ambiError_t ambiStreamQueryPerThread(ambiStream_t stream) { return ambiStreamQuery(ambiChosenStream(stream)); }
static inline ambiError_t ambiStreamWaitEventPerThread(ambiStream_t stream, ambiEvent_t event, unsigned flags AMBI_DEFAULT(0)) { return ambiStreamWaitEvent(ambiChosenStream(stream), event, flags); }
static inline ambiError_t ambiStreamAddCallbackPerThread(ambiStream_t stream, ambiStreamCallback_t callback, void *data, unsigned flags) { return ambiStreamAddCallback(ambiChosenStream(stream), callback, data, flags); }
static inline ambiError_t ambiLaunchHostFuncPerThread(ambiStream_t stream, ambiHostFn_t function, void *data) { return ambiLaunchHostFunc(ambiChosenStream(stream), function, data); }
static inline ambiError_t ambiEventRecordPerThread(ambiEvent_t event, ambiStream_t stream AMBI_DEFAULT(0)) { return ambiEventRecord(event, ambiChosenStream(stream)); }
static inline ambiError_t ambiMemPrefetchAsyncPerThread(const void *pointer, size_t bytes, int device, ambiStream_t stream AMBI_DEFAULT(0)) { return ambiMemPrefetchAsync(pointer, bytes, device, ambiChosenStream(stream)); }
static inline ambiError_t ambiStreamAttachMemAsyncPerThread(ambiStream_t stream, void *pointer, size_t bytes AMBI_DEFAULT(0), unsigned flags AMBI_DEFAULT(ambiMemAttachSingle)) { return ambiStreamAttachMemAsync(ambiChosenStream(stream), pointer, bytes, flags); }
static inline ambiError_t ambiMallocAsyncPerThread(void **pointer, size_t bytes, ambiStream_t stream) { return ambiMallocAsync(pointer, bytes, ambiChosenStream(stream)); }
static inline ambiError_t ambiFreeAsyncPerThread(void *pointer, ambiStream_t stream) { return ambiFreeAsync(pointer, ambiChosenStream(stream)); }
static inline ambiError_t ambiMallocFromPoolAsyncPerThread(void **pointer, size_t bytes, ambiMemPool_t pool, ambiStream_t stream) { return ambiMallocFromPoolAsync(pointer, bytes, pool, ambiChosenStream(stream)); }
static inline ambiError_t ambiMemcpyPerThread(void *to, const void *from, size_t bytes, ambiMemcpyKind kind) { return ambiFinishInOwnStream(ambiMemcpyAsync(to, from, bytes, kind, ambiStreamPerThread)); }
static inline ambiError_t ambiMemcpyAsyncPerThread(void *to, const void *from, size_t bytes, ambiMemcpyKind kind, ambiStream_t stream AMBI_DEFAULT(0)) { return ambiMemcpyAsync(to, from, bytes, kind, ambiChosenStream(stream)); }
static inline ambiError_t ambiMemcpy2DPerThread(void *to, size_t toPitch, const void *from, size_t fromPitch, size_t width, size_t height, ambiMemcpyKind kind) { return ambiFinishInOwnStream(ambiMemcpy2DAsync(to, toPitch, from, fromPitch, width, height, kind, ambiStreamPerThread)); }
static inline ambiError_t ambiMemcpy2DAsyncPerThread(void *to, size_t toPitch, const void *from, size_t fromPitch, size_t width, size_t height, ambiMemcpyKind kind, ambiStream_t stream AMBI_DEFAULT(0)) { return ambiMemcpy2DAsync(to, toPitch, from, fromPitch, width, height, kind, ambiChosenStream(stream)); }
static inline ambiError_t ambiMemcpy3DPerThread(const ambiMemcpy3DParms *copy) { return ambiFinishInOwnStream(ambiMemcpy3DAsync(copy, ambiStreamPerThread)); }
static inline ambiError_t ambiMemcpy3DAsyncPerThread(const ambiMemcpy3DParms *copy, ambiStream_t stream AMBI_DEFAULT(0)) { return ambiMemcpy3DAsync(copy, ambiChosenStream(stream)); }
static inline ambiError_t ambiMemcpyPeerPerThread(void *to, int toDevice, const void *from, int fromDevice, size_t bytes) { return ambiFinishInOwnStream(ambiMemcpyPeerAsync(to, toDevice, from, fromDevice, bytes, ambiStreamPerThread)); }
static inline ambiError_t ambiMemcpyPeerAsyncPerThread(void *to, int toDevice, const void *from, int fromDevice, size_t bytes, ambiStream_t stream AMBI_DEFAULT(0)) { return ambiMemcpyPeerAsync(to, toDevice, from, fromDevice, bytes, ambiChosenStream(stream)); }
static inline ambiError_t ambiMemsetPerThread(void *to, int value, size_t bytes) { return ambiFinishInOwnStream(ambiMemsetAsync(to, value, bytes, ambiStreamPerThread)); }
static inline ambiError_t ambiMemsetAsyncPerThread(void *to, int value, size_t bytes, ambiStream_t stream AMBI_DEFAULT(0)) { return ambiMemsetAsync(to, value, bytes, ambiChosenStream(stream)); }
static inline ambiError_t ambiMemset2DPerThread(void *to, size_t pitch, int value, size_t width, size_t height) { return ambiFinishInOwnStream(ambiMemset2DAsync(to, pitch, value, width, height, ambiStreamPerThread)); }
static inline ambiError_t ambiMemset2DAsyncPerThread(void *to, size_t pitch, int value, size_t width, size_t height, ambiStream_t stream AMBI_DEFAULT(0)) { return ambiMemset2DAsync(to, pitch, value, width, height, ambiChosenStream(stream)); }
static inline ambiError_t ambiMemset3DPerThread(ambiPitchedPtr to, int value, ambiExtent extent) { return ambiFinishInOwnStream(ambiMemset3DAsync(to, value, extent, ambiStreamPerThread)); }
static inline ambiError_t ambiMemset3DAsyncPerThread(ambiPitchedPtr to, int value, ambiExtent extent, ambiStream_t stream AMBI_DEFAULT(0)) { return ambiMemset3DAsync(to, value, extent, ambiChosenStream(stream)); }
static inline ambiError_t ambiMemcpyToSymbolPerThread(const void *symbol, const void *from, size_t bytes, size_t offset AMBI_DEFAULT(0), ambiMemcpyKind kind AMBI_DEFAULT(ambiMemcpyHostToDevice)) { return ambiFinishInOwnStream(ambiMemcpyToSymbolAsync(symbol, from, bytes, offset, kind, ambiStreamPerThread)); }
static inline ambiError_t ambiMemcpyToSymbolAsyncPerThread(const void *symbol, const void *from, size_t bytes, size_t offset, ambiMemcpyKind kind, ambiStream_t stream AMBI_DEFAULT(0)) { return ambiMemcpyToSymbolAsync(symbol, from, bytes, offset, kind, ambiChosenStream(stream)); }
static inline ambiError_t ambiMemcpyFromSymbolPerThread(void *to, const void *symbol, size_t bytes, size_t offset AMBI_DEFAULT(0), ambiMemcpyKind kind AMBI_DEFAULT(ambiMemcpyDeviceToHost)) { return ambiFinishInOwnStream(ambiMemcpyFromSymbolAsync(to, symbol, bytes, offset, kind, ambiStreamPerThread)); }
static inline ambiError_t ambiMemcpyFromSymbolAsyncPerThread(void *to, const void *symbol, size_t bytes, size_t offset, ambiMemcpyKind kind, ambiStream_t stream AMBI_DEFAULT(0)) { return ambiMemcpyFromSymbolAsync(to, symbol, bytes, offset, kind, ambiChosenStream(stream)); }
static inline ambiError_t ambiLaunchKernelPerThread(const void *kernel, dim3 grid, dim3 block, void **arguments, size_t sharedBytes AMBI_DEFAULT(0), ambiStream_t stream AMBI_DEFAULT(0)) { return ambiLaunchKernel(kernel, grid, block, arguments, sharedBytes, ambiChosenStream(stream)); }
static inline ambiError_t ambiLaunchCooperativeKernelPerThread(const void *kernel, dim3 grid, dim3 block, void **arguments, size_t sharedBytes AMBI_DEFAULT(0), ambiStream_t stream AMBI_DEFAULT(0)) { return ambiLaunchCooperativeKernel(kernel, grid, block, arguments, sharedBytes, ambiChosenStream(stream)); }
static inline ambiError_t ambiStreamBeginCapturePerThread(ambiStream_t stream, ambiStreamCaptureMode mode) { return ambiStreamBeginCapture(ambiChosenStream(stream), mode); }
static inline ambiError_t ambiStreamEndCapturePerThread(ambiStream_t stream, ambiGraph_t *graph) { return ambiStreamEndCapture(ambiChosenStream(stream), graph); }
static inline ambiError_t ambiStreamIsCapturingPerThread(ambiStream_t stream, ambiStreamCaptureStatus *status) { return ambiStreamIsCapturing(ambiChosenStream(stream), status); }
static inline ambiError_t ambiStreamGetCaptureInfoPerThread(ambiStream_t stream, ambiStreamCaptureStatus *status, unsigned long long *id AMBI_DEFAULT(0), ambiGraph_t *graph AMBI_DEFAULT(0), const ambiGraphNode_t **last AMBI_DEFAULT(0), size_t *count AMBI_DEFAULT(0)) { return ambiStreamGetCaptureInfo(ambiChosenStream(stream), status, id, graph, last, count); }
static inline ambiError_t ambiGraphLaunchPerThread(ambiGraphExec_t executable, ambiStream_t stream) { return ambiGraphLaunch(executable, ambiChosenStream(stream)); }

#define ambiStreamGetFlags ambiStreamGetFlagsPerThread
#define ambiStreamGetPriority ambiStreamGetPriorityPerThread
#define ambiStreamSynchronize ambiStreamSynchronizePerThread
#define ambiStreamQuery ambiStreamQueryPerThread
#define ambiStreamWaitEvent ambiStreamWaitEventPerThread
#define ambiStreamAddCallback ambiStreamAddCallbackPerThread
#define ambiLaunchHostFunc ambiLaunchHostFuncPerThread
#define ambiEventRecord ambiEventRecordPerThread
#define ambiMemPrefetchAsync ambiMemPrefetchAsyncPerThread
#define ambiStreamAttachMemAsync ambiStreamAttachMemAsyncPerThread
#define ambiMallocAsync ambiMallocAsyncPerThread
#define ambiFreeAsync ambiFreeAsyncPerThread
#define ambiMallocFromPoolAsync ambiMallocFromPoolAsyncPerThread
#define ambiMemcpy ambiMemcpyPerThread
#define ambiMemcpyAsync ambiMemcpyAsyncPerThread
#define ambiMemcpy2D ambiMemcpy2DPerThread
#define ambiMemcpy2DAsync ambiMemcpy2DAsyncPerThread
#define ambiMemcpy3D ambiMemcpy3DPerThread
#define ambiMemcpy3DAsync ambiMemcpy3DAsyncPerThread
#define ambiMemcpyPeer ambiMemcpyPeerPerThread
#define ambiMemcpyPeerAsync ambiMemcpyPeerAsyncPerThread
#define ambiMemset ambiMemsetPerThread
#define ambiMemsetAsync ambiMemsetAsyncPerThread
#define ambiMemset2D ambiMemset2DPerThread
#define ambiMemset2DAsync ambiMemset2DAsyncPerThread
#define ambiMemset3D ambiMemset3DPerThread
#define ambiMemset3DAsync ambiMemset3DAsyncPerThread
#define ambiMemcpyToSymbol ambiMemcpyToSymbolPerThread
#define ambiMemcpyToSymbolAsync ambiMemcpyToSymbolAsyncPerThread
#define ambiMemcpyFromSymbol ambiMemcpyFromSymbolPerThread
#define ambiMemcpyFromSymbolAsync ambiMemcpyFromSymbolAsyncPerThread
#define ambiLaunchKernel ambiLaunchKernelPerThread
#define ambiLaunchCooperativeKernel ambiLaunchCooperativeKernelPerThread
#define ambiStreamBeginCapture ambiStreamBeginCapturePerThread
#define ambiStreamEndCapture ambiStreamEndCapturePerThread
#define ambiStreamIsCapturing ambiStreamIsCapturingPerThread
#define ambiStreamGetCaptureInfo ambiStreamGetCaptureInfoPerThread
#define ambiGraphLaunch ambiGraphLaunchPerThread
