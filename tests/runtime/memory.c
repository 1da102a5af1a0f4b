#include "kernels.h"
#include "support/support.h"

TestSuite(memory, .init = requireDevice);

static void addOne(int *target, unsigned count, ambiStream_t stream) {
    ASSERT_OK(update_launch(ambiDim3(1, 1, 1), ambiDim3(count, 1, 1), 0, stream, (Update){target, 1, 1}));
}

static ambiMemoryType typeOf(const void *pointer) {
    ambiPointerAttributes attributes;
    ASSERT_OK(ambiPointerGetAttributes(&attributes, pointer));
    return attributes.type;
}

Test(memory, survives_a_trip_in_every_direction) {
    const int sent[3] = {1, -2, 3};
    int received[3] = {0}, *first = deviceMemory(sizeof sent), *second = deviceMemory(sizeof sent),
        *third = deviceMemory(sizeof sent);
    cr_assert_eq((uintptr_t)first % 256, 0);
    ASSERT_OK(ambiMemcpy(first, sent, sizeof sent, ambiMemcpyHostToDevice));
    ASSERT_OK(ambiMemcpy(second, first, sizeof sent, ambiMemcpyDeviceToDevice));
    ASSERT_OK(ambiMemcpyPeer(third, 0, second, 0, sizeof sent));
    ASSERT_OK(ambiMemset(third + 1, 0, sizeof(int)));
    ASSERT_OK(ambiMemcpy(received, third, sizeof sent, ambiMemcpyDefault));
    cr_assert(received[0] == 1 && received[1] == 0 && received[2] == 3);
    ASSERT_OK(ambiFree(first));
}

Test(memory, nothing_is_no_error) {
    void *pointer = &pointer;
    ASSERT_OK(ambiMalloc(&pointer, 0));
    ASSERT_OK(ambiFree(pointer));
    ASSERT_OK(ambiFree(NULL));
    ASSERT_OK(ambiMemcpy(NULL, NULL, 0, ambiMemcpyHostToDevice));
}

Test(memory, an_overrun_is_refused_and_writes_nothing) {
    enum { BYTES = 2 << 20 };
    char *device = deviceMemory(BYTES), ones[16], last = 1;
    memset(ones, 1, sizeof ones);
    ASSERT_STATUS(ambiErrorInvalidValue, ambiMemcpy(device + BYTES - 8, ones, sizeof ones, ambiMemcpyHostToDevice));
    ASSERT_STATUS(ambiErrorInvalidValue, ambiMemset(device + BYTES - 8, 1, sizeof ones));
    ASSERT_OK(ambiMemcpy(&last, device + BYTES - 1, 1, ambiMemcpyDeviceToHost));
    cr_assert_eq(last, 0);
}

Test(memory, only_the_start_of_a_live_allocation_can_be_freed) {
    char *device = deviceMemory(1024), local = 0;
    ASSERT_STATUS(ambiErrorInvalidValue, ambiFree(&local));
    ASSERT_OK(ambiFree(device));
    ASSERT_STATUS(ambiErrorInvalidValue, ambiFree(device));
}

Test(memory, each_kind_is_recognised) {
    int local = 0, *pinned = NULL;
    ASSERT_OK(ambiMallocHost((void **)&pinned, 64));
    cr_assert_eq(typeOf((char *)deviceMemory(64) + 63), ambiMemoryTypeDevice);
    cr_assert_eq(typeOf(managedMemory(64)), ambiMemoryTypeManaged);
    cr_assert_eq(typeOf(pinned), ambiMemoryTypeHost);
    cr_assert_eq(typeOf(&local), ambiMemoryTypeUnregistered);
    ASSERT_OK(ambiGetLastError());
    ASSERT_OK(ambiFreeHost(pinned));
}

Test(memory, a_kernel_reaches_mapped_and_registered_host_memory) {
    static _Alignas(4096) int own[1024];
    int *hosts[2] = {NULL, own}, *mapped = NULL;
    ASSERT_OK(ambiHostAlloc((void **)&hosts[0], sizeof(int), ambiHostAllocMapped));
    ASSERT_OK(ambiHostRegister(own, sizeof own, ambiHostRegisterMapped));
    ASSERT_STATUS(ambiErrorHostMemoryAlreadyRegistered, ambiHostRegister(own, sizeof own, ambiHostRegisterMapped));
    for (int i = 0; i < 2; i++) {
        *hosts[i] = 41;
        ASSERT_OK(ambiHostGetDevicePointer((void **)&mapped, hosts[i], 0));
        addOne(mapped, 1, NULL);
        ASSERT_OK(ambiDeviceSynchronize());
        cr_assert_eq(*hosts[i], 42);
    }
    ASSERT_OK(ambiHostUnregister(own));
    ASSERT_STATUS(ambiErrorHostMemoryNotRegistered, ambiHostUnregister(own));
}

Test(memory, managed_memory_takes_hints) {
    int *values = managedMemory(4096);
    ASSERT_OK(ambiMemAdvise(values, 4096, ambiMemAdviseSetPreferredLocation, 0));
    ASSERT_OK(ambiMemPrefetchAsync(values, 4096, 0, NULL));
    addOne(values, 1024, NULL);
    ASSERT_OK(ambiMemPrefetchAsync(values, 4096, ambiCpuDeviceId, NULL));
    ASSERT_OK(ambiDeviceSynchronize());
    cr_assert(values[0] == 1 && values[1023] == 1);
    ASSERT_STATUS(ambiErrorInvalidValue, ambiMemPrefetchAsync(deviceMemory(64), 64, 0, NULL));
}

Test(memory, pitched_rows_keep_their_place) {
    char sent[3][5] = {"abcd", "efgh", "ijkl"}, received[3][5] = {{0}}, *device = NULL;
    size_t pitch = 0;
    ASSERT_OK(ambiMallocPitch((void **)&device, &pitch, 5, 3));
    cr_assert(pitch >= 5 && pitch % 64 == 0);
    ASSERT_OK(ambiMemcpy2D(device, pitch, sent, 5, 5, 3, ambiMemcpyHostToDevice));
    ASSERT_OK(ambiMemset2D(device + pitch + 1, pitch, '-', 2, 2));
    ASSERT_OK(ambiMemcpy2DAsync(received, 5, device, pitch, 5, 3, ambiMemcpyDeviceToHost, NULL));
    ASSERT_OK(ambiStreamSynchronize(NULL));
    cr_assert_arr_eq(received, "abcd\0e--h\0i--l", sizeof received);
    ASSERT_STATUS(ambiErrorInvalidPitchValue, ambiMemcpy2D(device, pitch, sent, 4, 5, 3, ambiMemcpyHostToDevice));
}

Test(memory, a_box_is_cut_from_a_volume) {
    char sent[4][3][8], received[2][2][3];
    for (size_t i = 0; i < sizeof sent; i++) ((char *)sent)[i] = (char)i;
    ambiMemcpy3DParms in = {.srcPtr = make_ambiPitchedPtr(sent, 8, 8, 3),
                            .extent = make_ambiExtent(8, 3, 4),
                            .kind = ambiMemcpyHostToDevice};
    ASSERT_OK(ambiMalloc3D(&in.dstPtr, in.extent));
    ASSERT_OK(ambiMemcpy3D(&in));
    const ambiMemcpy3DParms out = {.srcPtr = in.dstPtr,
                                   .srcPos = make_ambiPos(5, 1, 2),
                                   .dstPtr = make_ambiPitchedPtr(received, 3, 3, 2),
                                   .extent = make_ambiExtent(3, 2, 2),
                                   .kind = ambiMemcpyDeviceToHost};
    ASSERT_OK(ambiMemcpy3D(&out));
    for (int i = 0; i < 12; i++)
        cr_assert_eq(received[i / 6][i / 3 % 2][i % 3], sent[2 + i / 6][1 + i / 3 % 2][5 + i % 3]);
}

Test(memory, stream_ordered_memory_lasts_until_its_work_is_done) {
    ambiStream_t stream;
    int *result = NULL, *scratch = NULL;
    ASSERT_OK(ambiStreamCreate(&stream));
    ASSERT_OK(ambiMallocHost((void **)&result, sizeof *result));
    ASSERT_OK(ambiMallocAsync((void **)&scratch, sizeof *scratch, stream));
    ASSERT_OK(ambiMemsetAsync(scratch, 0, sizeof *scratch, stream));
    for (int i = 0; i < 100; i++) addOne(scratch, 1, stream);
    ASSERT_OK(ambiMemcpyAsync(result, scratch, sizeof *result, ambiMemcpyDeviceToHost, stream));
    ASSERT_OK(ambiFreeAsync(scratch, stream));
    ASSERT_OK(ambiStreamSynchronize(stream));
    cr_assert_eq(*result, 100);
}

Test(memory, an_async_copy_has_read_plain_memory_when_it_returns) {
    int value = 5, *device = deviceMemory(sizeof value);
    ASSERT_OK(ambiMemcpyAsync(device, &value, sizeof value, ambiMemcpyHostToDevice, NULL));
    value = 6;
    ASSERT_OK(ambiMemcpy(&value, device, sizeof value, ambiMemcpyDeviceToHost));
    cr_assert_eq(value, 5);
}

Test(memory, some_is_free) {
    size_t available = 0, total = 0;
    deviceMemory(1 << 20);
    ASSERT_OK(ambiMemGetInfo(&available, &total));
    cr_assert(available > 0 && available < total);
}

Test(memory, symbols_are_written_read_and_bounded) {
    int doubled[4] = {0};
    ASSERT_OK(roundTripSymbols(doubled));
    cr_assert(doubled[0] == 2 && doubled[1] == 4 && doubled[2] == 6 && doubled[3] == 8);
    ASSERT_STATUS(ambiErrorInvalidValue, overrunSymbol());
    ASSERT_STATUS(ambiErrorInvalidSymbol, ambiMemcpyToSymbol(doubled, doubled, 4, 0, ambiMemcpyHostToDevice));
}
