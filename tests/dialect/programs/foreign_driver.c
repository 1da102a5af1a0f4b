/* HIP's contexts and virtual memory where they are not HIP's own, from C. */
#include <hip/hip_runtime_api.h>

#include "check.h"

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
    CHECK(hipMemcpyDtoH(&last, (char *)start + bytes - sizeof last, sizeof last));
    EXPECT(last, 0x1234);
    CHECK(hipMemUnmap(start, bytes));
    CHECK(hipMemRelease(memory));
    CHECK(hipMemAddressFree(start, bytes));

    CHECK(hipCtxDestroy(context));
    EXPECT(hipCtxPushCurrent(context), hipErrorInvalidContext);
    puts("ok");
}
