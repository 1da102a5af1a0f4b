/* A device's settings and names, and the asynchronous forms of the pitched copies and fills. */
#include "support/support.h"

TestSuite(settings, .init = requireDevice);

Test(settings, the_flags_that_were_set_are_read_back) {
    unsigned flags = 0;
    ASSERT_OK(ambiSetDeviceFlags(ambiDeviceScheduleYield));
    ASSERT_OK(ambiGetDeviceFlags(&flags));
    cr_assert(flags & ambiDeviceScheduleYield, "the flags are %#x", flags);
    ASSERT_STATUS(ambiErrorInvalidValue, ambiSetDeviceFlags(1u << 20));
}

Test(settings, the_bus_id_names_the_devices_bus) {
    char text[32];
    ASSERT_OK(ambiDeviceGetPCIBusId(text, sizeof text, 0));
    cr_assert_not_null(strchr(text, ':'));
    cr_assert_eq(strtol(strchr(text, ':') + 1, NULL, 16), deviceAttribute(ambiDevAttrPciBusId), "the id is %s", text);
    ASSERT_STATUS(ambiErrorInvalidDevice, ambiDeviceGetPCIBusId(text, sizeof text, 99));
}

Test(settings, a_cache_preference_is_taken) {
    if (onBackend("hip")) cr_skip_test("HIP's answer depends on its version");
    ASSERT_OK(ambiDeviceSetCacheConfig(ambiFuncCachePreferShared));
    ASSERT_STATUS(ambiErrorInvalidValue, ambiDeviceSetCacheConfig((ambiFuncCache)17));
}

Test(settings, only_managed_memory_is_attached_to_a_stream) {
    if (onBackend("hip")) cr_skip_test("HIP attaches any memory");
    ambiStream_t stream;
    ASSERT_OK(ambiStreamCreate(&stream));
    ASSERT_OK(ambiStreamAttachMemAsync(stream, managedMemory(64), 0, ambiMemAttachSingle));
    ASSERT_STATUS(ambiErrorInvalidValue, ambiStreamAttachMemAsync(stream, deviceMemory(64), 0, ambiMemAttachSingle));
}

enum { WIDTH = 8, HEIGHT = 4, DEPTH = 3, BYTES = WIDTH * HEIGHT * DEPTH };

Test(settings, pitched_fills_and_copies_follow_each_other_in_a_stream) {
    unsigned char got[DEPTH][HEIGHT][WIDTH];
    const ambiPitchedPtr first = make_ambiPitchedPtr(deviceMemory(BYTES), WIDTH, WIDTH, HEIGHT);
    const ambiPitchedPtr second = make_ambiPitchedPtr(deviceMemory(BYTES), WIDTH, WIDTH, HEIGHT);
    const ambiMemcpy3DParms shift = {.srcPtr = first,
                                     .dstPtr = second,
                                     .dstPos = make_ambiPos(1, 1, 1),
                                     .extent = make_ambiExtent(WIDTH - 1, HEIGHT - 1, DEPTH - 1),
                                     .kind = ambiMemcpyDeviceToDevice};
    ambiStream_t stream;
    ASSERT_OK(ambiStreamCreate(&stream));
    ASSERT_OK(ambiMemset3DAsync(first, 1, make_ambiExtent(5, 2, DEPTH), stream));
    ASSERT_OK(ambiMemset2DAsync(first.ptr, WIDTH, 2, 3, 1, stream));
    ASSERT_OK(ambiMemcpy3DAsync(&shift, stream));
    ASSERT_OK(ambiMemcpyPeerAsync(first.ptr, 0, second.ptr, 0, BYTES, stream));
    ASSERT_OK(ambiMemcpy(got, first.ptr, BYTES, ambiMemcpyDeviceToHost));
    for (int i = 0; i < BYTES; i++) {
        const int x = i % WIDTH - 1, y = i / WIDTH % HEIGHT - 1, z = i / WIDTH / HEIGHT - 1; /* before the shift */
        const int wanted = x < 0 || y < 0 || z < 0 ? 0 : x < 3 && y == 0 && z == 0 ? 2 : x < 5 && y < 2;
        cr_assert_eq(got[z + 1][y + 1][x + 1], wanted, "byte %d", i);
    }
}
