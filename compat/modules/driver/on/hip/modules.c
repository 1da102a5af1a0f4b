/* Modules on AMD are HIP's. */
#include "loader.h"

#define FROM_HIP(...) ambiRecord(__VA_ARGS__, __func__)

const ambiLoaderFacts ambiLoader = {"hip", IMAGE_AMD};

void ambiOptionsForDevice(char options[DEVICE_OPTIONS][DEVICE_OPTION_BYTES], const ambiDeviceProp *device) {
    (void)snprintf(options[0], DEVICE_OPTION_BYTES, "--offload-arch=%s", device->arch);
}

ambiError_t ambiLoadImage(const char *call, ambiModule_t *result, ambiImageView image, const char *path) {
    hipModule_t *own = (hipModule_t *)result;
    return ambiRecord(path ? hipModuleLoad(own, path) : hipModuleLoadData(own, image.start), call);
}

ambiError_t ambiModuleUnload(ambiModule_t module) { return FROM_HIP(hipModuleUnload((hipModule_t)module)); }

ambiError_t ambiModuleGetFunction(ambiFunction_t *function, ambiModule_t module, const char *name) {
    return FROM_HIP(hipModuleGetFunction((hipFunction_t *)function, (hipModule_t)module, name));
}

/* Not every HIP lets a result be NULL. */
ambiError_t ambiModuleGetGlobal(void **address, size_t *bytes, ambiModule_t module, const char *name) {
    void *unwantedAddress = NULL;
    size_t unwantedBytes = 0;
    return FROM_HIP(hipModuleGetGlobal(address ? address : &unwantedAddress, bytes ? bytes : &unwantedBytes,
                                       (hipModule_t)module, name));
}

ambiError_t ambiFunctionGetAttribute(int *value, ambiFunctionAttribute attribute, ambiFunction_t function) {
    return FROM_HIP(hipFuncGetAttribute(value, (hipFunction_attribute)attribute, (hipFunction_t)function));
}

/* A kernel may have all the shared memory without asking, and there is no cache to divide. */
ambiError_t ambiFunctionSetAttribute(ambiFunction_t function, ambiFunctionAttribute attribute, int value) {
    enum { DEFAULT_CARVEOUT = -1, WHOLE_CARVEOUT = 100 /* per cent */ };
    int room = 0;
    AMBI_TRY(ambiFunctionGetAttribute(&room, ambiFunctionMaxDynamicSharedBytes, function));
    if (attribute == ambiFunctionMaxDynamicSharedBytes && value >= 0 && value <= room) return ambiSuccess;
    if (attribute == ambiFunctionSharedCarveout && value >= DEFAULT_CARVEOUT && value <= WHOLE_CARVEOUT)
        return ambiSuccess;
    return ambiFail(ambiErrorInvalidValue, "%s: attribute %d cannot be %d", __func__, (int)attribute, value);
}

ambiError_t ambiFunctionResidentBlocks(int *blocks, ambiFunction_t function, int blockSize, size_t sharedBytes) {
    return FROM_HIP(
        hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(blocks, (hipFunction_t)function, blockSize, sharedBytes));
}

ambiError_t ambiFunctionBestBlockSize(int *minGridSize, int *blockSize, ambiFunction_t function, size_t sharedBytes,
                                      int blockSizeLimit) {
    return FROM_HIP(hipModuleOccupancyMaxPotentialBlockSize(minGridSize, blockSize, (hipFunction_t)function,
                                                            sharedBytes, blockSizeLimit));
}

ambiError_t ambiStartFunction(ambiFunction_t function, const ambiFunctionLaunch *launch,
                              ambiFunctionArguments arguments) {
    /* Not every HIP checks the size, and a block that overruns its shared memory reads zeros. */
    if (launch->sharedBytes > 0)
        AMBI_TRY(ambiFunctionSetAttribute(function, ambiFunctionMaxDynamicSharedBytes, (int)launch->sharedBytes));
    const unsigned *grid = launch->grid, *block = launch->block;
    if (launch->isCooperative) {
#if HIP_VERSION_MAJOR >= 6
        return FROM_HIP(hipModuleLaunchCooperativeKernel((hipFunction_t)function, grid[0], grid[1], grid[2], block[0],
                                                         block[1], block[2], launch->sharedBytes, launch->stream,
                                                         arguments.addresses));
#else
        return ambiFail(ambiErrorNotSupported, "%s: a module's cooperative launch needs ROCm 6", __func__);
#endif
    }
    void *extra[] = {HIP_LAUNCH_PARAM_BUFFER_POINTER, arguments.buffer, HIP_LAUNCH_PARAM_BUFFER_SIZE,
                     &arguments.bufferBytes, HIP_LAUNCH_PARAM_END};
    return FROM_HIP(hipModuleLaunchKernel((hipFunction_t)function, grid[0], grid[1], grid[2], block[0], block[1],
                                          block[2], launch->sharedBytes, launch->stream, arguments.addresses,
                                          arguments.buffer ? extra : NULL));
}
