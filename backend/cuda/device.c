/* Finding and describing NVIDIA's cards. */
#include "backend.h"

ambiError_t ambiGetDeviceCount(int *count) {
    AMBI_REQUIRE(count);
    *count = 0; /* CUDA leaves it unset when there is no driver */
    return ambiRecord(cudaGetDeviceCount(count), __func__);
}

static int fmaLanesPerUnit(int major, int minor) { return major == 7 || (minor == 0 && major <= 8) ? 64 : 128; }

ambiError_t ambiBackendIdentify(ambiDeviceProp *properties, int device) {
    struct cudaDeviceProp own;
    AMBI_TRY(ambiRecord(cudaGetDeviceProperties(&own, device), "ambiGetDeviceProperties"));
    snprintf(properties->name, sizeof properties->name, "%s", own.name);
    snprintf(properties->arch, sizeof properties->arch, "sm_%d%d", own.major, own.minor);
    properties->totalGlobalMem = own.totalGlobalMem;
    /* Two transfers on each memory clock, and two operations in each FMA. */
    properties->peakBandwidth = 2e3 * properties->memoryClockRate * properties->memoryBusWidth / 8;
    properties->peakFlops =
        2e3 * properties->clockRate * own.multiProcessorCount * fmaLanesPerUnit(own.major, own.minor);
    return ambiSuccess;
}
