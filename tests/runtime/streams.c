#include <pthread.h>
#include <unistd.h>

#include "kernels.h"
#include "support/support.h"

TestSuite(streams, .init = requireDevice);

static ambiStream_t newStream(unsigned flags) {
    ambiStream_t stream;
    ASSERT_OK(ambiStreamCreateWithFlags(&stream, flags));
    return stream;
}

static ambiEvent_t newEvent(unsigned flags) {
    ambiEvent_t event;
    ASSERT_OK(ambiEventCreateWithFlags(&event, flags));
    return event;
}

/* The digits of the result spell the order in which the launches ran. */
static ambiError_t appendDigit(int *number, int digit, ambiStream_t stream) {
    return update_launch(ambiDim3(1, 1, 1), ambiDim3(1, 1, 1), 0, stream, (Update){number, 10, digit});
}

/* Loads the kernel too, which CUDA cannot do while another kernel waits at a gate. */
static int *pinnedZero(void) {
    int *number = NULL;
    ASSERT_OK(ambiMallocHost((void **)&number, sizeof *number));
    *number = 0;
    ASSERT_OK(appendDigit(number, 0, NULL));
    ASSERT_OK(ambiDeviceSynchronize());
    return number;
}

static void closeGate(int *flag, ambiStream_t stream) {
    ASSERT_OK(waitAtGate_launch(ambiDim3(1, 1, 1), ambiDim3(1, 1, 1), 0, stream, (Gate){flag}));
}

/* First gives work that wrongly ignores the gate time to run. */
static void openGate(int *flag) {
    usleep(20000);
    __atomic_store_n(flag, 1, __ATOMIC_SEQ_CST);
}

Test(streams, unfinished_work_is_not_ready_and_no_error) {
    int *gate = pinnedZero();
    ambiStream_t stream = newStream(0);
    ambiEvent_t start = newEvent(0), stop = newEvent(0);
    float milliseconds = -1;
    ASSERT_OK(ambiEventRecord(start, stream));
    ASSERT_OK(ambiEventSynchronize(start));
    closeGate(gate, stream);
    ASSERT_OK(ambiEventRecord(stop, stream));
    ASSERT_STATUS(ambiErrorNotReady, ambiStreamQuery(stream));
    ASSERT_STATUS(ambiErrorNotReady, ambiEventQuery(stop));
    ASSERT_STATUS(ambiErrorNotReady, ambiEventElapsedTime(&milliseconds, start, stop));
    ASSERT_OK(ambiGetLastError());
    openGate(gate);
    ASSERT_OK(ambiEventSynchronize(stop));
    ASSERT_OK(ambiEventElapsedTime(&milliseconds, start, stop));
    cr_assert_geq(milliseconds, 19);
    ASSERT_OK(ambiStreamSynchronize(stream));
    ASSERT_OK(ambiStreamQuery(stream));
}

Test(streams, the_null_stream_and_blocking_streams_take_turns) {
    int *gate = pinnedZero(), *number = pinnedZero();
    ambiStream_t first = newStream(0), second = newStream(0);
    closeGate(gate, first);
    ASSERT_OK(appendDigit(number, 1, first));
    ASSERT_OK(appendDigit(number, 2, NULL));
    ASSERT_OK(appendDigit(number, 3, second));
    openGate(gate);
    ASSERT_OK(ambiDeviceSynchronize());
    cr_assert_eq(*number, 123);
}

Test(streams, a_non_blocking_stream_overtakes_the_null_stream) {
    int *gate = pinnedZero(), *number = pinnedZero();
    ambiStream_t stream = newStream(ambiStreamNonBlocking);
    closeGate(gate, NULL);
    ASSERT_OK(appendDigit(number, 2, NULL));
    ASSERT_OK(appendDigit(number, 1, stream));
    ASSERT_OK(ambiStreamSynchronize(stream));
    openGate(gate);
    ASSERT_OK(ambiDeviceSynchronize());
    cr_assert_eq(*number, 12);
}

Test(streams, an_event_orders_two_streams_even_once_both_handles_are_gone) {
    int *gate = pinnedZero(), *number = pinnedZero();
    ambiStream_t first = newStream(ambiStreamNonBlocking), second = newStream(ambiStreamNonBlocking);
    ambiEvent_t event = newEvent(ambiEventDisableTiming);
    closeGate(gate, first);
    ASSERT_OK(appendDigit(number, 1, first));
    ASSERT_OK(ambiEventRecord(event, first));
    ASSERT_OK(ambiStreamWaitEvent(second, event, 0));
    ASSERT_OK(appendDigit(number, 2, second));
    openGate(gate);
    ASSERT_OK(ambiEventDestroy(event));
    ASSERT_OK(ambiStreamDestroy(first));
    ASSERT_OK(ambiStreamSynchronize(second));
    cr_assert_eq(*number, 12);
}

static void appendTwo(void *number) { *(int *)number = *(int *)number * 10 + 2; }

static void appendFour(ambiStream_t stream, ambiError_t status, void *number) {
    (void)stream;
    *(int *)number = *(int *)number * 10 + (status == ambiSuccess ? 4 : 9);
}

Test(streams, host_functions_run_in_order) {
    int *number = pinnedZero();
    ambiStream_t stream = newStream(0);
    ASSERT_OK(appendDigit(number, 1, stream));
    ASSERT_OK(ambiLaunchHostFunc(stream, appendTwo, number));
    ASSERT_OK(appendDigit(number, 3, stream));
    ASSERT_OK(ambiStreamAddCallback(stream, appendFour, number, 0));
    ASSERT_OK(ambiStreamSynchronize(stream));
    cr_assert_eq(*number, 1234);
}

Test(streams, keep_their_flags_and_priority) {
    int least = 0, greatest = 0, priority = 7;
    unsigned flags = 0;
    ambiStream_t stream;
    ASSERT_OK(ambiDeviceGetStreamPriorityRange(&least, &greatest));
    ASSERT_OK(ambiStreamCreateWithPriority(&stream, ambiStreamNonBlocking, greatest));
    ASSERT_OK(ambiStreamGetFlags(stream, &flags));
    ASSERT_OK(ambiStreamGetPriority(stream, &priority));
    cr_assert(greatest < least && priority == greatest && flags == ambiStreamNonBlocking);
}

Test(streams, an_event_without_a_time_gives_none) {
    ambiEvent_t unrecorded = newEvent(0), untimed = newEvent(ambiEventDisableTiming);
    float milliseconds = -1;
    ASSERT_OK(ambiEventQuery(unrecorded));
    ASSERT_OK(ambiEventRecord(untimed, NULL));
    ASSERT_OK(ambiEventSynchronize(untimed));
    ASSERT_STATUS(ambiErrorInvalidResourceHandle, ambiEventElapsedTime(&milliseconds, unrecorded, unrecorded));
    ASSERT_STATUS(ambiErrorInvalidResourceHandle, ambiEventElapsedTime(&milliseconds, untimed, untimed));
}

enum { HOST_THREADS = 4, LAUNCHES = 200 };

static void *countInOwnStream(void *counters) {
    ambiStream_t stream;
    AMBI_CHECK(ambiStreamCreate(&stream));
    for (int i = 0; i < LAUNCHES; i++)
        AMBI_CHECK(update_launch(ambiDim3(4, 1, 1), ambiDim3(8, 1, 1), 0, stream, (Update){counters, 1, 1}));
    AMBI_CHECK(ambiStreamDestroy(stream));
    return NULL;
}

Test(streams, serve_several_host_threads) {
    int(*counters)[32] = managedMemory(HOST_THREADS * sizeof *counters);
    pthread_t threads[HOST_THREADS];
    for (int i = 0; i < HOST_THREADS; i++)
        cr_assert_eq(pthread_create(&threads[i], NULL, countInOwnStream, counters[i]), 0);
    for (int i = 0; i < HOST_THREADS; i++) pthread_join(threads[i], NULL);
    ASSERT_OK(ambiDeviceSynchronize());
    for (int i = 0; i < HOST_THREADS * 32; i++) cr_assert_eq(counters[i / 32][i % 32], LAUNCHES);
}
