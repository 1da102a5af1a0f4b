/* What the vendor's real runtime answers on a machine with no card. */
#include <ambi/gemm.h>

#include "kernels.h"
#include "support/support.h"

static void requireNoDevice(void) {
    int count = 0;
    if (ambiGetDeviceCount(&count) == ambiSuccess) cr_skip_test("needs a machine with no device");
}

TestSuite(no_device, .init = requireNoDevice);

static void assertNamesTheCause(ambiError_t status) {
    cr_assert(status == ambiErrorNoDevice || status == ambiErrorInsufficientDriver, "got %s", ambiGetErrorName(status));
    ASSERT_DETAIL("driver");
    ASSERT_DETAIL(onBackend("cuda") ? "NVIDIA" : "amdgpu");
}

Test(no_device, the_count_is_zero) {
    int count = 7;
    assertNamesTheCause(ambiGetDeviceCount(&count));
    cr_assert_eq(count, 0);
    assertNamesTheCause(ambiGetLastError());
}

Test(no_device, properties_stay_untouched) {
    ambiDeviceProp properties = {.warpSize = 7};
    assertNamesTheCause(ambiGetDeviceProperties(&properties, 0));
    cr_assert_eq(properties.warpSize, 7);
}

Test(no_device, allocation_names_the_cause) {
    void *pointer = NULL;
    assertNamesTheCause(ambiMalloc(&pointer, 16));
    cr_assert_null(pointer);
}

Test(no_device, a_launch_names_the_cause) {
    assertNamesTheCause(update_launch(ambiDim3(1, 1, 1), ambiDim3(1, 1, 1), 0, NULL, (Update){0}));
}

Test(no_device, a_matmul_names_the_cause) {
    float one = 1, c = 5;
    assertNamesTheCause(
        ambiSgemm(ambiRowMajor, ambiNoTrans, ambiNoTrans, 1, 1, 1, 1, &one, 1, &one, 1, 0, &c, 1, NULL));
    cr_assert_eq(c, 5);
}
