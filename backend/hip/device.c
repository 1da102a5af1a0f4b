/* Finding and describing AMD's cards. */
#include <string.h>

#include "workspace.h"

ambiError_t ambiGetDeviceCount(int *count) {
    AMBI_REQUIRE(count);
    *count = 0;
    return ambiRecord(hipGetDeviceCount(count), __func__);
}

static ambiError_t getPoolHandleTypes(int *types, int device) {
    hipDeviceProp_t own;
    AMBI_TRY(ambiRecord(hipGetDeviceProperties(types ? &own : NULL, device), "ambiDeviceGetAttribute"));
#if HIP_VERSION_MAJOR >= 6
    if (types) *types = (int)own.memoryPoolSupportedHandleTypes;
#else
    if (types) *types = ambiMemHandleTypeNone;
#endif
    return ambiSuccess;
}

ambiError_t ambiDeviceGetAttribute(int *value, ambiDeviceAttr attribute, int device) {
    if (attribute == ambiDevAttrMemoryPoolSupportedHandleTypes) return getPoolHandleTypes(value, device);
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

typedef struct {
    const char *prefix, *matrixInstruction;
    int transfersPerClock, fmaLanesPerUnit;
} Architecture;

static Architecture architectureOf(const char *card) {
#define AMBI_ARCHITECTURE(target, prefix, matrix, transfers, lanes, from, until) {#prefix, #matrix, transfers, lanes},
    static const Architecture known[] = {
#include "architectures.def"
    };
    for (size_t i = 0; i < sizeof known / sizeof *known; i++)
        if (strncmp(card, known[i].prefix, strlen(known[i].prefix)) == 0) return known[i];
    return (Architecture){.matrixInstruction = "none"};
}

ambiError_t ambiBackendIdentify(ambiDeviceProp *properties, int device) {
    hipDeviceProp_t own;
    AMBI_TRY(ambiRecord(hipGetDeviceProperties(&own, device), "ambiGetDeviceProperties"));
    snprintf(properties->name, sizeof properties->name, "%s", own.name);
    /* Features such as ":xnack-" follow the name. */
    snprintf(properties->arch, sizeof properties->arch, "%.*s", (int)strcspn(own.gcnArchName, ":"), own.gcnArchName);
    properties->totalGlobalMem = own.totalGlobalMem;
    const Architecture architecture = architectureOf(properties->arch);
    snprintf(properties->matrixInstruction, sizeof properties->matrixInstruction, "%s", architecture.matrixInstruction);
    /* An integrated card's memory is the host's, which the table does not describe. */
    if (!properties->integrated)
        ambiSetPeakRates(properties, architecture.transfersPerClock, architecture.fmaLanesPerUnit);
    return ambiSuccess;
}
