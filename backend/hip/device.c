/* Finding and describing AMD's cards. */
#include <string.h>

#include "workspace.h"

ambiError_t ambiGetDeviceCount(int *count) {
    AMBI_REQUIRE(count);
    *count = 0;
    return ambiRecord(hipGetDeviceCount(count), __func__);
}

ambiError_t ambiDeviceGetAttribute(int *value, ambiDeviceAttr attribute, int device) {
    /* AMD has no opt-in, and HIP 5 no answer: a block may always have all of its shared memory. */
    if (attribute == ambiDevAttrMaxSharedMemoryPerBlockOptin) attribute = ambiDevAttrMaxSharedMemoryPerBlock;
    if (attribute == ambiDevAttrUnifiedAddressing && value) { /* which every AMD card has, and HIP 5 does not say */
        AMBI_TRY(ambiRecord(hipDeviceGetAttribute(value, hipDeviceAttributeWarpSize, device), __func__));
        *value = 1;
        return ambiSuccess;
    }
    AMBI_TRY(ambiRecord(hipDeviceGetAttribute(value, attribute, device), __func__));
    /* HIP 5 reports more than later versions allow. */
    if (value && (attribute == ambiDevAttrMaxGridDimY || attribute == ambiDevAttrMaxGridDimZ))
        *value = AMBI_MAX_GRID_HEIGHT;
    return ambiSuccess;
}

ambiError_t ambiDeviceReset(void) {
    ambiDropWorkspaces();
    return ambiRecord(hipDeviceReset(), __func__);
}

ambiError_t ambiDeviceSetLimit(ambiLimit limit, size_t value) {
#if HIP_VERSION >= 50300000
    return ambiRecord(hipDeviceSetLimit(limit, value), __func__);
#else
    return ambiFail(ambiErrorUnsupportedLimit, "%s: setting limit %d to %zu needs HIP 5.3", __func__, (int)limit,
                    value);
#endif
}

/* Figures from AMD's data sheets. HIP counts an RDNA work-group processor, two compute units, as one unit. */
static const struct {
    const char *archPrefix;
    int transfersPerClock, fmaLanesPerUnit;
} rates[] = {
    {"gfx908", 2, 64},   {"gfx90a", 2, 128},  {"gfx94", 4, 128},   {"gfx95", 4, 128},
    {"gfx103", 16, 128}, {"gfx110", 16, 256}, {"gfx120", 16, 256},
};

ambiError_t ambiBackendIdentify(ambiDeviceProp *properties, int device) {
    hipDeviceProp_t own;
    AMBI_TRY(ambiRecord(hipGetDeviceProperties(&own, device), "ambiGetDeviceProperties"));
    snprintf(properties->name, sizeof properties->name, "%s", own.name);
    /* Features such as ":xnack-" follow the name. */
    snprintf(properties->arch, sizeof properties->arch, "%.*s", (int)strcspn(own.gcnArchName, ":"), own.gcnArchName);
    properties->totalGlobalMem = own.totalGlobalMem;
    for (size_t i = 0; i < sizeof rates / sizeof *rates && !properties->integrated; i++) {
        if (strncmp(properties->arch, rates[i].archPrefix, strlen(rates[i].archPrefix)) != 0) continue;
        properties->peakBandwidth = 1e3 * rates[i].transfersPerClock * own.memoryClockRate * own.memoryBusWidth / 8;
        properties->peakFlops = 2e3 * own.clockRate * own.multiProcessorCount * rates[i].fmaLanesPerUnit;
    }
    return ambiSuccess;
}
