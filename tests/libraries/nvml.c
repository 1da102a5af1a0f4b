/* NVML's queries, off NVIDIA. */
#include <nvml.h>

#include "support.h"

Test(nvml, it_tells_what_the_runtime_knows_and_invents_no_reading, .init = requireDevice) {
    unsigned count = 0, reading = 0;
    nvmlDevice_t device = NULL;
    nvmlMemory_t memory = {0};
    ambiDeviceProp properties;
    char name[sizeof properties.name];
    ASSERT_OK(ambiGetDeviceProperties(&properties, 0));
    EXPECT_RESULT(NVML_ERROR_UNINITIALIZED, nvmlDeviceGetCount(&count));
    DO(nvmlInit());
    DO(nvmlDeviceGetCount(&count));
    EXPECT_RESULT(NVML_ERROR_INVALID_ARGUMENT, nvmlDeviceGetHandleByIndex(count, &device));
    DO(nvmlDeviceGetHandleByIndex_v2(0, &device));
    EXPECT_RESULT(NVML_ERROR_INSUFFICIENT_SIZE, nvmlDeviceGetName(device, name, 1));
    DO(nvmlDeviceGetName(device, name, sizeof name));
    cr_expect_str_eq(name, properties.name);
    DO(nvmlDeviceGetMemoryInfo(device, &memory));
    cr_expect(memory.total == properties.totalGlobalMem && memory.free + memory.used == memory.total);
    EXPECT_RESULT(NVML_ERROR_NOT_SUPPORTED, nvmlDeviceGetTemperature(device, NVML_TEMPERATURE_GPU, &reading));
    cr_expect_str_eq(nvmlErrorString(NVML_ERROR_NOT_SUPPORTED), "Not Supported");
    DO(nvmlShutdown());
    EXPECT_RESULT(NVML_ERROR_UNINITIALIZED, nvmlShutdown());
}
