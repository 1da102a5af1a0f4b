/* Device properties, gathered from attributes: the vendors' own structs lose and gain fields by version. */
#include "backend.h"

void ambiSetPeakRates(ambiDeviceProp *properties, int transfersPerClock, int fmaLanesPerUnit) {
    const double hertzPerKilohertz = 1e3, bitsPerByte = 8, operationsPerFma = 2;
    const double transfersPerSecond = hertzPerKilohertz * properties->memoryClockRate * transfersPerClock;
    const double fmasPerClock = (double)properties->multiProcessorCount * fmaLanesPerUnit;
    properties->peakBandwidth = transfersPerSecond * properties->memoryBusWidth / bitsPerByte;
    properties->peakFlops = hertzPerKilohertz * properties->clockRate * fmasPerClock * operationsPerFma;
}

ambiError_t ambiGetDeviceProperties(ambiDeviceProp *properties, int device) {
    AMBI_REQUIRE(properties);
    int count = 0;
    AMBI_TRY(ambiGetDeviceCount(&count));
    if (device < 0 || device >= count)
        return ambiFail(ambiErrorInvalidDevice, "%s: there is no device %d; the devices are 0 to %d", __func__, device,
                        count - 1);

    ambiDeviceProp found = {.matrixInstruction = "all"}; /* unless the back end has hardware to describe */
    int constant = 0, shared = 0, sharedOptin = 0, sharedPerUnit = 0;
    const struct {
        int *field;
        ambiDeviceAttr attribute;
    } fields[] = {
        {&constant, ambiDevAttrTotalConstantMemory},
        {&shared, ambiDevAttrMaxSharedMemoryPerBlock},
        {&sharedOptin, ambiDevAttrMaxSharedMemoryPerBlockOptin},
        {&sharedPerUnit, ambiDevAttrMaxSharedMemoryPerMultiprocessor},
        {&found.warpSize, ambiDevAttrWarpSize},
        {&found.regsPerBlock, ambiDevAttrMaxRegistersPerBlock},
        {&found.maxThreadsPerBlock, ambiDevAttrMaxThreadsPerBlock},
        {&found.maxThreadsDim[0], ambiDevAttrMaxBlockDimX},
        {&found.maxThreadsDim[1], ambiDevAttrMaxBlockDimY},
        {&found.maxThreadsDim[2], ambiDevAttrMaxBlockDimZ},
        {&found.maxGridSize[0], ambiDevAttrMaxGridDimX},
        {&found.maxGridSize[1], ambiDevAttrMaxGridDimY},
        {&found.maxGridSize[2], ambiDevAttrMaxGridDimZ},
        {&found.multiProcessorCount, ambiDevAttrMultiProcessorCount},
        {&found.maxThreadsPerMultiProcessor, ambiDevAttrMaxThreadsPerMultiProcessor},
        {&found.l2CacheSize, ambiDevAttrL2CacheSize},
        {&found.major, ambiDevAttrComputeCapabilityMajor},
        {&found.minor, ambiDevAttrComputeCapabilityMinor},
        {&found.computeMode, ambiDevAttrComputeMode},
        {&found.pciBusID, ambiDevAttrPciBusId},
        {&found.pciDeviceID, ambiDevAttrPciDeviceId},
        {&found.integrated, ambiDevAttrIntegrated},
        {&found.canMapHostMemory, ambiDevAttrCanMapHostMemory},
        {&found.concurrentKernels, ambiDevAttrConcurrentKernels},
        {&found.managedMemory, ambiDevAttrManagedMemory},
        {&found.clockRate, ambiDevAttrClockRate},
        {&found.memoryClockRate, ambiDevAttrMemoryClockRate},
        {&found.memoryBusWidth, ambiDevAttrGlobalMemoryBusWidth},
    };
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        AMBI_TRY(ambiDeviceGetAttribute(fields[i].field, fields[i].attribute, device));
    found.totalConstMem = (size_t)constant;
    found.sharedMemPerBlock = (size_t)shared;
    found.sharedMemPerBlockOptin = (size_t)sharedOptin;
    found.sharedMemPerMultiprocessor = (size_t)sharedPerUnit;
    AMBI_TRY(ambiBackendIdentify(&found, device));
    *properties = found;
    return ambiSuccess;
}
