#include "support/support.h"

TestSuite(device, .init = requireDevice);

Test(device, properties_describe_a_usable_card) {
    ambiDeviceProp properties;
    ASSERT_OK(ambiGetDeviceProperties(&properties, 0));
    cr_assert(*properties.name && *properties.arch);
    cr_assert(properties.warpSize == 32 || properties.warpSize == 64);
    cr_assert_eq(properties.maxThreadsPerBlock, 1024);
    cr_assert_eq(properties.multiProcessorCount, deviceAttribute(ambiDevAttrMultiProcessorCount));
    cr_assert_geq(properties.sharedMemPerBlock, 48 << 10);
    cr_assert_geq(properties.sharedMemPerBlockOptin, properties.sharedMemPerBlock);
    cr_assert_gt(properties.totalGlobalMem, 1 << 28);
}

Test(device, a_gpu_has_clocks_and_peak_rates) {
    if (onBackend("cpu")) cr_skip_test("the CPU reports no clocks");
    ambiDeviceProp properties;
    ASSERT_OK(ambiGetDeviceProperties(&properties, 0));
    cr_assert(properties.clockRate > 100000 && properties.memoryClockRate > 100000);
    cr_assert(properties.peakBandwidth > 1e10 && properties.peakBandwidth < 1e14, "%g", properties.peakBandwidth);
    cr_assert(properties.peakFlops > 1e11 && properties.peakFlops < 1e15, "%g", properties.peakFlops);
}

Test(device, an_unknown_one_leaves_the_output_untouched) {
    ambiDeviceProp properties = {.warpSize = 7};
    ASSERT_STATUS(ambiErrorInvalidDevice, ambiGetDeviceProperties(&properties, 99));
    ASSERT_DETAIL("no device 99");
    ASSERT_STATUS(ambiErrorInvalidDevice, ambiGetDeviceProperties(&properties, -1));
    cr_assert_eq(properties.warpSize, 7);
}

Test(device, is_selected_and_has_versions) {
    int device = -1, driver = 0, runtime = 0, canAccess = -1;
    ASSERT_OK(ambiSetDevice(0));
    ASSERT_OK(ambiGetDevice(&device));
    ASSERT_OK(ambiDriverGetVersion(&driver));
    ASSERT_OK(ambiRuntimeGetVersion(&runtime));
    ASSERT_OK(ambiDeviceCanAccessPeer(&canAccess, 0, 0));
    cr_assert(device == 0 && driver > 0 && runtime > 0 && canAccess == 0);
}

Test(device, keeps_a_limit) {
    size_t value = 0;
    const ambiError_t status = ambiDeviceSetLimit(ambiLimitStackSize, 4096);
    if (onBackend("hip") && status == ambiErrorUnsupportedLimit) cr_skip_test("this HIP cannot set limits");
    ASSERT_OK(ambiDeviceGetLimit(&value, ambiLimitStackSize));
    cr_assert_eq(value, 4096);
}

Test(device, works_again_after_a_reset) {
    for (int round = 0; round < 2; round++) {
        ambiStream_t stream;
        void *workspace = NULL;
        ASSERT_OK(ambiStreamCreate(&stream));
        ASSERT_OK(ambiMallocWorkspace(&workspace, 1024, stream));
        ASSERT_OK(ambiMemsetAsync(workspace, 1, 1024, stream));
        ASSERT_OK(ambiFreeAsync(workspace, stream));
        ASSERT_OK(ambiStreamSynchronize(stream));
        ASSERT_OK(ambiDeviceReset());
    }
}
