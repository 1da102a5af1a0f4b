#include "tiles.h"

#include "support/support.h"

static void requireMatrixUnit(void) {
    requireDevice();
    ambiDeviceProp device;
    ASSERT_OK(ambiGetDeviceProperties(&device, 0));
    if (strcmp(device.matrixInstruction, "none") == 0) cr_skip_test("needs a matrix unit");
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
