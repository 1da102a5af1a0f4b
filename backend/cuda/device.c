/* Finding and describing NVIDIA's cards. */
#include "backend.h"

ambiError_t ambiGetDeviceCount(int *count) {
    AMBI_REQUIRE(count);
    *count = 0; /* CUDA leaves it unset when there is no driver */
    return ambiRecord(cudaGetDeviceCount(count), __func__);
}

typedef struct {
    int capability;
    const char *matrixInstruction;
    int fmaLanesPerUnit;
} Architecture;

static Architecture architectureOf(int capability) {
#define AMBI_ARCHITECTURE(capability, matrix, lanes, isDefault) {capability, #matrix, lanes},
    static const Architecture known[] = {
#include "architectures.def"
    };
    size_t row = sizeof known / sizeof *known - 1;
    while (row > 0 && known[row].capability > capability) row--;
    return known[row];
}

ambiError_t ambiBackendIdentify(ambiDeviceProp *properties, int device) {
    struct cudaDeviceProp own;
    AMBI_TRY(ambiRecord(cudaGetDeviceProperties(&own, device), "ambiGetDeviceProperties"));
    snprintf(properties->name, sizeof properties->name, "%s", own.name);
    snprintf(properties->arch, sizeof properties->arch, "sm_%d%d", own.major, own.minor);
    properties->totalGlobalMem = own.totalGlobalMem;
    const Architecture architecture = architectureOf(10 * own.major + own.minor);
    snprintf(properties->matrixInstruction, sizeof properties->matrixInstruction, "%s", architecture.matrixInstruction);
    enum { TRANSFERS_PER_CLOCK = 2 }; /* CUDA reports every kind of memory's clock so */
    ambiSetPeakRates(properties, TRANSFERS_PER_CLOCK, architecture.fmaLanesPerUnit);
    return ambiSuccess;
}
