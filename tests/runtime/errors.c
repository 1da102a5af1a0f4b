#include <pthread.h>

#include "support/support.h"

TestSuite(errors, .init = requireDevice);

Test(error_text, uses_ambis_names_on_every_back_end) {
    cr_assert_str_eq(ambiGetErrorName(ambiSuccess), "ambiSuccess");
    cr_assert_str_eq(ambiGetErrorName(ambiErrorMemoryAllocation), "ambiErrorMemoryAllocation");
    cr_assert_str_eq(ambiGetErrorString(ambiErrorMemoryAllocation), "out of memory");
    cr_assert_not_null(ambiGetErrorString((ambiError_t)987));
}

Test(error_text, a_detail_may_quote_the_one_before) {
    ASSERT_STATUS(ambiErrorUnknown, ambiFail(ambiErrorUnknown, "inner %d", 7));
    ASSERT_STATUS(ambiErrorUnknown, ambiFail(ambiErrorUnknown, "outer: %s", ambiGetErrorDetail()));
    cr_assert_str_eq(ambiGetErrorDetail(), "outer: inner 7");
}

Test(error_text, check_exits_with_a_failure, .exit_code = EXIT_FAILURE) {
    cr_assert_not_null(freopen("/dev/null", "w", stderr));
    AMBI_CHECK(ambiGetDeviceCount(NULL));
}

Test(errors, the_last_error_outlives_later_successes_until_read) {
    ASSERT_STATUS(ambiErrorInvalidDevice, ambiSetDevice(99));
    ASSERT_OK(ambiDeviceSynchronize());
    ASSERT_STATUS(ambiErrorInvalidDevice, ambiPeekAtLastError());
    ASSERT_STATUS(ambiErrorInvalidDevice, ambiGetLastError());
    ASSERT_DETAIL("ambiSetDevice");
    ASSERT_OK(ambiGetLastError());
}

Test(errors, the_newest_error_wins) {
    ASSERT_STATUS(ambiErrorInvalidDevice, ambiSetDevice(99));
    ASSERT_STATUS(ambiErrorInvalidValue, ambiGetDeviceProperties(NULL, 0));
    ASSERT_STATUS(ambiErrorInvalidValue, ambiGetLastError());
    ASSERT_OK(ambiGetLastError());
}

static void *failElsewhere(void *status) {
    *(ambiError_t *)status = ambiSetDevice(99);
    return NULL;
}

Test(errors, belong_to_their_thread) {
    pthread_t thread;
    ambiError_t theirs = ambiSuccess;
    cr_assert_eq(pthread_create(&thread, NULL, failElsewhere, &theirs), 0);
    pthread_join(thread, NULL);
    ASSERT_STATUS(ambiErrorInvalidDevice, theirs);
    ASSERT_OK(ambiGetLastError());
    cr_assert_str_empty(ambiGetErrorDetail());
}

Test(errors, no_memory_is_named_and_harmless) {
    void *pointer = NULL;
    ASSERT_STATUS(ambiErrorMemoryAllocation, ambiMalloc(&pointer, (size_t)1 << 50));
    ASSERT_DETAIL("out of memory");
    cr_assert_null(pointer);
    ASSERT_OK(ambiMalloc(&pointer, 16));
}
