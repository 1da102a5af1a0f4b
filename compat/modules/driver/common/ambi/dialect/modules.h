/* Modules, for C and C++: device code that `ambicc -cubin` or its kin compiled for this back end, loaded while the
 * program runs. On a GPU the handles are the vendor's own, and belong to the device that was current at the load. */
#pragma once

#include <ambi/runtime.h>

AMBI_BEGIN_C

typedef struct ambiModule *ambiModule_t;
typedef struct ambiFunction *ambiFunction_t;

/* Both vendors number these alike. */
typedef enum ambiFunctionAttribute {
    ambiFunctionMaxThreadsPerBlock,
    ambiFunctionSharedBytes,
    ambiFunctionConstantBytes,
    ambiFunctionLocalBytes,
    ambiFunctionRegisters,
    ambiFunctionPtxVersion,
    ambiFunctionBinaryVersion,
    ambiFunctionCacheMode,
    ambiFunctionMaxDynamicSharedBytes,
    ambiFunctionSharedCarveout
} ambiFunctionAttribute;

/* And these. A module is machine code already, so only the logs and the time have an effect. */
typedef enum ambiJitOption {
    ambiJitMaxRegisters,
    ambiJitThreadsPerBlock,
    ambiJitWallTime,
    ambiJitInfoLog,
    ambiJitInfoLogBytes,
    ambiJitErrorLog,
    ambiJitErrorLogBytes,
    ambiJitOptimizationLevel,
    ambiJitTargetFromContext,
    ambiJitTarget,
    ambiJitFallbackStrategy,
    ambiJitDebugInfo,
    ambiJitLogVerbose,
    ambiJitLineInfo,
    ambiJitCacheMode
} ambiJitOption;

/* The marks in a launch's `extra` list. CUDA ends it with NULL. */
#define AMBI_LAUNCH_BUFFER_POINTER ((void *)1)
#define AMBI_LAUNCH_BUFFER_SIZE ((void *)2)
#define AMBI_LAUNCH_HIP_END ((void *)3)

/* Whether a call has the lists that its count of options needs. */
static inline int ambiHasLists(unsigned count, const void *options, const void *values) {
    return count == 0 || (options && values);
}

ambiError_t ambiModuleLoad(ambiModule_t *module, const char *path);
ambiError_t ambiModuleLoadData(ambiModule_t *module, const void *image);
ambiError_t ambiModuleLoadDataEx(ambiModule_t *module, const void *image, unsigned count, const ambiJitOption *options,
                                 void **values);
ambiError_t ambiModuleUnload(ambiModule_t module);
ambiError_t ambiModuleGetFunction(ambiFunction_t *function, ambiModule_t module, const char *name);
/* Either result may be NULL. */
ambiError_t ambiModuleGetGlobal(void **address, size_t *bytes, ambiModule_t module, const char *name);

ambiError_t ambiFunctionGetAttribute(int *value, ambiFunctionAttribute attribute, ambiFunction_t function);
ambiError_t ambiFunctionSetAttribute(ambiFunction_t function, ambiFunctionAttribute attribute, int value);
ambiError_t ambiFunctionResidentBlocks(int *blocks, ambiFunction_t function, int blockSize, size_t sharedBytes);
ambiError_t ambiFunctionBestBlockSize(int *minGridSize, int *blockSize, ambiFunction_t function, size_t sharedBytes,
                                      int blockSizeLimit);

typedef struct ambiFunctionLaunch {
    unsigned grid[3], block[3], sharedBytes;
    ambiStream_t stream;
    int isCooperative;
} ambiFunctionLaunch;

/* Takes either the arguments' addresses, or an `extra` list that names a buffer in which they are laid out. */
ambiError_t ambiLaunchFunction(ambiFunction_t function, const ambiFunctionLaunch *launch, void **arguments,
                               void **extra);

/* These are inline, so that stream 0 means what it does in the caller's file. */

static inline ambiError_t ambiModuleLaunchKernel(ambiFunction_t function, unsigned gridX, unsigned gridY,
                                                 unsigned gridZ, unsigned x, unsigned y, unsigned z,
                                                 unsigned sharedBytes, ambiStream_t stream, void **arguments,
                                                 void **extra) {
    const ambiFunctionLaunch launch = {{gridX, gridY, gridZ}, {x, y, z}, sharedBytes, AMBI_CHOSEN_STREAM(stream), 0};
    return ambiLaunchFunction(function, &launch, arguments, extra);
}

static inline ambiError_t ambiModuleLaunchCooperativeKernel(ambiFunction_t function, unsigned gridX, unsigned gridY,
                                                            unsigned gridZ, unsigned x, unsigned y, unsigned z,
                                                            unsigned sharedBytes, ambiStream_t stream,
                                                            void **arguments) {
    const ambiFunctionLaunch launch = {{gridX, gridY, gridZ}, {x, y, z}, sharedBytes, AMBI_CHOSEN_STREAM(stream), 1};
    return ambiLaunchFunction(function, &launch, arguments, NULL);
}

AMBI_END_C
