/* Modules on NVIDIA are the driver's. Only HIP source comes here, whose kernels need not ask for shared memory. */
#include "entry_points.h"
#include "loader.h"

const ambiLoaderFacts ambiLoader = {"cuda", IMAGE_NVIDIA};

void ambiOptionsForDevice(char options[DEVICE_OPTIONS][DEVICE_OPTION_BYTES], const ambiDeviceProp *device) {
    (void)snprintf(options[0], DEVICE_OPTION_BYTES, "-arch=%s", device->arch);
}

/* The driver needs a context in the calling thread, which the runtime makes only when it needs one itself. */
static ambiError_t enterContext(void) {
    int device = 0;
    AMBI_TRY(ambiGetDevice(&device));
    return ambiSetDevice(device);
}

ambiError_t ambiLoadImage(const char *call, ambiModule_t *result, ambiImageView image, const char *path) {
    (void)call;
    AMBI_TRY(enterContext());
    if (path) RETURN_FROM_DRIVER(cuModuleLoad, (CUmodule *)result, path);
    RETURN_FROM_DRIVER(cuModuleLoadData, (CUmodule *)result, image.start);
}

ambiError_t ambiModuleUnload(ambiModule_t module) {
    AMBI_TRY(enterContext());
    RETURN_FROM_DRIVER(cuModuleUnload, (CUmodule)module);
}

ambiError_t ambiModuleGetFunction(ambiFunction_t *function, ambiModule_t module, const char *name) {
    AMBI_TRY(enterContext());
    RETURN_FROM_DRIVER(cuModuleGetFunction, (CUfunction *)function, (CUmodule)module, name);
}

ambiError_t ambiModuleGetGlobal(void **address, size_t *bytes, ambiModule_t module, const char *name) {
    AMBI_TRY(enterContext());
    RETURN_FROM_DRIVER(cuModuleGetGlobal, (CUdeviceptr *)address, bytes, (CUmodule)module, name);
}

ambiError_t ambiFunctionGetAttribute(int *value, ambiFunctionAttribute attribute, ambiFunction_t function) {
    AMBI_TRY(enterContext());
    RETURN_FROM_DRIVER(cuFuncGetAttribute, value, (CUfunction_attribute)attribute, (CUfunction)function);
}

ambiError_t ambiFunctionSetAttribute(ambiFunction_t function, ambiFunctionAttribute attribute, int value) {
    AMBI_TRY(enterContext());
    RETURN_FROM_DRIVER(cuFuncSetAttribute, (CUfunction)function, (CUfunction_attribute)attribute, value);
}

/* Enters the context. If the kernel may not have that much shared memory, it gets the most that the card allows: one
 * value, so that threads that launch with different sizes cannot undo each other. */
static ambiError_t makeRoom(ambiFunction_t function, size_t sharedBytes) {
    int allowed = 0, staticBytes = 0, device = 0, cardLimit = 0;
    if (sharedBytes == 0) return enterContext();
    AMBI_TRY(ambiFunctionGetAttribute(&allowed, ambiFunctionMaxDynamicSharedBytes, function));
    if (sharedBytes <= (size_t)allowed) return ambiSuccess;
    AMBI_TRY(ambiFunctionGetAttribute(&staticBytes, ambiFunctionSharedBytes, function));
    AMBI_TRY(ambiGetDevice(&device));
    AMBI_TRY(ambiDeviceGetAttribute(&cardLimit, ambiDevAttrMaxSharedMemoryPerBlockOptin, device));
    return ambiFunctionSetAttribute(function, ambiFunctionMaxDynamicSharedBytes, cardLimit - staticBytes);
}

ambiError_t ambiFunctionResidentBlocks(int *blocks, ambiFunction_t function, int blockSize, size_t sharedBytes) {
    AMBI_TRY(makeRoom(function, sharedBytes));
    RETURN_FROM_DRIVER(cuOccupancyMaxActiveBlocksPerMultiprocessor, blocks, (CUfunction)function, blockSize,
                       sharedBytes);
}

ambiError_t ambiFunctionBestBlockSize(int *minGridSize, int *blockSize, ambiFunction_t function, size_t sharedBytes,
                                      int blockSizeLimit) {
    AMBI_TRY(makeRoom(function, sharedBytes));
    RETURN_FROM_DRIVER(cuOccupancyMaxPotentialBlockSize, minGridSize, blockSize, (CUfunction)function, NULL,
                       sharedBytes, blockSizeLimit);
}

ambiError_t ambiStartFunction(ambiFunction_t function, const ambiFunctionLaunch *launch,
                              ambiFunctionArguments arguments) {
    AMBI_TRY(makeRoom(function, launch->sharedBytes));
    const unsigned *grid = launch->grid, *block = launch->block;
    if (launch->isCooperative)
        RETURN_FROM_DRIVER(cuLaunchCooperativeKernel, (CUfunction)function, grid[0], grid[1], grid[2], block[0],
                           block[1], block[2], launch->sharedBytes, launch->stream, arguments.addresses);
    void *extra[] = {AMBI_LAUNCH_BUFFER_POINTER, arguments.buffer, AMBI_LAUNCH_BUFFER_SIZE, &arguments.bufferBytes,
                     NULL};
    RETURN_FROM_DRIVER(cuLaunchKernel, (CUfunction)function, grid[0], grid[1], grid[2], block[0], block[1], block[2],
                       launch->sharedBytes, launch->stream, arguments.addresses, arguments.buffer ? extra : NULL);
}
