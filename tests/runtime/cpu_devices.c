/* The CPU back end's settings, and its streams under load. */
#include <pthread.h>

#include "kernels.h"
#include "support/support.h"

static void poseAsTwoSmallDevices(void) {
    if (!onBackend("cpu")) cr_skip_test("a setting of the CPU back end");
    setenv("AMBI_CPU_DEVICES", "2", 1);
    setenv("AMBI_CPU_MEMORY", "4M", 1);
}

TestSuite(cpu_devices, .init = poseAsTwoSmallDevices);

Test(cpu_devices, each_has_its_own_memory_which_a_reset_of_the_other_spares) {
    void *first = NULL, *second = NULL;
    ambiPointerAttributes attributes;
    size_t available = 0;
    ASSERT_OK(ambiMalloc(&first, 3 << 20));
    ASSERT_STATUS(ambiErrorMemoryAllocation, ambiMalloc(&second, 3 << 20));
    ASSERT_OK(ambiSetDevice(1));
    ASSERT_OK(ambiMalloc(&second, 3 << 20));
    ASSERT_OK(ambiMemcpyPeer(second, 1, first, 0, 1 << 20));
    ASSERT_OK(ambiPointerGetAttributes(&attributes, second));
    cr_assert_eq(attributes.device, 1);
    ASSERT_OK(ambiDeviceReset());
    ASSERT_OK(ambiMemGetInfo(&available, NULL));
    cr_assert_eq(available, 4 << 20);
    ASSERT_OK(ambiFree(first));
    ASSERT_STATUS(ambiErrorInvalidDevice, ambiSetDevice(2));
}

Test(cpu_devices, a_stream_serves_only_its_own_device) {
    ambiStream_t stream;
    ambiEvent_t event;
    ASSERT_OK(ambiStreamCreate(&stream));
    ASSERT_OK(ambiSetDevice(1));
    ASSERT_OK(ambiEventCreate(&event));
    ASSERT_STATUS(ambiErrorInvalidResourceHandle, ambiEventRecord(event, stream));
    ASSERT_STATUS(ambiErrorInvalidResourceHandle,
                  update_launch(ambiDim3(1, 1, 1), ambiDim3(1, 1, 1), 0, stream, (Update){0}));
    ASSERT_OK(ambiDeviceEnablePeerAccess(0, 0));
    ASSERT_STATUS(ambiErrorPeerAccessAlreadyEnabled, ambiDeviceEnablePeerAccess(0, 0));
    ASSERT_OK(ambiDeviceDisablePeerAccess(0));
    ASSERT_STATUS(ambiErrorPeerAccessNotEnabled, ambiDeviceDisablePeerAccess(0));
}

Test(cpu_devices, one_is_synchronised_while_another_is_held_up, .timeout = 20) {
    int *flag = managedMemory(sizeof(int)), *value = managedMemory(sizeof(int));
    ASSERT_OK(waitAtGate_launch(ambiDim3(1, 1, 1), ambiDim3(1, 1, 1), 0, NULL, (Gate){flag}));
    ASSERT_OK(ambiSetDevice(1));
    ASSERT_OK(update_launch(ambiDim3(1, 1, 1), ambiDim3(1, 1, 1), 0, NULL, (Update){value, 0, 7}));
    ASSERT_OK(ambiDeviceSynchronize());
    cr_assert_eq(*value, 7);
    ASSERT_OK(ambiSetDevice(0));
    ASSERT_STATUS(ambiErrorNotReady, ambiStreamQuery(NULL));
    *(volatile int *)flag = 1;
    ASSERT_OK(ambiDeviceSynchronize());
}

Test(cpu_devices, a_wrong_setting_is_named) {
    int count = -1;
    setenv("AMBI_CPU_MEMORY", "4 MB", 1);
    ASSERT_STATUS(ambiErrorInitializationError, ambiGetDeviceCount(&count));
    ASSERT_DETAIL("AMBI_CPU_MEMORY must be");
    cr_assert_eq(count, 0);
}

enum { THREADS = 16, STREAMS = 4, ROUNDS = 1600 }; /* four calls in a round: 102,400 in all */

/* Each round goes to another stream, and depends on the last through an event. */
static ambiError_t relay(int *result) {
    ambiStream_t streams[STREAMS];
    ambiEvent_t done;
    int *values = NULL;
    AMBI_TRY(ambiEventCreate(&done));
    AMBI_TRY(ambiMalloc((void **)&values, 2 * sizeof(int)));
    AMBI_TRY(ambiMemset(values, 0, 2 * sizeof(int)));
    AMBI_TRY(ambiStreamSynchronize(NULL));
    for (int i = 0; i < STREAMS; i++) AMBI_TRY(ambiStreamCreateWithFlags(&streams[i], ambiStreamNonBlocking));
    for (int round = 0; round < ROUNDS; round++) {
        ambiStream_t stream = streams[round % STREAMS];
        int *from = values + round % 2, *to = values + 1 - round % 2;
        AMBI_TRY(ambiStreamWaitEvent(stream, done, 0));
        AMBI_TRY(update_launch(ambiDim3(1, 1, 1), ambiDim3(1, 1, 1), 0, stream, (Update){from, -1, round}));
        AMBI_TRY(ambiMemcpyAsync(to, from, sizeof(int), ambiMemcpyDeviceToDevice, stream));
        AMBI_TRY(ambiEventRecord(done, stream));
    }
    AMBI_TRY(ambiEventSynchronize(done));
    AMBI_TRY(ambiMemcpy(result, values, sizeof(int), ambiMemcpyDeviceToHost));
    for (int i = 0; i < STREAMS; i++) AMBI_TRY(ambiStreamDestroy(streams[i]));
    AMBI_TRY(ambiEventDestroy(done));
    return ambiFree(values);
}

static void *runRelay(void *result) {
    if (relay(result) != ambiSuccess) *(int *)result = -1;
    return NULL;
}

Test(cpu_devices, sixteen_host_threads_share_many_streams) {
    pthread_t threads[THREADS];
    int results[THREADS];
    size_t available = 0;
    for (int i = 0; i < THREADS; i++) cr_assert_eq(pthread_create(&threads[i], NULL, runRelay, &results[i]), 0);
    for (int i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
        cr_assert_eq(results[i], ROUNDS / 2, "thread %d got %d", i, results[i]);
    }
    ASSERT_OK(ambiMemGetInfo(&available, NULL));
    cr_assert_eq(available, 4 << 20);
}
