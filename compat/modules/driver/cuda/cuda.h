/* CUDA's driver API in terms of ambi's runtime: devices, contexts, memory, streams, events, virtual memory and
 * modules. Every call works without cuInit, and in a thread with no context. */
#pragma once
#pragma GCC system_header

#include <cuda_runtime.h>

#define __cuda_cuda_h__
#define CUDA_VERSION CUDART_VERSION

#include <ambi/dialect/cuda_driver_parts.h>
#include <ambi/dialect/cuda_driver_textures.h>

#include <ambi/dialect/generated/driver_cuda.h>

/* Defines a call whose status is that of the expression. */
#define AMBI_CALL(name, parameters, ...)                                                                               \
    static inline CUresult name parameters {                                                                           \
        const ambiError_t earlier = ambiPeekAtLastError();                                                             \
        return ambiFinishDriverCall(earlier, (__VA_ARGS__));                                                           \
    }
#define AMBI_AT(address) ambiPointerAt(address)

// clang-format off
AMBI_CALL(cuInit, (unsigned flags), ambiDriverInit(flags))
AMBI_CALL(cuDriverGetVersion, (int *version), ambiGiveDriverVersion(version))
AMBI_CALL(cuGetErrorName, (CUresult result, const char **name), ambiDescribeResult(result, name, 1))
AMBI_CALL(cuGetErrorString, (CUresult result, const char **text), ambiDescribeResult(result, text, 0))

/* Devices */
AMBI_CALL(cuDeviceGet, (CUdevice *device, int number), ambiDeviceGet(device, number))
AMBI_CALL(cuDeviceGetCount, (int *count), ambiGetDeviceCount(count))
AMBI_CALL(cuDeviceGetName, (char *name, int length, CUdevice device), ambiDeviceGetName(name, length, device))
AMBI_CALL(cuDeviceTotalMem, (size_t *bytes, CUdevice device), ambiDeviceTotalMem(bytes, device))
AMBI_CALL(cuDeviceGetAttribute, (int *value, CUdevice_attribute attribute, CUdevice device),
          ambiDriverAttribute(value, attribute, device))
AMBI_CALL(cuDeviceComputeCapability, (int *major, int *minor, CUdevice device),
          ambiDeviceComputeCapability(major, minor, device))
AMBI_CALL(cuDeviceGetPCIBusId, (char *text, int length, CUdevice device), ambiDeviceGetPCIBusId(text, length, device))
AMBI_CALL(cuDeviceCanAccessPeer, (int *can, CUdevice device, CUdevice peer), ambiDeviceCanAccessPeer(can, device, peer))

/* Contexts */
AMBI_CALL(cuDevicePrimaryCtxRetain, (CUcontext *context, CUdevice device), ambiDevicePrimaryCtxRetain(context, device))
AMBI_CALL(cuDevicePrimaryCtxRelease, (CUdevice device), ambiDevicePrimaryCtxRelease(device))
AMBI_CALL(cuDevicePrimaryCtxReset, (CUdevice device), ambiDevicePrimaryCtxReset(device))
AMBI_CALL(cuDevicePrimaryCtxSetFlags, (CUdevice device, unsigned flags), ambiDevicePrimaryCtxSetFlags(device, flags))
AMBI_CALL(cuDevicePrimaryCtxGetState, (CUdevice device, unsigned *flags, int *isActive),
          ambiDevicePrimaryCtxGetState(device, flags, isActive))
AMBI_CALL(cuCtxCreate, (CUcontext *context, unsigned flags, CUdevice device), ambiCtxCreate(context, flags, device))
#ifdef __cplusplus
extern "C++" {
AMBI_CALL(cuCtxCreate, (CUcontext *context, const CUctxCreateParams *extra, unsigned flags, CUdevice device),
          extra && (extra->numExecAffinityParams || extra->cigParams) ? ambiErrorNotSupported
                                                                      : ambiCtxCreate(context, flags, device))
}
#endif
AMBI_CALL(cuCtxDestroy, (CUcontext context), ambiCtxDestroy(context))
AMBI_CALL(cuCtxPushCurrent, (CUcontext context), ambiCtxPushCurrent(context))
AMBI_CALL(cuCtxPopCurrent, (CUcontext *context), ambiCtxPopCurrent(context))
AMBI_CALL(cuCtxSetCurrent, (CUcontext context), ambiCtxSetCurrent(context))
AMBI_CALL(cuCtxGetCurrent, (CUcontext *context), ambiCtxGetCurrent(context))
AMBI_CALL(cuCtxGetDevice, (CUdevice *device), ambiCtxGetDevice(device))
AMBI_CALL(cuCtxGetFlags, (unsigned *flags), ambiCtxGetFlags(flags))
AMBI_CALL(cuCtxSynchronize, (void), ambiDeviceSynchronize())
AMBI_CALL(cuCtxGetLimit, (size_t *value, CUlimit limit), ambiDeviceGetLimit(value, limit))
AMBI_CALL(cuCtxSetLimit, (CUlimit limit, size_t value), ambiDeviceSetLimit(limit, value))
AMBI_CALL(cuCtxGetStreamPriorityRange, (int *least, int *greatest), ambiDeviceGetStreamPriorityRange(least, greatest))
AMBI_CALL(cuCtxEnablePeerAccess, (CUcontext peer, unsigned flags), ambiCtxEnablePeerAccess(peer, flags))
AMBI_CALL(cuCtxDisablePeerAccess, (CUcontext peer), ambiCtxDisablePeerAccess(peer))

/* Allocation. Unlike the runtime, the driver refuses a size of 0. */
AMBI_CALL(cuMemGetInfo, (size_t *freeBytes, size_t *totalBytes), ambiMemGetInfo(freeBytes, totalBytes))
AMBI_CALL(cuMemAlloc, (CUdeviceptr *start, size_t bytes),
          bytes ? AMBI_GIVE_ADDRESS(start, ambiMalloc(ambiPlace, bytes)) : ambiErrorInvalidValue)
AMBI_CALL(cuMemAllocManaged, (CUdeviceptr *start, size_t bytes, unsigned flags),
          bytes ? AMBI_GIVE_ADDRESS(start, ambiMallocManaged(ambiPlace, bytes, flags)) : ambiErrorInvalidValue)
AMBI_CALL(cuMemAllocPitch, (CUdeviceptr *start, size_t *pitch, size_t width, size_t height, unsigned elementBytes),
          elementBytes == 4 || elementBytes == 8 || elementBytes == 16
              ? AMBI_GIVE_ADDRESS(start, ambiMallocPitch(ambiPlace, pitch, width, height)) : ambiErrorInvalidValue)
AMBI_CALL(cuMemAllocAsync, (CUdeviceptr *start, size_t bytes, CUstream stream),
          AMBI_GIVE_ADDRESS(start, ambiMallocAsync(ambiPlace, bytes, stream)))
AMBI_CALL(cuMemFree, (CUdeviceptr start), ambiFree(AMBI_AT(start)))
AMBI_CALL(cuMemFreeAsync, (CUdeviceptr start, CUstream stream), ambiFreeAsync(AMBI_AT(start), stream))
AMBI_CALL(cuMemAllocHost, (void **start, size_t bytes), ambiMallocHost(start, bytes))
AMBI_CALL(cuMemHostAlloc, (void **start, size_t bytes, unsigned flags), ambiHostAlloc(start, bytes, flags))
AMBI_CALL(cuMemFreeHost, (void *start), ambiFreeHost(start))
AMBI_CALL(cuMemHostRegister, (void *start, size_t bytes, unsigned flags), ambiHostRegister(start, bytes, flags))
AMBI_CALL(cuMemHostUnregister, (void *start), ambiHostUnregister(start))
AMBI_CALL(cuMemHostGetDevicePointer, (CUdeviceptr *address, void *host, unsigned flags),
          AMBI_GIVE_ADDRESS(address, ambiHostGetDevicePointer(ambiPlace, host, flags)))
AMBI_CALL(cuMemPrefetchAsync, (CUdeviceptr start, size_t bytes, CUdevice device, CUstream stream),
          ambiMemPrefetchAsync(AMBI_AT(start), bytes, device, stream))
AMBI_CALL(cuPointerGetAttribute, (void *result, CUpointer_attribute attribute, CUdeviceptr address),
          ambiPointerAttribute(result, attribute, address))

/* Copies and fills */
#define AMBI_COPY(name, To, to, From, from, kind)                                                                      \
    AMBI_CALL(name, (To target, From source, size_t bytes), ambiMemcpy(to, from, bytes, kind))                         \
    AMBI_CALL(name##Async, (To target, From source, size_t bytes, CUstream stream),                                    \
              ambiMemcpyAsync(to, from, bytes, kind, stream))
AMBI_COPY(cuMemcpy, CUdeviceptr, AMBI_AT(target), CUdeviceptr, AMBI_AT(source), ambiMemcpyDefault)
AMBI_COPY(cuMemcpyHtoD, CUdeviceptr, AMBI_AT(target), const void *, source, ambiMemcpyHostToDevice)
AMBI_COPY(cuMemcpyDtoH, void *, target, CUdeviceptr, AMBI_AT(source), ambiMemcpyDeviceToHost)
AMBI_COPY(cuMemcpyDtoD, CUdeviceptr, AMBI_AT(target), CUdeviceptr, AMBI_AT(source), ambiMemcpyDeviceToDevice)
AMBI_CALL(cuMemcpy2D, (const CUDA_MEMCPY2D *copy), ambiCopyRectangle(copy, NULL))
AMBI_CALL(cuMemcpy2DUnaligned, (const CUDA_MEMCPY2D *copy), ambiCopyRectangle(copy, NULL))
AMBI_CALL(cuMemcpy2DAsync, (const CUDA_MEMCPY2D *copy, CUstream stream), ambiCopyRectangle(copy, &stream))
AMBI_CALL(cuMemcpyPeer, (CUdeviceptr to, CUcontext toContext, CUdeviceptr from, CUcontext fromContext, size_t bytes),
          ambiCopyBetweenContexts(to, toContext, from, fromContext, bytes, NULL))
AMBI_CALL(cuMemcpyPeerAsync,
          (CUdeviceptr to, CUcontext toContext, CUdeviceptr from, CUcontext fromContext, size_t bytes, CUstream stream),
          ambiCopyBetweenContexts(to, toContext, from, fromContext, bytes, &stream))
#define AMBI_FILL(name, Element)                                                                                       \
    AMBI_CALL(name, (CUdeviceptr to, Element value, size_t count), ambiFill(AMBI_AT(to), value, sizeof value, count))  \
    AMBI_CALL(name##Async, (CUdeviceptr to, Element value, size_t count, CUstream stream),                             \
              ambiFillAsync(AMBI_AT(to), value, sizeof value, count, stream))
AMBI_FILL(cuMemsetD8, unsigned char)
AMBI_FILL(cuMemsetD16, unsigned short)
AMBI_FILL(cuMemsetD32, unsigned)

/* Streams and events */
AMBI_CALL(cuStreamCreate, (CUstream *stream, unsigned flags), ambiStreamCreateWithFlags(stream, flags))
AMBI_CALL(cuStreamCreateWithPriority, (CUstream *stream, unsigned flags, int priority),
          ambiStreamCreateWithPriority(stream, flags, priority))
AMBI_CALL(cuStreamDestroy, (CUstream stream), ambiStreamDestroy(stream))
AMBI_CALL(cuStreamQuery, (CUstream stream), ambiStreamQuery(stream))
AMBI_CALL(cuStreamSynchronize, (CUstream stream), ambiStreamSynchronize(stream))
AMBI_CALL(cuStreamWaitEvent, (CUstream stream, CUevent event, unsigned flags), ambiStreamWaitEvent(stream, event, flags))
AMBI_CALL(cuStreamGetFlags, (CUstream stream, unsigned *flags), ambiStreamGetFlags(stream, flags))
AMBI_CALL(cuStreamGetPriority, (CUstream stream, int *priority), ambiStreamGetPriority(stream, priority))
AMBI_CALL(cuStreamIsCapturing, (CUstream stream, CUstreamCaptureStatus *status), ambiStreamIsCapturing(stream, status))
AMBI_CALL(cuLaunchHostFunc, (CUstream stream, CUhostFn function, void *data), ambiLaunchHostFunc(stream, function, data))
AMBI_CALL(cuEventCreate, (CUevent *event, unsigned flags), ambiEventCreateWithFlags(event, flags))
AMBI_CALL(cuEventDestroy, (CUevent event), ambiEventDestroy(event))
AMBI_CALL(cuEventRecord, (CUevent event, CUstream stream), ambiEventRecord(event, stream))
AMBI_CALL(cuEventQuery, (CUevent event), ambiEventQuery(event))
AMBI_CALL(cuEventSynchronize, (CUevent event), ambiEventSynchronize(event))
AMBI_CALL(cuEventElapsedTime, (float *milliseconds, CUevent start, CUevent stop),
          ambiEventElapsedTime(milliseconds, start, stop))

/* Between processes */
AMBI_CALL(cuIpcGetMemHandle, (CUipcMemHandle *handle, CUdeviceptr start), ambiIpcGetMemHandle(handle, AMBI_AT(start)))
AMBI_CALL(cuIpcOpenMemHandle, (CUdeviceptr *start, CUipcMemHandle handle, unsigned flags),
          AMBI_GIVE_ADDRESS(start, ambiIpcOpenMemHandle(ambiPlace, handle, flags)))
AMBI_CALL(cuIpcCloseMemHandle, (CUdeviceptr start), ambiIpcCloseMemHandle(AMBI_AT(start)))
AMBI_CALL(cuIpcGetEventHandle, (CUipcEventHandle *handle, CUevent event), ambiIpcGetEventHandle(handle, event))
AMBI_CALL(cuIpcOpenEventHandle, (CUevent *event, CUipcEventHandle handle), ambiIpcOpenEventHandle(event, handle))

/* Virtual memory */
AMBI_CALL(cuMemGetAllocationGranularity,
          (size_t *bytes, const CUmemAllocationProp *properties, CUmemAllocationGranularity_flags kind),
          ambiMemGetAllocationGranularity(bytes, properties, kind))
AMBI_CALL(cuMemAddressReserve,
          (CUdeviceptr *start, size_t bytes, size_t alignment, CUdeviceptr wanted, unsigned long long flags),
          AMBI_GIVE_ADDRESS(start, ambiMemAddressReserve(ambiPlace, bytes, alignment, AMBI_AT(wanted), flags)))
AMBI_CALL(cuMemAddressFree, (CUdeviceptr start, size_t bytes), ambiMemAddressFree(AMBI_AT(start), bytes))
AMBI_CALL(cuMemCreate,
          (CUmemGenericAllocationHandle *memory, size_t bytes, const CUmemAllocationProp *properties,
           unsigned long long flags),
          AMBI_GIVE_ADDRESS(memory, ambiCreatePhysical(ambiPlace, bytes, properties, flags)))
AMBI_CALL(cuMemRelease, (CUmemGenericAllocationHandle memory), ambiMemRelease((ambiPhysicalMemory_t)AMBI_AT(memory)))
AMBI_CALL(cuMemMap,
          (CUdeviceptr start, size_t bytes, size_t offset, CUmemGenericAllocationHandle memory, unsigned long long flags),
          ambiMemMap(AMBI_AT(start), bytes, offset, (ambiPhysicalMemory_t)AMBI_AT(memory), flags))
AMBI_CALL(cuMemUnmap, (CUdeviceptr start, size_t bytes), ambiMemUnmap(AMBI_AT(start), bytes))
AMBI_CALL(cuMemSetAccess, (CUdeviceptr start, size_t bytes, const CUmemAccessDesc *access, size_t count),
          ambiMemSetAccess(AMBI_AT(start), bytes, access, count))
AMBI_CALL(cuMemGetAllocationPropertiesFromHandle, (CUmemAllocationProp *properties, CUmemGenericAllocationHandle memory),
          ambiMemGetAllocationPropertiesFromHandle(properties, (ambiPhysicalMemory_t)AMBI_AT(memory)))
AMBI_CALL(cuMemExportToShareableHandle,
          (void *file, CUmemGenericAllocationHandle memory, CUmemAllocationHandleType type, unsigned long long flags),
          ambiMemExportToShareableHandle(file, (ambiPhysicalMemory_t)AMBI_AT(memory), type, flags))
AMBI_CALL(cuMemImportFromShareableHandle, (CUmemGenericAllocationHandle *memory, void *file, CUmemAllocationHandleType type),
          AMBI_GIVE_ADDRESS(memory, ambiImportPhysical(ambiPlace, file, type)))

/* Arrays and textures */
AMBI_CALL(cuArrayCreate, (CUarray *array, const CUDA_ARRAY_DESCRIPTOR *shape), ambiCreateDriverArray(array, shape))
AMBI_CALL(cuArrayDestroy, (CUarray array), ambiFreeArray(array))
AMBI_CALL(cuTexObjectCreate,
          (CUtexObject *texture, const CUDA_RESOURCE_DESC *resource, const CUDA_TEXTURE_DESC *modes, const void *view),
          ambiCreateDriverTexture(texture, resource, modes, view))
AMBI_CALL(cuTexObjectDestroy, (CUtexObject texture), cudaDestroyTextureObject(texture))
AMBI_CALL(cuSurfObjectCreate, (CUsurfObject *surface, const CUDA_RESOURCE_DESC *resource),
          ambiCreateDriverSurface(surface, resource))
AMBI_CALL(cuSurfObjectDestroy, (CUsurfObject surface), cudaDestroySurfaceObject(surface))

/* Modules */
AMBI_CALL(cuModuleLoad, (CUmodule *module, const char *path), ambiModuleLoad(module, path))
AMBI_CALL(cuModuleLoadData, (CUmodule *module, const void *image), ambiModuleLoadData(module, image))
AMBI_CALL(cuModuleLoadFatBinary, (CUmodule *module, const void *image), ambiModuleLoadData(module, image))
AMBI_CALL(cuModuleLoadDataEx, (CUmodule *module, const void *image, unsigned count, CUjit_option *options, void **values),
          ambiModuleLoadDataEx(module, image, count, options, values))
AMBI_CALL(cuModuleUnload, (CUmodule module), ambiModuleUnload(module))
AMBI_CALL(cuModuleGetFunction, (CUfunction *function, CUmodule module, const char *name),
          ambiModuleGetFunction(function, module, name))
AMBI_CALL(cuModuleGetGlobal, (CUdeviceptr *start, size_t *bytes, CUmodule module, const char *name),
          AMBI_GIVE_ADDRESS(start, ambiModuleGetGlobal(ambiPlace, bytes, module, name)))

/* Libraries. Their own options only say how the driver may keep the image. */
AMBI_CALL(cuLibraryLoadData,
          (CUlibrary *library, const void *image, CUjit_option *options, void **values, unsigned count,
           CUlibraryOption *hints, void **hintValues, unsigned hintCount),
          ambiHasLists(hintCount, hints, hintValues) ? ambiModuleLoadDataEx(library, image, count, options, values)
                                                     : ambiErrorInvalidValue)
AMBI_CALL(cuLibraryLoadFromFile,
          (CUlibrary *library, const char *path, CUjit_option *options, void **values, unsigned count,
           CUlibraryOption *hints, void **hintValues, unsigned hintCount),
          !ambiHasLists(hintCount, hints, hintValues) || !ambiHasLists(count, options, values) ? ambiErrorInvalidValue
          : count > 0 ? ambiErrorNotSupported : ambiModuleLoad(library, path))
AMBI_CALL(cuLibraryUnload, (CUlibrary library), ambiModuleUnload(library))
AMBI_CALL(cuLibraryGetKernel, (CUkernel *kernel, CUlibrary library, const char *name),
          ambiModuleGetFunction(kernel, library, name))
AMBI_CALL(cuLibraryGetGlobal, (CUdeviceptr *start, size_t *bytes, CUlibrary library, const char *name),
          AMBI_GIVE_ADDRESS(start, ambiModuleGetGlobal(ambiPlace, bytes, library, name)))
AMBI_CALL(cuLibraryGetModule, (CUmodule *module, CUlibrary library),
          module && library ? (*module = library, ambiSuccess) : ambiErrorInvalidValue)
AMBI_CALL(cuKernelGetFunction, (CUfunction *function, CUkernel kernel),
          function && kernel ? (*function = kernel, ambiSuccess) : ambiErrorInvalidValue)

/* Functions. There is no cache to divide. */
AMBI_CALL(cuLaunchKernel,
          (CUfunction function, unsigned gridX, unsigned gridY, unsigned gridZ, unsigned x, unsigned y, unsigned z,
           unsigned sharedBytes, CUstream stream, void **arguments, void **extra),
          ambiModuleLaunchKernel(function, gridX, gridY, gridZ, x, y, z, sharedBytes, stream, arguments, extra))
AMBI_CALL(cuLaunchCooperativeKernel,
          (CUfunction function, unsigned gridX, unsigned gridY, unsigned gridZ, unsigned x, unsigned y, unsigned z,
           unsigned sharedBytes, CUstream stream, void **arguments),
          ambiModuleLaunchCooperativeKernel(function, gridX, gridY, gridZ, x, y, z, sharedBytes, stream, arguments))
AMBI_CALL(cuFuncGetAttribute, (int *value, CUfunction_attribute attribute, CUfunction function),
          ambiFunctionGetAttribute(value, attribute, function))
AMBI_CALL(cuFuncSetAttribute, (CUfunction function, CUfunction_attribute attribute, int value),
          ambiFunctionSetAttribute(function, attribute, value))
AMBI_CALL(cuFuncSetCacheConfig, (CUfunction function, CUfunc_cache preference),
          function && preference <= CU_FUNC_CACHE_PREFER_EQUAL ? ambiSuccess : ambiErrorInvalidValue)
AMBI_CALL(cuOccupancyMaxActiveBlocksPerMultiprocessor,
          (int *blocks, CUfunction function, int blockSize, size_t sharedBytes),
          ambiFunctionResidentBlocks(blocks, function, blockSize, sharedBytes))
AMBI_CALL(cuOccupancyMaxPotentialBlockSize,
          (int *minGridSize, int *blockSize, CUfunction function, CUoccupancyB2DSize sharedBytesFor, size_t sharedBytes,
           int limit),
          sharedBytesFor ? ambiErrorNotSupported
                         : ambiFunctionBestBlockSize(minGridSize, blockSize, function, sharedBytes, limit))
// clang-format on

#undef AMBI_FILL
#undef AMBI_COPY
#undef AMBI_AT
#undef AMBI_CALL
