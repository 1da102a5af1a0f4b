/* What a program may ask about a kernel: its attributes and its occupancy. */
#include "machine/dispatch.h"
#include "machine/start.h"
#include "modules.h"
#include "settings.h"

typedef struct {
    int binaryVersion, cacheModeCA;
    size_t constSizeBytes, localSizeBytes;
    int maxDynamicSharedSizeBytes, maxThreadsPerBlock, numRegs, preferredShmemCarveout, ptxVersion;
    size_t sharedSizeBytes;
} HipFunctionAttributes;

static ambiError_t getAttributes(HipFunctionAttributes *attributes, const void *handle) {
    Code code;
    AMBI_TRY(findCode(handle, &code));
    const Target *target = settings()->target;
    const KernelDescriptor *descriptor = &code.kernel->descriptor;
    const int version = 10 * target->major + target->minor;
    const HipFunctionAttributes found = {.binaryVersion = version,
                                         .ptxVersion = version,
                                         .localSizeBytes = descriptor->scratchBytes,
                                         .sharedSizeBytes = descriptor->ldsBytes,
                                         .maxDynamicSharedSizeBytes = (int)(target->ldsBytes - descriptor->ldsBytes),
                                         .maxThreadsPerBlock = (int)code.kernel->maxThreads,
                                         .numRegs = (int)code.kernel->vectorRegisters};
    return ANSWER(attributes, found);
}

static ambiError_t getAttribute(int *value, unsigned attribute, const void *handle) {
    HipFunctionAttributes all;
    AMBI_TRY(getAttributes(&all, handle));
    /* In the order of hipFunction_attribute. */
    const int values[] = {all.maxThreadsPerBlock,
                          (int)all.sharedSizeBytes,
                          (int)all.constSizeBytes,
                          (int)all.localSizeBytes,
                          all.numRegs,
                          all.ptxVersion,
                          all.binaryVersion,
                          all.cacheModeCA,
                          all.maxDynamicSharedSizeBytes,
                          all.preferredShmemCarveout};
    return attribute < G_N_ELEMENTS(values) ? ANSWER(value, values[attribute]) : ambiErrorInvalidValue;
}

/* A launch may always have all of LDS, which shares nothing with a cache, so there is only the checking. */
static ambiError_t setAttribute(const void *handle, ambiFuncAttribute attribute, int value) {
    HipFunctionAttributes all;
    AMBI_TRY(getAttributes(&all, handle));
    if (attribute == ambiFuncAttributeMaxDynamicSharedMemorySize && value >= 0 &&
        value <= all.maxDynamicSharedSizeBytes)
        return ambiSuccess;
    return attribute == ambiFuncAttributePreferredSharedMemoryCarveout && value >= -1 && value <= 100
               ? ambiSuccess
               : ambiErrorInvalidValue;
}

static ambiError_t checkKernel(const void *handle) {
    Code code;
    return findCode(handle, &code);
}

static int blocksPerUnit(const Kernel *kernel, int threads, size_t sharedBytes) {
    if (threads > (int)kernel->maxThreads || sharedBytes > UINT32_MAX) return 0;
    return workgroupsPerUnit(settings()->target, kernel, threads, sharedBytes + kernel->descriptor.ldsBytes);
}

static ambiError_t getOccupancy(int *blocks, const void *handle, int threads, size_t sharedBytes) {
    Code code;
    AMBI_TRY(findCode(handle, &code));
    return threads > 0 ? ANSWER(blocks, blocksPerUnit(code.kernel, threads, sharedBytes)) : ambiErrorInvalidValue;
}

/* The largest block of those that keep the most threads resident. */
static ambiError_t suggestBlock(int *gridSize, int *blockSize, const void *handle, size_t sharedBytes, int limit) {
    Code code;
    AMBI_TRY(findCode(handle, &code));
    const int waveSize = waveSizeOf(code.kernel), most = (int)code.kernel->maxThreads;
    int bestThreads = 0, bestBlocks = 0;
    for (int threads = limit > 0 ? MIN(limit, most) : most; threads > 0;
         threads = (threads - 1) / waveSize * waveSize) {
        const int blocks = blocksPerUnit(code.kernel, threads, sharedBytes);
        if (blocks * threads > bestBlocks * bestThreads) bestBlocks = blocks, bestThreads = threads;
    }
    AMBI_TRY(ANSWER(gridSize, bestBlocks * settings()->target->units));
    return ANSWER(blockSize, bestThreads);
}

HIP_CALL(hipFuncGetAttributes, (HipFunctionAttributes * attributes, const void *handle),
         getAttributes(attributes, handle))
HIP_CALL(hipFuncGetAttribute, (int *value, unsigned attribute, const void *handle),
         getAttribute(value, attribute, handle))
HIP_CALL(hipFuncSetAttribute, (const void *handle, ambiFuncAttribute attribute, int value),
         setAttribute(handle, attribute, value))
HIP_CALL(hipGetFuncBySymbol, (const void **function, const void *handle),
         checkKernel(handle) ? ambiErrorInvalidDeviceFunction : ANSWER(function, handle))

/* These preferences change nothing on AMD's cards. */
HIP_CALL(hipFuncSetCacheConfig, (const void *handle), checkKernel(handle))
HIP_CALL(hipFuncSetSharedMemConfig, (const void *handle), checkKernel(handle))

#define OCCUPANCY(name)                                                                                                \
    HIP_CALL(name, (int *blocks, const void *handle, int threads, size_t sharedBytes),                                 \
             getOccupancy(blocks, handle, threads, sharedBytes))
OCCUPANCY(hipOccupancyMaxActiveBlocksPerMultiprocessor)
OCCUPANCY(hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags)
OCCUPANCY(hipModuleOccupancyMaxActiveBlocksPerMultiprocessor)
OCCUPANCY(hipModuleOccupancyMaxActiveBlocksPerMultiprocessorWithFlags)

#define SUGGESTION(name)                                                                                               \
    HIP_CALL(name, (int *gridSize, int *blockSize, const void *handle, size_t sharedBytes, int limit),                 \
             suggestBlock(gridSize, blockSize, handle, sharedBytes, limit))
SUGGESTION(hipOccupancyMaxPotentialBlockSize)
SUGGESTION(hipModuleOccupancyMaxPotentialBlockSize)
SUGGESTION(hipModuleOccupancyMaxPotentialBlockSizeWithFlags)
