#include "tiles.h"

#include "support/support.h"

static void requireMatrixUnit(void) {
    requireDevice();
    ambiDeviceProp device;
    ASSERT_OK(ambiGetDeviceProperties(&device, 0));
    static const char *const without[] = {"sm_7", "gfx900", "gfx906", "gfx908", "gfx10"};
    for (int i = 0; i < LENGTH(without); i++)
        if (strncmp(device.arch, without[i], strlen(without[i])) == 0) cr_skip_test("needs a matrix unit");
}

static void runInOneWave(const ambiKernel *kernel) {
    runChecks(kernel, (unsigned)deviceAttribute(ambiDevAttrWarpSize));
}

Test(tiles, multiply_each_type, .init = requireDevice) { runInOneWave(&checkNativeTiles_kernel); }
Test(tiles, multiply_by_shuffles, .init = requireDevice) { runInOneWave(&checkShuffleTiles_kernel); }
Test(tiles, multiply_in_every_layout_present, .init = requireMatrixUnit) {
    runInOneWave(&checkEveryLayoutPresent_kernel);
}
Test(tiles, a_wrong_lane_map_gives_a_wrong_product, .init = requireMatrixUnit) {
    runInOneWave(&checkWrongLaneMapsFail_kernel);
}

Test(tiles, the_models_match_the_real_instructions, .init = requireMatrixUnit) {
    if (onBackend("cpu")) cr_skip_test("the CPU has only the models");
    runInOneWave(&checkModelsAgainstInstructions_kernel);
}
