/* Virtual memory on AMD is HIP's. Before ROCm 6 its calls only fail. */
#include <ambi/dialect/driver.h>

static hipMemAllocationProp hipsForm(const ambiMemAllocationProp *properties) {
    return (hipMemAllocationProp){.type = properties->type,
                                  .requestedHandleType = properties->requestedHandleTypes,
                                  .location = properties->location};
}

ambiError_t ambiHasVirtualMemory(int *has, int device) {
#if HIP_VERSION_MAJOR >= 6
    return ambiDeviceGetAttribute(has, hipDeviceAttributeVirtualMemoryManagementSupported, device);
#else
    AMBI_TRY(ambiDeviceGet(has, device));
    *has = 0;
    return ambiSuccess;
#endif
}

ambiError_t ambiMemGetAllocationGranularity(size_t *bytes, const ambiMemAllocationProp *properties,
                                            ambiMemGranularity kind) {
    AMBI_TRY(ambiCheckAllocationProp(__func__, properties));
    const hipMemAllocationProp hips = hipsForm(properties);
    return ambiRecord(hipMemGetAllocationGranularity(bytes, &hips, (hipMemAllocationGranularity_flags)kind), __func__);
}

ambiError_t ambiMemAddressReserve(void **start, size_t bytes, size_t alignment, void *wanted,
                                  unsigned long long flags) {
    return ambiRecord(hipMemAddressReserve(start, bytes, alignment, wanted, flags), __func__);
}

ambiError_t ambiMemAddressFree(void *start, size_t bytes) {
    return ambiRecord(hipMemAddressFree(start, bytes), __func__);
}

ambiError_t ambiMemCreate(ambiPhysicalMemory_t *memory, size_t bytes, const ambiMemAllocationProp *properties,
                          unsigned long long flags) {
    AMBI_TRY(ambiCheckAllocationProp(__func__, properties));
    const hipMemAllocationProp hips = hipsForm(properties);
    hipMemGenericAllocationHandle_t handle = NULL;
    AMBI_TRY(ambiRecord(hipMemCreate(memory ? &handle : NULL, bytes, &hips, flags), __func__));
    if (memory) *memory = (ambiPhysicalMemory_t)handle;
    return ambiSuccess;
}

ambiError_t ambiMemRelease(ambiPhysicalMemory_t memory) {
    return ambiRecord(hipMemRelease((hipMemGenericAllocationHandle_t)memory), __func__);
}

ambiError_t ambiMemMap(void *start, size_t bytes, size_t offset, ambiPhysicalMemory_t memory,
                       unsigned long long flags) {
    return ambiRecord(hipMemMap(start, bytes, offset, (hipMemGenericAllocationHandle_t)memory, flags), __func__);
}

ambiError_t ambiMemUnmap(void *start, size_t bytes) { return ambiRecord(hipMemUnmap(start, bytes), __func__); }

ambiError_t ambiMemSetAccess(void *start, size_t bytes, const ambiMemAccessDesc *access, size_t count) {
    return ambiRecord(hipMemSetAccess(start, bytes, access, count), __func__);
}

ambiError_t ambiMemGetAllocationPropertiesFromHandle(ambiMemAllocationProp *properties, ambiPhysicalMemory_t memory) {
    if (!properties) return ambiFail(ambiErrorInvalidValue, "%s: properties is NULL", __func__);
    hipMemAllocationProp hips = {0};
    AMBI_TRY(
        ambiRecord(hipMemGetAllocationPropertiesFromHandle(&hips, (hipMemGenericAllocationHandle_t)memory), __func__));
    *properties = (ambiMemAllocationProp){
        .type = hips.type, .requestedHandleTypes = hips.requestedHandleType, .location = hips.location};
    return ambiSuccess;
}

ambiError_t ambiExportPhysicalMemory(int *file, ambiPhysicalMemory_t memory) {
    return ambiRecord(hipMemExportToShareableHandle(file, (hipMemGenericAllocationHandle_t)memory,
                                                    hipMemHandleTypePosixFileDescriptor, 0),
                      __func__);
}

ambiError_t ambiImportPhysicalMemory(ambiPhysicalMemory_t *memory, int file) {
    enum { TAKES_VALUE_FROM = 70100000 }; /* an older runtime takes the descriptor's address */
    int version = 0;
    AMBI_TRY(ambiRecord(hipRuntimeGetVersion(&version), __func__));
    void *given = version < TAKES_VALUE_FROM ? &file : (void *)(intptr_t)file; /* NOLINT(performance-no-int-to-ptr) */
    hipMemGenericAllocationHandle_t handle = NULL;
    AMBI_TRY(
        ambiRecord(hipMemImportFromShareableHandle(&handle, given, hipMemHandleTypePosixFileDescriptor), __func__));
    *memory = (ambiPhysicalMemory_t)handle;
    return ambiSuccess;
}
