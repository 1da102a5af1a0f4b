#include "card.h"

#include <limits.h>

#include "devices.h"
#include "scheduler/fiber.h"
#include "scheduler/grid.h"
#include "scheduler/pool.h"

const ambiCardLimits *ambiLimitsAt(int waveSize) {
    static const ambiCardLimits nvidia = {.launch = {.maxBlockDepth = 64, .maxGridHeight = 65535},
                                          .sharedBytes = 48 << 10,
                                          .sharedBytesOptin = AMBI_CPU_MAX_SHARED_BYTES,
                                          .sharedBytesPerUnit = 228 << 10};
    static const ambiCardLimits amd = {
        .launch = {.maxBlockDepth = 1024, .maxGridHeight = 65535, .countsThreadsIn32Bits = true},
        .sharedBytes = 64 << 10,
        .sharedBytesOptin = 64 << 10,
        .sharedBytesPerUnit = 64 << 10};
    return waveSize == 32 ? &nvidia : &amd;
}

int ambiDeviceWaveSize(void) { return &ambiCpuProgramWaveSize ? ambiCpuProgramWaveSize : AMBI_CPU_WAVE_SIZE; }

static ambiError_t answer(const char *call, int *result, int value) {
    if (!result) return ambiFail(ambiErrorInvalidValue, "%s: the result's pointer is NULL", call);
    *result = value;
    return ambiSuccess;
}

static _Atomic unsigned deviceFlags;

/* They say how the host should wait, which changes no result. */
ambiError_t ambiSetDeviceFlags(unsigned flags) {
    if (flags >= 2 * ambiDeviceLmemResizeToMax)
        return ambiFail(ambiErrorInvalidValue, "%s: unknown flags %#x", __func__, flags);
    if (__builtin_popcount(flags &
                           (ambiDeviceScheduleSpin | ambiDeviceScheduleYield | ambiDeviceScheduleBlockingSync)) > 1)
        return ambiFail(ambiErrorInvalidValue, "%s: flags %#x name several ways to wait", __func__, flags);
    deviceFlags = flags;
    return ambiSuccess;
}

ambiError_t ambiGetDeviceFlags(unsigned *flags) {
    AMBI_REQUIRE(flags);
    *flags = deviceFlags | ambiDeviceMapHost;
    return ambiSuccess;
}

ambiError_t ambiDeviceGetPCIBusId(char *text, int length, int device) {
    AMBI_REQUIRE(text);
    AMBI_TRY(ambiCheckDevice(__func__, device));
    if (length > 0 && snprintf(text, (size_t)length, "0000:%02x:00.0", (unsigned)device) < length) return ambiSuccess;
    return ambiFail(ambiErrorInvalidValue, "%s: %d bytes are too few", __func__, length);
}

/* In CUDA's form. */
enum { VERSION = 1000 * AMBI_VERSION_MAJOR + 10 * AMBI_VERSION_MINOR };
ambiError_t ambiDriverGetVersion(int *version) { return answer(__func__, version, VERSION); }
ambiError_t ambiRuntimeGetVersion(int *version) { return answer(__func__, version, VERSION); }

/* -1 if there is no such attribute. */
static int attributeValue(ambiDeviceAttr attribute) {
    const ambiCardLimits *card = ambiLimitsAt(ambiDeviceWaveSize());
    switch (attribute) {
    case ambiDevAttrMaxThreadsPerBlock:
    case ambiDevAttrMaxBlockDimX:
    case ambiDevAttrMaxBlockDimY: return AMBI_MAX_BLOCK_THREADS;
    case ambiDevAttrMaxBlockDimZ: return (int)card->launch.maxBlockDepth;
    case ambiDevAttrMaxGridDimX: return INT_MAX;
    case ambiDevAttrMaxGridDimY:
    case ambiDevAttrMaxGridDimZ: return (int)card->launch.maxGridHeight;
    case ambiDevAttrMaxSharedMemoryPerBlock: return card->sharedBytes;
    case ambiDevAttrMaxSharedMemoryPerBlockOptin: return card->sharedBytesOptin;
    case ambiDevAttrMaxSharedMemoryPerMultiprocessor: return card->sharedBytesPerUnit;
    case ambiDevAttrTotalConstantMemory:
    case ambiDevAttrMaxRegistersPerMultiprocessor:
    case ambiDevAttrMaxRegistersPerBlock: return 64 << 10;
    case ambiDevAttrWarpSize: return ambiDeviceWaveSize();
    case ambiDevAttrMultiProcessorCount: return ambiCoreCount();
    case ambiDevAttrMaxBlocksPerMultiprocessor: return ambiResidentBlocksPerCore();
    case ambiDevAttrMaxThreadsPerMultiProcessor: return ambiResidentBlocksPerCore() * AMBI_MAX_BLOCK_THREADS;
    case ambiDevAttrComputeCapabilityMajor: return 9;
    case ambiDevAttrComputeCapabilityMinor: return ambiDeviceWaveSize() == 32 ? 0 : 4;
    case ambiDevAttrMaxPitch: return INT_MAX;
    case ambiDevAttrTextureAlignment: return 256;
    case ambiDevAttrAsyncEngineCount:
    case ambiDevAttrSingleToDoublePrecisionPerfRatio: return 2;
    case ambiDevAttrCooperativeLaunch:
    case ambiDevAttrUnifiedAddressing:
    case ambiDevAttrGpuOverlap:
    case ambiDevAttrHostNativeAtomicSupported:
    case ambiDevAttrDirectManagedMemAccessFromHost:
    case ambiDevAttrStreamPrioritiesSupported:
    case ambiDevAttrComputePreemptionSupported:
    case ambiDevAttrIntegrated:
    case ambiDevAttrCanMapHostMemory:
    case ambiDevAttrConcurrentKernels:
    case ambiDevAttrManagedMemory:
    case ambiDevAttrConcurrentManagedAccess:
    case ambiDevAttrMemoryPoolsSupported: return 1;
    case ambiDevAttrMemoryPoolSupportedHandleTypes: return ambiMemHandleTypePosixFileDescriptor;
    case ambiDevAttrEccEnabled:
    case ambiDevAttrKernelExecTimeout:
    case ambiDevAttrPageableMemoryAccess:
    case ambiDevAttrPciDomainId:
    case ambiDevAttrIsMultiGpuBoard:
    case ambiDevAttrComputeMode:
    case ambiDevAttrClockRate:
    case ambiDevAttrMemoryClockRate:
    case ambiDevAttrGlobalMemoryBusWidth:
    case ambiDevAttrL2CacheSize:
    case ambiDevAttrPciBusId:
    case ambiDevAttrPciDeviceId: return 0;
    }
    return -1;
}

ambiError_t ambiDeviceGetAttribute(int *value, ambiDeviceAttr attribute, int device) {
    AMBI_TRY(ambiCheckDevice(__func__, device));
    const int found = attribute == ambiDevAttrPciBusId ? device : attributeValue(attribute);
    if (found < 0) return ambiFail(ambiErrorInvalidValue, "%s: unknown attribute %d", __func__, (int)attribute);
    return answer(__func__, value, found);
}

ambiError_t ambiBackendIdentify(ambiDeviceProp *properties, int device) {
    (void)device;
    snprintf(properties->name, sizeof properties->name, "CPU, %d core%s", ambiCoreCount(),
             ambiCoreCount() == 1 ? "" : "s");
    snprintf(properties->arch, sizeof properties->arch, "cpu");
    properties->totalGlobalMem = ambiDeviceMemoryBytes();
    return ambiSuccess;
}

/* CUDA's defaults. The CPU's own stack, stdout and heap serve any request up to the maximum. */
static const size_t defaultLimits[] = {
    [ambiLimitStackSize] = 1 << 10, [ambiLimitPrintfFifoSize] = 1 << 20, [ambiLimitMallocHeapSize] = 8 << 20};
static _Atomic size_t chosenLimits[sizeof defaultLimits / sizeof *defaultLimits];

void ambiRestoreLimits(void) {
    for (int limit = 0; limit <= ambiLimitMallocHeapSize; limit++) chosenLimits[limit] = 0;
}

ambiError_t ambiDeviceSetLimit(ambiLimit limit, size_t value) {
    if (limit > ambiLimitMallocHeapSize) return ambiRecordFailure(ambiErrorUnsupportedLimit, __func__);
    if (limit == ambiLimitStackSize && value > AMBI_FIBER_KERNEL_BYTES)
        return ambiFail(ambiErrorInvalidValue, "%s: a thread's stack may be at most %d bytes", __func__,
                        AMBI_FIBER_KERNEL_BYTES);
    chosenLimits[limit] = value;
    return ambiSuccess;
}

ambiError_t ambiDeviceGetLimit(size_t *value, ambiLimit limit) {
    AMBI_REQUIRE(value);
    if (limit > ambiLimitMallocHeapSize) return ambiRecordFailure(ambiErrorUnsupportedLimit, __func__);
    *value = chosenLimits[limit] ? chosenLimits[limit] : defaultLimits[limit];
    return ambiSuccess;
}
