/* What the examples share. */
#pragma once

#include <string.h>

#include <ambi/ambi.h>

/* With no device it exits with 77, which CTest counts as a skip, or with 1 under AMBI_REQUIRE_DEVICE=1. */
static inline ambiDeviceProp openDevice(void) {
    ambiDeviceProp device;
    if (ambiGetDeviceProperties(&device, 0) != ambiSuccess) {
        const char *required = getenv("AMBI_REQUIRE_DEVICE");
        fprintf(stderr, "No device to run on. %s\n", ambiGetErrorDetail());
        exit(required && strcmp(required, "1") == 0 ? EXIT_FAILURE : 77);
    }
    printf("Device: %s; platform: %s; wave size: %d\n", device.name, ambiGetBuildInfo()->platform, device.warpSize);
    return device;
}

/* Memory that the host and the device can both use. */
static inline void *allocateShared(size_t bytes) {
    void *memory = NULL;
    AMBI_CHECK(ambiMallocManaged(&memory, bytes, ambiMemAttachGlobal));
    return memory;
}

/* Events time the device's work between these two calls, in the null stream. */
typedef struct {
    ambiEvent_t start, stop;
} Stopwatch;

static inline Stopwatch startStopwatch(void) {
    Stopwatch watch;
    AMBI_CHECK(ambiEventCreate(&watch.start));
    AMBI_CHECK(ambiEventCreate(&watch.stop));
    AMBI_CHECK(ambiEventRecord(watch.start, NULL));
    return watch;
}

/* Waits for the work, and gives its seconds. */
static inline double stopStopwatch(Stopwatch watch) {
    AMBI_CHECK(ambiEventRecord(watch.stop, NULL));
    AMBI_CHECK(ambiEventSynchronize(watch.stop));
    float milliseconds = 0;
    AMBI_CHECK(ambiEventElapsedTime(&milliseconds, watch.start, watch.stop));
    AMBI_CHECK(ambiEventDestroy(watch.start));
    AMBI_CHECK(ambiEventDestroy(watch.stop));
    return milliseconds / 1e3;
}

static inline int verdict(long wrong) {
    if (wrong) printf("FAILED: %ld wrong\n", wrong);
    else printf("PASSED\n");
    return wrong ? EXIT_FAILURE : EXIT_SUCCESS;
}
