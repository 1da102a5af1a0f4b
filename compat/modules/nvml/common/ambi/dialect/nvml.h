/* NVML's queries off NVIDIA. What the runtime knows is answered. A sensor gives NVML_ERROR_NOT_SUPPORTED, as on a card
 * that lacks it, and never a made-up reading. Devices are numbered as the runtime numbers them. */
#pragma once

#include <ambi/runtime.h>

#define NVML_DEVICE_NAME_BUFFER_SIZE 64
#define NVML_DEVICE_NAME_V2_BUFFER_SIZE 96

#define nvmlClocksThrottleReasonNone 0x0ull
#define nvmlClocksThrottleReasonSwPowerCap 0x4ull
#define nvmlClocksThrottleReasonSwThermalSlowdown 0x20ull
#define nvmlClocksThrottleReasonHwThermalSlowdown 0x40ull
#define nvmlClocksThrottleReasonHwPowerBrakeSlowdown 0x80ull
#define nvmlClocksThrottleReasonAll 0x1ffull

#define nvmlInit nvmlInit_v2
#define nvmlDeviceGetCount nvmlDeviceGetCount_v2
#define nvmlDeviceGetHandleByIndex nvmlDeviceGetHandleByIndex_v2

AMBI_BEGIN_C

typedef struct nvmlDevice_st *nvmlDevice_t;

typedef enum {
    NVML_SUCCESS,
    NVML_ERROR_UNINITIALIZED,
    NVML_ERROR_INVALID_ARGUMENT,
    NVML_ERROR_NOT_SUPPORTED,
    NVML_ERROR_NO_PERMISSION,
    NVML_ERROR_NOT_FOUND = 6,
    NVML_ERROR_INSUFFICIENT_SIZE,
    NVML_ERROR_DRIVER_NOT_LOADED = 9,
    NVML_ERROR_UNKNOWN = 999,
} nvmlReturn_t;

typedef enum { NVML_CLOCK_GRAPHICS, NVML_CLOCK_SM, NVML_CLOCK_MEM } nvmlClockType_t;
typedef enum { NVML_TEMPERATURE_GPU } nvmlTemperatureSensors_t;
typedef enum { NVML_TEMPERATURE_THRESHOLD_SHUTDOWN, NVML_TEMPERATURE_THRESHOLD_SLOWDOWN } nvmlTemperatureThresholds_t;
typedef enum {
    NVML_TOTAL_POWER_SAMPLES,
    NVML_GPU_UTILIZATION_SAMPLES,
    NVML_MEMORY_UTILIZATION_SAMPLES
} nvmlSamplingType_t;
typedef enum { NVML_VALUE_TYPE_DOUBLE, NVML_VALUE_TYPE_UNSIGNED_INT } nvmlValueType_t;

typedef struct {
    unsigned long long total, free, used; /* in bytes */
} nvmlMemory_t;

typedef struct {
    unsigned gpu, memory;
} nvmlUtilization_t;

typedef struct {
    unsigned long long timeStamp;
    union {
        double dVal;
        unsigned uiVal;
    } sampleValue;
} nvmlSample_t;

const char *nvmlErrorString(nvmlReturn_t result);
nvmlReturn_t nvmlInit(void);
nvmlReturn_t nvmlShutdown(void);
nvmlReturn_t nvmlDeviceGetCount(unsigned *count);
nvmlReturn_t nvmlDeviceGetHandleByIndex(unsigned index, nvmlDevice_t *device);
nvmlReturn_t nvmlDeviceGetName(nvmlDevice_t device, char *name, unsigned bytes);
nvmlReturn_t nvmlDeviceGetMemoryInfo(nvmlDevice_t device, nvmlMemory_t *memory);
nvmlReturn_t nvmlDeviceGetMaxClockInfo(nvmlDevice_t device, nvmlClockType_t type, unsigned *megahertz);

/* The sensors: each has its name, and the parameters that follow the device. */
#define AMBI_NVML_SENSORS(SENSOR)                                                                                      \
    SENSOR(ClockInfo, nvmlClockType_t type, unsigned *megahertz)                                                       \
    SENSOR(PowerUsage, unsigned *milliwatts)                                                                           \
    SENSOR(PowerManagementLimit, unsigned *milliwatts)                                                                 \
    SENSOR(Temperature, nvmlTemperatureSensors_t sensor, unsigned *celsius)                                            \
    SENSOR(TemperatureThreshold, nvmlTemperatureThresholds_t threshold, unsigned *celsius)                             \
    SENSOR(CurrentClocksThrottleReasons, unsigned long long *reasons)                                                  \
    SENSOR(FanSpeed, unsigned *percent)                                                                                \
    SENSOR(UtilizationRates, nvmlUtilization_t *rates)                                                                 \
    SENSOR(Samples, nvmlSamplingType_t type, unsigned long long since, nvmlValueType_t *valueType, unsigned *count,    \
           nvmlSample_t *samples)

#define AMBI_NVML_DECLARE(name, ...) nvmlReturn_t nvmlDeviceGet##name(nvmlDevice_t device, __VA_ARGS__);
AMBI_NVML_SENSORS(AMBI_NVML_DECLARE)
#undef AMBI_NVML_DECLARE

AMBI_END_C
