/* The parts of CUDA's driver calls that are more than one call of the runtime's. */
#pragma once

#include <limits.h>

#include <ambi/dialect/cuda_driver_types.h>

/* NULL for a number that the driver does not have. */
static inline const char *ambiNameOfResult(int result) {
    switch (result) {
    case CUDA_SUCCESS: return "CUDA_SUCCESS";
#define AMBI_RESULT(name, number)                                                                                      \
    case number:                                                                                                       \
        return "CUDA_ERROR_" #name;
#include <ambi/dialect/cuda_results.def>
#undef AMBI_RESULT
    default: return NULL;
    }
}

/* The driver's errors do not become the runtime's last one, so that goes back to what it was `earlier`. */
static inline CUresult ambiFinishDriverCall(ambiError_t earlier, ambiError_t status) {
    if (status == ambiSuccess) return CUDA_SUCCESS;
    (void)ambiGetLastError();
    if (earlier != ambiSuccess) (void)ambiRecordFailure(earlier, "an earlier call");
    if (status == ambiErrorInsufficientDriver) return CUDA_ERROR_NO_DEVICE;
    if (ambiNameOfResult((int)status)) return (CUresult)status;
    return status < ambiErrorNoDevice ? CUDA_ERROR_INVALID_VALUE : CUDA_ERROR_UNKNOWN; /* a bad pitch, and the like */
}

static inline void *ambiPointerAt(CUdeviceptr address) {
    return (void *)address; /* NOLINT(performance-no-int-to-ptr) */
}

/* A call that gives a pointer stores it through this, in place of the program's integer. */
#define AMBI_GIVE_ADDRESS(result, ...)                                                                                 \
    __extension__({                                                                                                    \
        void *ambiPointer = NULL, **ambiPlace = (result) ? &ambiPointer : NULL;                                        \
        const ambiError_t ambiStatus = (__VA_ARGS__);                                                                  \
        if (ambiPlace && ambiStatus == ambiSuccess) *(result) = (uintptr_t)ambiPointer;                                \
        ambiStatus;                                                                                                    \
    })

static inline ambiError_t ambiDescribeResult(CUresult result, const char **text, int wantsName) {
    const char *name = ambiNameOfResult((int)result);
    if (text) *text = wantsName || !name ? name : ambiGetErrorString((ambiError_t)result);
    return text && name ? ambiSuccess : ambiErrorInvalidValue;
}

static inline ambiError_t ambiGiveDriverVersion(int *version) {
    if (version) *version = CUDART_VERSION;
    return version ? ambiSuccess : ambiErrorInvalidValue;
}

static inline int ambiFixedAttribute(CUdevice_attribute attribute) {
    ambiDialectDeviceProp limits;
    ambiSetTextureLimits(&limits);
#define AMBI_OTHER(name, number)
#define AMBI_ASKED(name, number, attribute)
#define AMBI_FIXED(name, number, value)                                                                                \
    if (attribute == (number)) return value;
#include <ambi/dialect/cuda_attributes.def>
#undef AMBI_ASKED
#undef AMBI_FIXED
    return 0;
}

static inline ambiError_t ambiDriverAttribute(int *value, CUdevice_attribute attribute, int device) {
    if (attribute < CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK || attribute >= CU_DEVICE_ATTRIBUTE_MAX)
        return ambiErrorInvalidValue;
    if (attribute == CU_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED ||
        attribute == CU_DEVICE_ATTRIBUTE_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR_SUPPORTED)
        return ambiHasVirtualMemory(value, device);
    AMBI_TRY(ambiDeviceGet(value, device));
    *value = ambiFixedAttribute(attribute);
#define AMBI_FIXED(name, number, value)
#define AMBI_ASKED(name, number, asked)                                                                                \
    if (attribute == (number)) *value = ambiOptionalAttribute(ambiDevAttr##asked, device);
#include <ambi/dialect/cuda_attributes.def>
#undef AMBI_OTHER
#undef AMBI_ASKED
#undef AMBI_FIXED
    return ambiSuccess;
}

static inline ambiError_t ambiPointerAttribute(void *result, CUpointer_attribute attribute, CUdeviceptr address) {
    ambiPointerAttributes found;
    AMBI_TRY(ambiPointerGetAttributes(&found, ambiPointerAt(address)));
    if (!result || found.type == ambiMemoryTypeUnregistered) return ambiErrorInvalidValue;
    switch (attribute) {
    case CU_POINTER_ATTRIBUTE_CONTEXT: return ambiPrimaryContextOf((ambiContext_t *)result, found.device);
    case CU_POINTER_ATTRIBUTE_MEMORY_TYPE:
        *(unsigned *)result = found.type == ambiMemoryTypeHost ? CU_MEMORYTYPE_HOST : CU_MEMORYTYPE_DEVICE;
        return ambiSuccess;
    case CU_POINTER_ATTRIBUTE_DEVICE_POINTER: memcpy(result, &found.devicePointer, sizeof(void *)); return ambiSuccess;
    case CU_POINTER_ATTRIBUTE_HOST_POINTER:
        if (!found.hostPointer) return ambiErrorInvalidValue;
        memcpy(result, &found.hostPointer, sizeof(void *));
        return ambiSuccess;
    case CU_POINTER_ATTRIBUTE_IS_MANAGED: *(unsigned *)result = found.type == ambiMemoryTypeManaged; return ambiSuccess;
    case CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL: *(int *)result = found.device; return ambiSuccess;
    default: return ambiErrorInvalidValue;
    }
}

/* `stream` is NULL for a copy that waits. */
static inline ambiError_t ambiCopyRectangle(const CUDA_MEMCPY2D *copy, const ambiStream_t *stream) {
    if (!copy) return ambiErrorInvalidValue;
    const CUdeviceptr source = copy->srcMemoryType == CU_MEMORYTYPE_HOST ? (uintptr_t)copy->srcHost : copy->srcDevice;
    const CUdeviceptr target = copy->dstMemoryType == CU_MEMORYTYPE_HOST ? (uintptr_t)copy->dstHost : copy->dstDevice;
    const size_t width = copy->WidthInBytes, height = copy->Height;
    ambiPitchedPtr from = {ambiPointerAt(source + copy->srcY * copy->srcPitch + copy->srcXInBytes), copy->srcPitch, 0,
                           0};
    ambiPitchedPtr to = {ambiPointerAt(target + copy->dstY * copy->dstPitch + copy->dstXInBytes), copy->dstPitch, 0, 0};
    if (copy->srcMemoryType == CU_MEMORYTYPE_ARRAY)
        AMBI_TRY(ambiFindRectangle(&from, copy->srcArray, copy->srcXInBytes, copy->srcY, width, height));
    if (copy->dstMemoryType == CU_MEMORYTYPE_ARRAY)
        AMBI_TRY(ambiFindRectangle(&to, copy->dstArray, copy->dstXInBytes, copy->dstY, width, height));
    const size_t toPitch = to.pitch ? to.pitch : width, fromPitch = from.pitch ? from.pitch : width;
    return stream ? ambiMemcpy2DAsync(to.ptr, toPitch, from.ptr, fromPitch, width, height, ambiMemcpyDefault, *stream)
                  : ambiMemcpy2D(to.ptr, toPitch, from.ptr, fromPitch, width, height, ambiMemcpyDefault);
}

/* The same for `stream`. */
static inline ambiError_t ambiCopyBetweenContexts(CUdeviceptr to, ambiContext_t toContext, CUdeviceptr from,
                                                  ambiContext_t fromContext, size_t bytes, const ambiStream_t *stream) {
    int toDevice = 0, fromDevice = 0;
    AMBI_TRY(ambiDeviceOfContext(&toDevice, toContext));
    AMBI_TRY(ambiDeviceOfContext(&fromDevice, fromContext));
    return stream ? ambiMemcpyPeerAsync(ambiPointerAt(to), toDevice, ambiPointerAt(from), fromDevice, bytes, *stream)
                  : ambiMemcpyPeer(ambiPointerAt(to), toDevice, ambiPointerAt(from), fromDevice, bytes);
}

static inline ambiError_t ambiCreatePhysical(void **handle, size_t bytes, const ambiMemAllocationProp *properties,
                                             unsigned long long flags) {
    ambiPhysicalMemory_t memory = NULL;
    AMBI_TRY(ambiMemCreate(handle ? &memory : NULL, bytes, properties, flags));
    if (handle) *handle = memory;
    return ambiSuccess;
}

static inline ambiError_t ambiImportPhysical(void **handle, void *file, ambiMemAllocationHandleType type) {
    ambiPhysicalMemory_t memory = NULL;
    AMBI_TRY(ambiMemImportFromShareableHandle(handle ? &memory : NULL, file, type));
    if (handle) *handle = memory;
    return ambiSuccess;
}
