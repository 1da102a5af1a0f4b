/* The emulated device: its properties, attributes and limits. */
#include "device.h"

#include <limits.h>
#include <string.h>

#include "calls.h"
#include "machine/allocations.h"
#include "machine/workgroup.h"
#include "modules.h"
#include "properties.h"
#include "settings.h"

int currentDevice(void) {
    int device = 0;
    (void)ambiGetDevice(&device);
    return device;
}

static ambiError_t checkDevice(int device) {
    int count = 0;
    AMBI_TRY(ambiGetDeviceCount(&count));
    return device >= 0 && device < count ? ambiSuccess : ambiErrorInvalidDevice;
}

static ambiError_t describe(HipProperties *properties, int device) {
    /* hipDeviceArch_t has a bit for each feature. These lack funnel shifts, surfaces and dynamic parallelism. */
    enum { FEATURES = 0xb7ff, REGISTERS = 64 << 10, TEXTURE_ALIGNMENT = 256 };
    const Target *target = settings()->target;
    const size_t lds = target->ldsBytes;
    AMBI_TRY(checkDevice(device));
    if (!properties) return ambiErrorInvalidValue;
    *properties = (HipProperties){
        .sharedMemPerBlock = lds,
        .sharedMemPerBlockOptin = lds,
        .sharedMemPerMultiprocessor = lds,
        .maxSharedMemoryPerMultiProcessor = lds,
        .regsPerBlock = REGISTERS,
        .regsPerMultiprocessor = REGISTERS,
        .warpSize = target->waveSize,
        .memPitch = INT_MAX,
        .totalConstMem = INT_MAX,
        .maxThreadsPerBlock = MAX_BLOCK_THREADS,
        .maxThreadsDim = {MAX_BLOCK_THREADS, MAX_BLOCK_THREADS, MAX_BLOCK_THREADS},
        .maxGridSize = {INT_MAX, MAX_GRID_HEIGHT, MAX_GRID_HEIGHT},
        .major = target->major,
        .minor = target->minor,
        .multiProcessorCount = target->units,
        .maxThreadsPerMultiProcessor = target->wavesPerUnit * target->waveSize,
        .maxBlocksPerMultiProcessor = target->wavesPerUnit,
        .l2CacheSize = target->l2Bytes,
        .clockRate = target->clockKilohertz,
        .clockInstructionRate = target->clockKilohertz,
        .memoryClockRate = target->memoryKilohertz,
        .memoryBusWidth = target->memoryBusBits,
        .textureAlignment = TEXTURE_ALIGNMENT,
        .texturePitchAlignment = TEXTURE_ALIGNMENT,
        .pciBusID = device,
        .arch = FEATURES,
        .asyncEngineCount = 2,
        .singleToDoublePrecisionPerfRatio = 1,
        .deviceOverlap = true,
        .canMapHostMemory = true,
        .concurrentKernels = true,
        .unifiedAddressing = true,
        .streamPrioritiesSupported = true,
        .globalL1CacheSupported = true,
        .localL1CacheSupported = true,
        .managedMemory = true,
        .hostNativeAtomicSupported = true,
        .concurrentManagedAccess = true,
        .canUseHostPointerForRegisteredMem = true,
        .cooperativeLaunch = true,
        .hostRegisterSupported = true,
        .memoryPoolsSupported = true,
        .isLargeBar = true,
    };
    snprintf(properties->name, sizeof properties->name, "AMD %s (emulated by ambi-run)", target->name);
    snprintf(properties->gcnArchName, sizeof properties->gcnArchName, "%s%s", target->name, target->features);
    size_t unused = 0;
    return ambiMemGetInfo(&unused, &properties->totalGlobalMem);
}

static ambiError_t describeForHip5(Hip5Properties *old, int device) {
    HipProperties all;
    AMBI_TRY(describe(&all, device));
    if (!old) return ambiErrorInvalidValue;
    *old = (Hip5Properties){.gcnArch = (int)strtol(all.gcnArchName + strlen("gfx"), NULL, 10)};
#define KEEP(member) memcpy(&old->member, &all.member, sizeof old->member)
    KEEP(name), KEEP(gcnArchName), KEEP(arch), KEEP(major), KEEP(minor), KEEP(pciBusID), KEEP(isLargeBar);
    KEEP(totalGlobalMem), KEEP(totalConstMem), KEEP(sharedMemPerBlock), KEEP(maxSharedMemoryPerMultiProcessor);
    KEEP(regsPerBlock), KEEP(warpSize), KEEP(maxThreadsPerBlock), KEEP(maxThreadsDim), KEEP(maxGridSize);
    KEEP(clockRate), KEEP(clockInstructionRate), KEEP(memoryClockRate), KEEP(memoryBusWidth), KEEP(l2CacheSize);
    KEEP(multiProcessorCount), KEEP(maxThreadsPerMultiProcessor), KEEP(concurrentKernels), KEEP(cooperativeLaunch);
    KEEP(memPitch), KEEP(textureAlignment), KEEP(texturePitchAlignment);
    KEEP(canMapHostMemory), KEEP(managedMemory), KEEP(concurrentManagedAccess);
    return ambiSuccess;
}

/* The numbers are hipDeviceAttribute_t's. Any other in its two ranges is of something that the device lacks. */
static size_t attributeOf(const HipProperties *device, int attribute) {
    switch (attribute) {
    case 2: return device->asyncEngineCount;
    case 3: return device->canMapHostMemory;
    case 4: return device->canUseHostPointerForRegisteredMem;
    case 5: return device->clockRate;
    case 8: return device->concurrentKernels;
    case 9: return device->concurrentManagedAccess;
    case 10: return device->cooperativeLaunch;
    case 12: return device->deviceOverlap;
    case 14: return device->globalL1CacheSupported;
    case 15: return device->hostNativeAtomicSupported;
    case 19: return device->l2CacheSize;
    case 20: return device->localL1CacheSupported;
    case 23: return device->major;
    case 24: return device->managedMemory;
    case 25: return device->maxBlocksPerMultiProcessor;
    case 26: return device->maxThreadsDim[0];
    case 27: return device->maxThreadsDim[1];
    case 28: return device->maxThreadsDim[2];
    case 29: return device->maxGridSize[0];
    case 30: return device->maxGridSize[1];
    case 31: return device->maxGridSize[2];
    case 56: return device->maxThreadsPerBlock;
    case 57: return device->maxThreadsPerMultiProcessor;
    case 58: return device->memPitch;
    case 59: return device->memoryBusWidth;
    case 60: return device->memoryClockRate;
    case 61: return device->minor;
    case 63: return device->multiProcessorCount;
    case 67: return device->pciBusID;
    case 71: return device->regsPerBlock;
    case 72: return device->regsPerMultiprocessor;
    case 74: return device->sharedMemPerBlock;
    case 75: return device->sharedMemPerBlockOptin;
    case 76: return device->sharedMemPerMultiprocessor;
    case 77: return device->singleToDoublePrecisionPerfRatio;
    case 78: return device->streamPrioritiesSupported;
    case 81: return device->textureAlignment;
    case 82: return device->texturePitchAlignment;
    case 83: return device->totalConstMem;
    case 84: return device->totalGlobalMem;
    case 85: return device->unifiedAddressing;
    case 87: return device->warpSize;
    case 88: return device->memoryPoolsSupported;
    case 90: return device->hostRegisterSupported;
    case 10000: return device->clockInstructionRate;
    case 10002: return device->maxSharedMemoryPerMultiProcessor;
    case 10011: return device->isLargeBar;
    case 10015: return device->multiProcessorCount; /* PhysicalMultiProcessorCount */
    case 10016: return true;                        /* FineGrainSupport */
    case 10017: return WALL_CLOCK_KILOHERTZ;
    case 10018: return device->major == 9 && device->minor >= 4 ? 8 : 1; /* NumberOfXccs */
    default: return 0;
    }
}

static ambiError_t getAttribute(int *value, int attribute, int device) {
    enum { LAST_COMMON = 92, FIRST_AMD = 10000, LAST_AMD = 10018 };
    HipProperties properties;
    AMBI_TRY(describe(&properties, device));
    if (attribute < 0 || attribute > LAST_AMD || (attribute > LAST_COMMON && attribute < FIRST_AMD))
        return ambiErrorInvalidValue;
    return ANSWER(value, (int)MIN(attributeOf(&properties, attribute), INT_MAX));
}

static ambiError_t getName(char *name, int length, int device) {
    HipProperties properties;
    AMBI_TRY(describe(&properties, device));
    if (!name || length <= 0) return ambiErrorInvalidValue;
    g_strlcpy(name, properties.name, length);
    return ambiSuccess;
}

static ambiError_t getTotalMemory(size_t *bytes, int device) {
    HipProperties properties;
    AMBI_TRY(describe(&properties, device));
    return ANSWER(bytes, properties.totalGlobalMem);
}

static ambiError_t getCapability(int *major, int *minor, int device) {
    AMBI_TRY(checkDevice(device));
    AMBI_TRY(ANSWER(major, settings()->target->major));
    return ANSWER(minor, settings()->target->minor);
}

/* The library's name does not give the minor version, so this is 5.2, 6.4 or 7.2, with which ambi is tested. */
static int runtimeVersion(void) { return runtimeMajor() * 10000000 + (runtimeMajor() == 6 ? 4 : 2) * 100000; }

size_t stackLimit(void) {
    size_t bytes = 0;
    (void)ambiDeviceGetLimit(&bytes, ambiLimitStackSize);
    return bytes;
}

static ambiError_t reset(void) {
    AMBI_TRY(ambiDeviceReset());
    removeAllocationsOf(currentDevice());
    registerVariablesAgain();
    return ambiSuccess;
}

HIP_CALL(hipInit, (unsigned flags), flags ? ambiErrorInvalidValue : checkDevice(0))
HIP_CALL(hipDriverGetVersion, (int *version), ANSWER(version, runtimeVersion()))
HIP_CALL(hipRuntimeGetVersion, (int *version), ANSWER(version, runtimeVersion()))
HIP_CALL(hipGetDeviceCount, (int *count), ambiGetDeviceCount(count))
HIP_CALL(hipGetDevice, (int *device), ambiGetDevice(device))
HIP_CALL(hipSetDevice, (int device), ambiSetDevice(device))
HIP_CALL(hipDeviceGet, (int *handle, int device), checkDevice(device) ? ambiErrorInvalidDevice : ANSWER(handle, device))
HIP_CALL(hipGetDeviceFlags, (unsigned *flags), ambiGetDeviceFlags(flags))
HIP_CALL(hipSetDeviceFlags, (unsigned flags), ambiSetDeviceFlags(flags))
HIP_CALL(hipGetDeviceProperties, (Hip5Properties * properties, int device), describeForHip5(properties, device))
HIP_CALL(hipGetDevicePropertiesR0000, (Hip5Properties * properties, int device), describeForHip5(properties, device))
HIP_CALL(hipGetDevicePropertiesR0600, (HipProperties * properties, int device), describe(properties, device))
HIP_CALL(hipDeviceGetAttribute, (int *value, int attribute, int device), getAttribute(value, attribute, device))
HIP_CALL(hipDeviceGetName, (char *name, int length, int device), getName(name, length, device))
HIP_CALL(hipDeviceTotalMem, (size_t * bytes, int device), getTotalMemory(bytes, device))
HIP_CALL(hipDeviceComputeCapability, (int *major, int *minor, int device), getCapability(major, minor, device))
HIP_CALL(hipDeviceGetPCIBusId, (char *text, int length, int device), ambiDeviceGetPCIBusId(text, length, device))
HIP_CALL(hipDeviceSynchronize, (void), ambiDeviceSynchronize())
HIP_CALL(hipDeviceReset, (void), reset())
HIP_CALL(hipDeviceSetLimit, (ambiLimit limit, size_t value), ambiDeviceSetLimit(limit, value))
HIP_CALL(hipDeviceGetLimit, (size_t * value, ambiLimit limit), ambiDeviceGetLimit(value, limit))
HIP_CALL(hipDeviceCanAccessPeer, (int *can, int device, int peer), ambiDeviceCanAccessPeer(can, device, peer))
HIP_CALL(hipDeviceEnablePeerAccess, (int peer, unsigned flags), ambiDeviceEnablePeerAccess(peer, flags))
HIP_CALL(hipDeviceDisablePeerAccess, (int peer), ambiDeviceDisablePeerAccess(peer))
HIP_CALL(hipDeviceSetCacheConfig, (ambiFuncCache preference), ambiDeviceSetCacheConfig(preference))
HIP_CALL(hipDeviceGetCacheConfig, (ambiFuncCache * preference), ANSWER(preference, ambiFuncCachePreferNone))
