/* NVML's queries in terms of the runtime. */
#include <stdatomic.h>
#include <stdbool.h>
#include <string.h>

#include <ambi/dialect/nvml.h>

enum { MAX_DEVICES = 64 };

/* A handle is the address of its device's place here. */
static struct nvmlDevice_st { char unused; } devices[MAX_DEVICES];

static atomic_int users;

#define REQUIRE(condition)                                                                                             \
    if (users == 0) return NVML_ERROR_UNINITIALIZED;                                                                   \
    if (!(condition)) return NVML_ERROR_INVALID_ARGUMENT

static int indexOf(nvmlDevice_t device) { return (int)(device - devices); }

const char *nvmlErrorString(nvmlReturn_t result) {
    switch (result) {
    case NVML_SUCCESS: return "Success";
    case NVML_ERROR_UNINITIALIZED: return "Uninitialized";
    case NVML_ERROR_INVALID_ARGUMENT: return "Invalid Argument";
    case NVML_ERROR_NOT_SUPPORTED: return "Not Supported";
    case NVML_ERROR_INSUFFICIENT_SIZE: return "Insufficient Size";
    case NVML_ERROR_DRIVER_NOT_LOADED: return "Driver Not Loaded";
    default: return "Unknown Error";
    }
}

nvmlReturn_t nvmlInit(void) {
    int count = 0;
    if (ambiGetDeviceCount(&count) != ambiSuccess) return NVML_ERROR_DRIVER_NOT_LOADED;
    users++;
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlShutdown(void) {
    REQUIRE(true);
    users--;
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetCount(unsigned *count) {
    int present = 0;
    REQUIRE(count);
    if (ambiGetDeviceCount(&present) != ambiSuccess) return NVML_ERROR_UNKNOWN;
    *count = (unsigned)(present < MAX_DEVICES ? present : MAX_DEVICES);
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetHandleByIndex(unsigned index, nvmlDevice_t *device) {
    unsigned count = 0;
    REQUIRE(device && nvmlDeviceGetCount(&count) == NVML_SUCCESS && index < count);
    *device = &devices[index];
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetName(nvmlDevice_t device, char *name, unsigned bytes) {
    ambiDeviceProp properties;
    REQUIRE(device && name);
    if (ambiGetDeviceProperties(&properties, indexOf(device)) != ambiSuccess) return NVML_ERROR_UNKNOWN;
    const size_t needed = strlen(properties.name) + 1;
    if (needed > bytes) return NVML_ERROR_INSUFFICIENT_SIZE;
    memcpy(name, properties.name, needed);
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetMemoryInfo(nvmlDevice_t device, nvmlMemory_t *memory) {
    int current = 0;
    size_t unused = 0, total = 0;
    REQUIRE(device && memory);
    if (ambiGetDevice(&current) != ambiSuccess || ambiSetDevice(indexOf(device)) != ambiSuccess)
        return NVML_ERROR_UNKNOWN;
    const ambiError_t status = ambiMemGetInfo(&unused, &total);
    if (ambiSetDevice(current) != ambiSuccess || status != ambiSuccess) return NVML_ERROR_UNKNOWN;
    *memory = (nvmlMemory_t){.total = total, .free = unused, .used = total - unused};
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetMaxClockInfo(nvmlDevice_t device, nvmlClockType_t type, unsigned *megahertz) {
    int kilohertz = 0;
    REQUIRE(device && megahertz && (unsigned)type <= NVML_CLOCK_MEM);
    const ambiDeviceAttr clock = type == NVML_CLOCK_MEM ? ambiDevAttrMemoryClockRate : ambiDevAttrClockRate;
    if (ambiDeviceGetAttribute(&kilohertz, clock, indexOf(device)) != ambiSuccess || kilohertz <= 0)
        return NVML_ERROR_NOT_SUPPORTED;
    *megahertz = (unsigned)kilohertz / 1000;
    return NVML_SUCCESS;
}

#pragma GCC diagnostic ignored "-Wunused-parameter"
#define REFUSE(name, ...)                                                                                              \
    nvmlReturn_t nvmlDeviceGet##name(nvmlDevice_t device, __VA_ARGS__) {                                               \
        REQUIRE(device);                                                                                               \
        return NVML_ERROR_NOT_SUPPORTED;                                                                               \
    }
AMBI_NVML_SENSORS(REFUSE) /* NOLINT(misc-unused-parameters) */
