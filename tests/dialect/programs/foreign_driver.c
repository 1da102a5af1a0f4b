/* HIP's contexts and virtual memory where they are not HIP's own, from C. */
#include <unistd.h>

#include <hip/hip_runtime_api.h>

#include "check.h"

/* A second handle of the same memory, as another process would get it. */
static hipMemGenericAllocationHandle_t share(hipMemGenericAllocationHandle_t memory) {
    const hipMemAllocationHandleType type = hipMemHandleTypePosixFileDescriptor;
    hipMemGenericAllocationHandle_t byValue = NULL, byAddress = NULL;
    hipMemAllocationProp properties;
    int file = -1;
    CHECK(hipMemExportToShareableHandle(&file, memory, type, 0));
    CHECK(hipMemImportFromShareableHandle(&byValue, (void *)(intptr_t)file, type));
    CHECK(hipMemImportFromShareableHandle(&byAddress, &file, type));
    CHECK(close(file));
    EXPECT(hipMemImportFromShareableHandle(&byAddress, &file, type) != hipSuccess, 1);
    CHECK(hipMemRelease(byValue));
    CHECK(hipMemGetAllocationPropertiesFromHandle(&properties, byAddress));
    EXPECT(properties.location.type, hipMemLocationTypeDevice);
    return byAddress;
}

int main(void) {
    hipCtx_t context = NULL;
    hipDevice_t device = -1;
    int has = 0;
    CHECK(hipInit(0));
    CHECK(hipCtxCreate(&context, 0, 0));
    CHECK(hipCtxGetDevice(&device));
    CHECK(hipDeviceGetAttribute(&has, hipDeviceAttributeVirtualMemoryManagementSupported, device));
    EXPECT(has, 1);

    const hipMemAllocationProp properties = {.type = hipMemAllocationTypePinned,
                                             .requestedHandleType = hipMemHandleTypePosixFileDescriptor,
                                             .location = {.type = hipMemLocationTypeDevice, .id = device}};
    const hipMemAccessDesc access = {properties.location, hipMemAccessFlagsProtReadWrite};
    hipMemGenericAllocationHandle_t memory = NULL;
    hipDeviceptr_t start = NULL;
    size_t bytes = 0;
    unsigned short last = 0;
    CHECK(hipMemGetAllocationGranularity(&bytes, &properties, hipMemAllocationGranularityMinimum));
    CHECK(hipMemAddressReserve(&start, bytes, 4 * bytes, NULL, 0));
    EXPECT((uintptr_t)start % (4 * bytes), 0);
    CHECK(hipMemCreate(&memory, bytes, &properties, 0));
    CHECK(hipMemMap(start, bytes, 0, memory, 0));
    CHECK(hipMemSetAccess(start, bytes, &access, 1));
    CHECK(hipMemsetD16(start, 0x1234, bytes / sizeof last));
    CHECK(hipDeviceSynchronize());
    const hipMemGenericAllocationHandle_t imported = share(memory);
    CHECK(hipMemUnmap(start, bytes));
    CHECK(hipMemRelease(memory));

    CHECK(hipMemMap(start, bytes, 0, imported, 0));
    CHECK(hipMemSetAccess(start, bytes, &access, 1));
    CHECK(hipMemcpyDtoH(&last, (char *)start + bytes - sizeof last, sizeof last));
    EXPECT(last, 0x1234);
    CHECK(hipMemUnmap(start, bytes));
    CHECK(hipMemRelease(imported));
    CHECK(hipMemAddressFree(start, bytes));

    CHECK(hipCtxDestroy(context));
    EXPECT(hipCtxPushCurrent(context), hipErrorInvalidContext);
    puts("ok");
}
