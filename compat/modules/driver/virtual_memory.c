/* What the back ends' files of virtual memory share. */
#include <stdbool.h>

#include <ambi/dialect/driver.h>

ambiError_t ambiCheckAllocationProp(const char *call, const ambiMemAllocationProp *properties) {
    if (!properties) return ambiFail(ambiErrorInvalidValue, "%s: properties is NULL", call);
    if (properties->type != ambiMemAllocationTypePinned)
        return ambiFail(ambiErrorInvalidValue, "%s: the type must be pinned", call);
    if (properties->location.type != ambiMemLocationTypeDevice)
        return ambiFail(ambiErrorInvalidValue, "%s: the location must be a device", call);
    if (properties->requestedHandleTypes & ~ambiMemHandleTypePosixFileDescriptor)
        return ambiFail(ambiErrorNotSupported, "%s: the only shareable handle is a file descriptor", call);
    if (properties->allocFlags.compressionType || properties->allocFlags.gpuDirectRDMACapable ||
        properties->allocFlags.usage)
        return ambiFail(ambiErrorNotSupported, "%s: compression and RDMA are left out", call);
    int device = 0;
    return ambiDeviceGet(&device, properties->location.id);
}

ambiError_t ambiMemExportToShareableHandle(void *file, ambiPhysicalMemory_t memory, ambiMemAllocationHandleType type,
                                           unsigned long long flags) {
    if (!file || type != ambiMemHandleTypePosixFileDescriptor || flags)
        return ambiFail(ambiErrorInvalidValue, "%s: it needs a place for a file descriptor, and flags 0", __func__);
    return ambiExportPhysicalMemory(file, memory);
}

ambiError_t ambiMemImportFromShareableHandle(ambiPhysicalMemory_t *memory, void *file,
                                             ambiMemAllocationHandleType type) {
    if (!memory || type != ambiMemHandleTypePosixFileDescriptor)
        return ambiFail(ambiErrorInvalidValue, "%s: it needs a place for the memory, and a file descriptor", __func__);
    enum { MOST_FILES = 1 << 20 }; /* Linux's usual limit, and below the address of any variable */
    const bool isAddress = (intptr_t)file > MOST_FILES;
    return ambiImportPhysicalMemory(memory, isAddress ? *(const int *)file : (int)(intptr_t)file);
}
