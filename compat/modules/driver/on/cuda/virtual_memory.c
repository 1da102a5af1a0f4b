/* Virtual memory on NVIDIA is the driver's. */
#include <ambi/dialect/driver.h>

#include "entry_points.h"

_Static_assert(sizeof(CUdeviceptr) == sizeof(void *) && sizeof(CUmemGenericAllocationHandle) == sizeof(void *),
               "addresses and handles are passed as they are");
_Static_assert(sizeof(CUmemAccessDesc) == sizeof(ambiMemAccessDesc), "the runtime's descriptor is the driver's");

static CUmemAllocationProp driversForm(const ambiMemAllocationProp *properties) {
    return (CUmemAllocationProp){.type = CU_MEM_ALLOCATION_TYPE_PINNED,
                                 .requestedHandleTypes = (CUmemAllocationHandleType)properties->requestedHandleTypes,
                                 .location = {.type = CU_MEM_LOCATION_TYPE_DEVICE, .id = properties->location.id}};
}

ambiError_t ambiHasVirtualMemory(int *has, int device) {
    AMBI_TRY(ambiDeviceGet(has, device)); /* which starts the driver */
    RETURN_FROM_DRIVER(cuDeviceGetAttribute, has, CU_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED, device);
}

ambiError_t ambiMemGetAllocationGranularity(size_t *bytes, const ambiMemAllocationProp *properties,
                                            ambiMemGranularity kind) {
    AMBI_TRY(ambiCheckAllocationProp(__func__, properties));
    const CUmemAllocationProp drivers = driversForm(properties);
    RETURN_FROM_DRIVER(cuMemGetAllocationGranularity, bytes, &drivers, (CUmemAllocationGranularity_flags)kind);
}

ambiError_t ambiMemAddressReserve(void **start, size_t bytes, size_t alignment, void *wanted,
                                  unsigned long long flags) {
    AMBI_TRY(ambiDriverInit(0));
    RETURN_FROM_DRIVER(cuMemAddressReserve, (CUdeviceptr *)start, bytes, alignment, (uintptr_t)wanted, flags);
}

ambiError_t ambiMemAddressFree(void *start, size_t bytes) {
    RETURN_FROM_DRIVER(cuMemAddressFree, (uintptr_t)start, bytes);
}

ambiError_t ambiMemCreate(ambiPhysicalMemory_t *memory, size_t bytes, const ambiMemAllocationProp *properties,
                          unsigned long long flags) {
    AMBI_TRY(ambiCheckAllocationProp(__func__, properties));
    const CUmemAllocationProp drivers = driversForm(properties);
    RETURN_FROM_DRIVER(cuMemCreate, (CUmemGenericAllocationHandle *)memory, bytes, &drivers, flags);
}

ambiError_t ambiMemRelease(ambiPhysicalMemory_t memory) { RETURN_FROM_DRIVER(cuMemRelease, (uintptr_t)memory); }

ambiError_t ambiMemMap(void *start, size_t bytes, size_t offset, ambiPhysicalMemory_t memory,
                       unsigned long long flags) {
    RETURN_FROM_DRIVER(cuMemMap, (uintptr_t)start, bytes, offset, (uintptr_t)memory, flags);
}

ambiError_t ambiMemUnmap(void *start, size_t bytes) { RETURN_FROM_DRIVER(cuMemUnmap, (uintptr_t)start, bytes); }

ambiError_t ambiMemSetAccess(void *start, size_t bytes, const ambiMemAccessDesc *access, size_t count) {
    RETURN_FROM_DRIVER(cuMemSetAccess, (uintptr_t)start, bytes, (const CUmemAccessDesc *)access, count);
}

static ambiError_t getDriversProperties(CUmemAllocationProp *properties, ambiPhysicalMemory_t memory) {
    RETURN_FROM_DRIVER(cuMemGetAllocationPropertiesFromHandle, properties, (uintptr_t)memory);
}

ambiError_t ambiMemGetAllocationPropertiesFromHandle(ambiMemAllocationProp *properties, ambiPhysicalMemory_t memory) {
    if (!properties) return ambiFail(ambiErrorInvalidValue, "%s: properties is NULL", __func__);
    CUmemAllocationProp drivers = {0};
    AMBI_TRY(getDriversProperties(&drivers, memory));
    *properties =
        (ambiMemAllocationProp){.type = ambiMemAllocationTypePinned,
                                .requestedHandleTypes = (ambiMemAllocationHandleType)drivers.requestedHandleTypes,
                                .location = {.type = ambiMemLocationTypeDevice, .id = drivers.location.id}};
    return ambiSuccess;
}

ambiError_t ambiExportPhysicalMemory(int *file, ambiPhysicalMemory_t memory) {
    RETURN_FROM_DRIVER(cuMemExportToShareableHandle, file, (uintptr_t)memory, CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR,
                       0);
}

ambiError_t ambiImportPhysicalMemory(ambiPhysicalMemory_t *memory, int file) {
    AMBI_TRY(ambiDriverInit(0));
    void *asPointer = (void *)(intptr_t)file; /* NOLINT(performance-no-int-to-ptr) */
    RETURN_FROM_DRIVER(cuMemImportFromShareableHandle, (CUmemGenericAllocationHandle *)memory, asPointer,
                       CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR);
}
