/* The host API from C. */
#include <hip/hip_runtime_api.h>

#include "check.h"

int main(void) {
    hipDeviceProp_t properties;
    hipPitchedPtr box;
    const hipMemcpyKind kind = hipMemcpyDeviceToHost;
    const hipExtent extent = {4, 3, 2};
    int last = 0;
    CHECK(hipGetDeviceProperties(&properties, 0));
    EXPECT(properties.maxThreadsPerBlock, 1024);
    int version = 0;
    CHECK(hipRuntimeGetVersion(&version));
    EXPECT(version / 10000000, HIP_VERSION_MAJOR);
    CHECK(hipMalloc3D(&box, extent));
    CHECK(hipMemset3D(box, 7, extent));
    CHECK(hipMemcpy(&last, (char *)box.ptr + 5 * box.pitch, sizeof last, kind));
    EXPECT(last, 0x07070707);
    CHECK(hipFree(box.ptr));
    puts("ok");
}
