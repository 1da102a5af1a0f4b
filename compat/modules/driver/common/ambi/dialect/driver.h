/* What both vendors' driver APIs have beyond their runtimes, for C and C++: contexts, fills of wider elements, and
 * virtual memory. */
#pragma once

#include <string.h>

#include <ambi/dialect/modules.h>
#include <ambi/dialect/properties.h>

AMBI_BEGIN_C

/* Contexts. A context names a device, and to make it current is to choose that device. As in HIP, a device's contexts
 * share its memory, streams and events, which last until they are freed or the device is reset. */

typedef struct ambiContext *ambiContext_t;

ambiError_t ambiCtxCreate(ambiContext_t *context, unsigned flags, int device);
ambiError_t ambiCtxDestroy(ambiContext_t context);
ambiError_t ambiCtxPushCurrent(ambiContext_t context);
ambiError_t ambiCtxPopCurrent(ambiContext_t *context);
ambiError_t ambiCtxSetCurrent(ambiContext_t context);
/* A thread that has never chosen one has the primary context of its device, as it would after any call to the runtime.
 */
ambiError_t ambiCtxGetCurrent(ambiContext_t *context);
ambiError_t ambiCtxGetDevice(int *device);
ambiError_t ambiCtxGetFlags(unsigned *flags);
ambiError_t ambiCtxEnablePeerAccess(ambiContext_t peer, unsigned flags);
ambiError_t ambiCtxDisablePeerAccess(ambiContext_t peer);
ambiError_t ambiDeviceOfContext(int *device, ambiContext_t context);
/* With no hold on it. */
ambiError_t ambiPrimaryContextOf(ambiContext_t *context, int device);

ambiError_t ambiDevicePrimaryCtxRetain(ambiContext_t *context, int device);
ambiError_t ambiDevicePrimaryCtxRelease(int device);
ambiError_t ambiDevicePrimaryCtxReset(int device);
ambiError_t ambiDevicePrimaryCtxSetFlags(int device, unsigned flags);
ambiError_t ambiDevicePrimaryCtxGetState(int device, unsigned *flags, int *isActive);

/* Virtual memory. Sizes and addresses are multiples of the granularity. Each back end has its own file of these. */

typedef struct ambiPhysicalMemory *ambiPhysicalMemory_t;

typedef struct ambiMemAllocationProp {
    ambiMemAllocationType type;
    union {
        ambiMemAllocationHandleType requestedHandleTypes, requestedHandleType; /* the second before ROCm 7 */
    };
    ambiMemLocation location;
    void *win32HandleMetaData;
    struct {
        unsigned char compressionType, gpuDirectRDMACapable;
        unsigned short usage;
    } allocFlags;
} ambiMemAllocationProp;

typedef enum ambiMemGranularity { ambiMemGranularityMinimum, ambiMemGranularityRecommended } ambiMemGranularity;

ambiError_t ambiHasVirtualMemory(int *has, int device);
ambiError_t ambiMemGetAllocationGranularity(size_t *bytes, const ambiMemAllocationProp *properties,
                                            ambiMemGranularity kind);
ambiError_t ambiMemAddressReserve(void **start, size_t bytes, size_t alignment, void *wanted, unsigned long long flags);
ambiError_t ambiMemAddressFree(void *start, size_t bytes);
ambiError_t ambiMemCreate(ambiPhysicalMemory_t *memory, size_t bytes, const ambiMemAllocationProp *properties,
                          unsigned long long flags);
/* The memory lasts while it is mapped. */
ambiError_t ambiMemRelease(ambiPhysicalMemory_t memory);
ambiError_t ambiMemMap(void *start, size_t bytes, size_t offset, ambiPhysicalMemory_t memory, unsigned long long flags);
ambiError_t ambiMemUnmap(void *start, size_t bytes);
ambiError_t ambiMemSetAccess(void *start, size_t bytes, const ambiMemAccessDesc *access, size_t count);
ambiError_t ambiMemGetAllocationPropertiesFromHandle(ambiMemAllocationProp *properties, ambiPhysicalMemory_t memory);
/* The caller closes the file, on both sides. */
ambiError_t ambiExportPhysicalMemory(int *file, ambiPhysicalMemory_t memory);
ambiError_t ambiImportPhysicalMemory(ambiPhysicalMemory_t *memory, int file);

/* The vendors' forms of those two. `file` is a descriptor, or as before ROCm 7.1 its address. */
ambiError_t ambiMemExportToShareableHandle(void *file, ambiPhysicalMemory_t memory, ambiMemAllocationHandleType type,
                                           unsigned long long flags);
ambiError_t ambiMemImportFromShareableHandle(ambiPhysicalMemory_t *memory, void *file,
                                             ambiMemAllocationHandleType type);

/* For those files: only a device's plain memory crosses the back ends. */
ambiError_t ambiCheckAllocationProp(const char *call, const ambiMemAllocationProp *properties);

/* The rest is inline, so that stream 0 and a device's attributes mean what they do in the caller's file. */

static inline ambiError_t ambiDriverInit(unsigned flags) {
    int count = 0;
    return flags ? ambiRecordFailure(ambiErrorInvalidValue, __func__) : ambiGetDeviceCount(&count);
}

static inline ambiError_t ambiDeviceGet(int *device, int number) {
    int lanes = 0;
    AMBI_TRY(ambiDeviceGetAttribute(device ? &lanes : NULL, ambiDevAttrWarpSize, number));
    *device = number;
    return ambiSuccess;
}

static inline ambiError_t ambiDeviceGetName(char *name, int length, int device) {
    ambiDeviceProp properties;
    AMBI_TRY(ambiGetDeviceProperties(name && length > 0 ? &properties : NULL, device));
    snprintf(name, (size_t)length, "%s", properties.name);
    return ambiSuccess;
}

static inline ambiError_t ambiDeviceTotalMem(size_t *bytes, int device) {
    ambiDeviceProp properties;
    AMBI_TRY(ambiGetDeviceProperties(bytes ? &properties : NULL, device));
    *bytes = properties.totalGlobalMem;
    return ambiSuccess;
}

static inline ambiError_t ambiDeviceComputeCapability(int *major, int *minor, int device) {
    AMBI_TRY(ambiDialectGetAttribute(major, ambiDevAttrComputeCapabilityMajor, device));
    return ambiDialectGetAttribute(minor, ambiDevAttrComputeCapabilityMinor, device);
}

/* Fills `count` elements of up to four bytes. The runtime fills only with bytes, so unless the value's are alike, the
 * first element is set and the filled part is then doubled. The first call covers it all, so that a fill that is too
 * long fails with nothing written. */
static inline ambiError_t ambiFillAsync(void *to, unsigned value, size_t elementBytes, size_t count,
                                        ambiStream_t stream) {
    unsigned char bytes[sizeof value];
    memcpy(bytes, &value, sizeof value);
    if ((uintptr_t)to % elementBytes != 0 || count > SIZE_MAX / elementBytes)
        return ambiRecordFailure(ambiErrorInvalidValue, __func__);
    const size_t total = count * elementBytes;
    AMBI_TRY(ambiMemsetAsync(to, bytes[0], total, stream));
    if (count == 0 || memcmp(bytes, bytes + 1, elementBytes - 1) == 0) return ambiSuccess;
    for (size_t i = 1; i < elementBytes; i++) AMBI_TRY(ambiMemsetAsync((char *)to + i, bytes[i], 1, stream));
    for (size_t filled = elementBytes; filled < total; filled *= 2) {
        const size_t more = filled < total - filled ? filled : total - filled;
        AMBI_TRY(ambiMemcpyAsync((char *)to + filled, to, more, ambiMemcpyDefault, stream));
    }
    return ambiSuccess;
}

static inline ambiError_t ambiFill(void *to, unsigned value, size_t elementBytes, size_t count) {
    AMBI_TRY(ambiFillAsync(to, value, elementBytes, count, NULL));
    return ambiStreamSynchronize(NULL);
}

AMBI_END_C
