/* Kernels that fail on purpose. Keep these suites away from a sanitizer. */
#include <signal.h>

#include "kernels.h"
#include "support/support.h"

#include <criterion/redirect.h> /* after criterion.h */

static void requireCpu(void) {
    if (!onBackend("cpu")) cr_skip_test("undefined on a GPU");
}

TestSuite(faults, .init = requireDevice);
TestSuite(faults_on_cpu, .init = requireCpu);

Test(faults, a_trap_shows_at_the_next_synchronisation_and_stays) {
    if (onBackend("hip")) cr_skip_test("HIP ends the process");
    ASSERT_OK(trapAtOnce_launch(ambiDim3(3, 1, 1), ambiDim3(64, 1, 1), 0, NULL, 40));
    ASSERT_STATUS(ambiErrorLaunchFailure, ambiDeviceSynchronize());
    ASSERT_STATUS(ambiErrorLaunchFailure, ambiStreamSynchronize(NULL));
}

static void assertFaults(const ambiKernel *kernel, ambiError_t expected, const char *words) {
    Checks checks = {managedMemory(sizeof(Verdict)), NULL};
    void *arguments = &checks;
    ASSERT_OK(ambiLaunchDescribed(kernel, ambiDim3(1, 1, 1), ambiDim3(8, 1, 1), 0, NULL, &arguments));
    ASSERT_STATUS(expected, ambiDeviceSynchronize());
    ASSERT_DETAIL(kernel->name);
    ASSERT_DETAIL(words);
    ASSERT_OK(ambiDeviceReset());
    runChecks(&useLargeStack_kernel, 16);
}

Test(faults_on_cpu, a_mask_without_its_caller_is_named) {
    assertFaults(&omitOwnLane_kernel, ambiErrorLaunchFailure, "omits the calling lane");
}
Test(faults_on_cpu, a_deadlock_is_named) {
    assertFaults(&waitForAbsentLane_kernel, ambiErrorLaunchFailure, "deadlock");
}
Test(faults_on_cpu, a_failed_assertion_is_named) {
    assertFaults(&failAssertion_kernel, ambiErrorAssert, "!checks.verdict");
}

Test(faults_on_cpu, a_crash_is_named_and_the_process_goes_on) {
    assertFaults(&overflowStack_kernel, ambiErrorIllegalAddress, "stack overflow");
    assertFaults(&writeNowhere_kernel, ambiErrorIllegalAddress, "illegal address");
    assertFaults(&overflowStack_kernel, ambiErrorIllegalAddress, "stack overflow");
}

Test(faults_on_cpu, a_crash_is_caught_whatever_the_hosts_signal_mask) {
    sigset_t all;
    sigfillset(&all);
    cr_assert_eq(pthread_sigmask(SIG_BLOCK, &all, NULL), 0);
    assertFaults(&writeNowhere_kernel, ambiErrorIllegalAddress, "illegal address");
}

Test(faults_on_cpu, a_fault_is_printed_with_its_kernel_and_its_thread) {
    cr_redirect_stderr();
    ASSERT_OK(trapAtOnce_launch(ambiDim3(1, 1, 1), ambiDim3(64, 1, 1), 0, NULL, 40));
    ASSERT_STATUS(ambiErrorLaunchFailure, ambiDeviceSynchronize());
    cr_assert_stderr_eq_str("ambi: the device has stopped: kernel trapAtOnce, block (0, 0, 0), thread (40, 0, 0): the "
                            "kernel called __trap\n");
}

Test(faults_on_cpu, a_division_by_zero_goes_on) {
    runChecksOn(&divideByZero_kernel, ambiDim3(2, 1, 1), ambiDim3(8, 1, 1), 0, deviceMemory(2 * sizeof(long long)));
}

Test(faults_on_cpu, stale_handles_and_host_pointers_are_refused) {
    ambiStream_t stream;
    ambiEvent_t event;
    int local = 0, other = 1;
    ASSERT_OK(ambiStreamCreate(&stream));
    ASSERT_OK(ambiEventCreate(&event));
    ASSERT_OK(ambiStreamDestroy(stream));
    ASSERT_OK(ambiEventDestroy(event));
    ASSERT_STATUS(ambiErrorInvalidResourceHandle, ambiStreamSynchronize(stream));
    ASSERT_STATUS(ambiErrorInvalidResourceHandle,
                  update_launch(ambiDim3(1, 1, 1), ambiDim3(1, 1, 1), 0, stream, (Update){0}));
    ASSERT_STATUS(ambiErrorInvalidResourceHandle, ambiEventRecord(event, NULL));
    ASSERT_STATUS(ambiErrorInvalidValue, ambiMemcpy(&local, &other, sizeof local, ambiMemcpyHostToDevice));
    ASSERT_DETAIL("not device memory");
    cr_assert_eq(local, 0);
}

Test(faults_on_cpu, a_fill_of_a_static_says_to_use_ambicc) {
    static int onHost;
    cr_redirect_stderr();
    ASSERT_OK(ambiMemset(&onHost, 0, sizeof onHost));
    char said[256] = "";
    cr_assert(fgets(said, sizeof said, cr_get_redirected_stderr()));
    cr_assert(strstr(said, "is a static variable") && strstr(said, "ambicc"), "%s", said);
}
