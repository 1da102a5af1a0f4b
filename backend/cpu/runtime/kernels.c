/* Kernels' attributes and occupancy. The CPU sees no registers, and knows the rest only of what ambicc compiles. */
#include "kernels.h"

#include <pthread.h>
#include <search.h>

#include "card.h"
#include "scheduler/grid.h"

enum { COMPUTE_CAPABILITY = 90, DEFAULT_CARVEOUT = -1, WHOLE_CARVEOUT = 100 /* per cent */ };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *registry;

static int compareEntries(const void *a, const void *b) {
    const uintptr_t left = (uintptr_t)((const ambiRegisteredKernel *)a)->entry;
    const uintptr_t right = (uintptr_t)((const ambiRegisteredKernel *)b)->entry;
    return (left > right) - (left < right);
}

bool ambiCpuRegisterKernel(const void *entry, ambiCpuKernelFacts *facts, const ambiCpuParameter *parameters,
                           void (*call)(const void *entry, void **arguments)) {
    ambiRegisteredKernel *added = malloc(sizeof *added);
    if (!added) return false;
    *added = (ambiRegisteredKernel){entry, facts, parameters, call};
    pthread_mutex_lock(&lock);
    ambiRegisteredKernel *const *node = tsearch(added, &registry, compareEntries);
    const bool isNew = node && *node == added;
    if (node) **node = *added; /* another library may have been loaded at an unloaded one's address */
    pthread_mutex_unlock(&lock);
    if (!isNew) free(added);
    return facts->isRegistered = node != NULL;
}

ambiRegisteredKernel ambiFindKernel(const void *entry) {
    ambiRegisteredKernel found = {.entry = entry};
    pthread_mutex_lock(&lock);
    ambiRegisteredKernel *const *node = tfind(&found, &registry, compareEntries);
    if (node) found = **node;
    pthread_mutex_unlock(&lock);
    return found;
}

const ambiCpuParameter *ambiCpuParametersOf(const void *entry) { return ambiFindKernel(entry).parameters; }

static ambiError_t checkKernel(const char *call, const void *kernel) {
    return kernel ? ambiSuccess : ambiFail(ambiErrorInvalidDeviceFunction, "%s: kernel is NULL", call);
}

static ambiCpuKernelFacts factsOf(const void *kernel) {
    const ambiCpuKernelFacts *facts = ambiFindKernel(kernel).facts;
    return facts ? *facts : (ambiCpuKernelFacts){.maxThreads = AMBI_MAX_BLOCK_THREADS};
}

static size_t roomBeside(const ambiCpuKernelFacts *facts, int allBytes) {
    const size_t taken = facts->staticSharedBytes;
    return taken < (size_t)allBytes ? (size_t)allBytes - taken : 0;
}

size_t ambiDynamicSharedLimit(const ambiCpuKernelFacts *facts, bool needsOptIn, int waveSize) {
    const ambiCardLimits *card = ambiLimitsAt(waveSize);
    /* A program cannot be seen to opt in for a kernel that is not registered. */
    if (!needsOptIn || !facts->isRegistered || card->sharedBytes == card->sharedBytesOptin)
        return roomBeside(facts, card->sharedBytesOptin);
    return facts->hasSharedLimit ? facts->dynamicSharedLimit : roomBeside(facts, card->sharedBytes);
}

static size_t dynamicSharedRoom(ambiCpuKernelFacts facts, bool needsOptIn) {
    return ambiDynamicSharedLimit(&facts, needsOptIn, ambiDeviceWaveSize());
}

ambiError_t ambiFuncGetAttributes(ambiFuncAttributes *attributes, const void *kernel) {
    AMBI_REQUIRE(attributes);
    AMBI_TRY(checkKernel(__func__, kernel));
    const ambiCpuKernelFacts facts = factsOf(kernel);
    const size_t dynamicBytes =
        facts.hasSharedLimit ? facts.dynamicSharedLimit : dynamicSharedRoom(facts, facts.needsOptIn);
    *attributes = (ambiFuncAttributes){.sharedSizeBytes = facts.staticSharedBytes,
                                       .maxThreadsPerBlock = (int)facts.maxThreads,
                                       .maxDynamicSharedSizeBytes = (int)dynamicBytes,
                                       .ptxVersion = COMPUTE_CAPABILITY,
                                       .binaryVersion = COMPUTE_CAPABILITY};
    return ambiSuccess;
}

ambiError_t ambiFuncSetAttribute(const void *kernel, ambiFuncAttribute attribute, int value) {
    AMBI_TRY(checkKernel(__func__, kernel));
    if (attribute == ambiFuncAttributeMaxDynamicSharedMemorySize && value >= 0 &&
        (size_t)value <= dynamicSharedRoom(factsOf(kernel), false)) {
        ambiCpuKernelFacts *facts = ambiFindKernel(kernel).facts;
        if (!facts) return ambiSuccess;
        facts->dynamicSharedLimit = (size_t)value;
        facts->hasSharedLimit = true;
        return ambiSuccess;
    }
    /* There is no cache to divide. */
    if (attribute == ambiFuncAttributePreferredSharedMemoryCarveout && value >= DEFAULT_CARVEOUT &&
        value <= WHOLE_CARVEOUT)
        return ambiSuccess;
    return ambiFail(ambiErrorInvalidValue, "%s: attribute %d cannot be %d", __func__, (int)attribute, value);
}

static ambiError_t checkPreference(const char *call, ambiFuncCache preference) {
    return preference > ambiFuncCachePreferEqual
               ? ambiFail(ambiErrorInvalidValue, "%s: unknown preference %d", call, (int)preference)
               : ambiSuccess;
}

ambiError_t ambiDeviceSetCacheConfig(ambiFuncCache preference) { return checkPreference(__func__, preference); }

ambiError_t ambiFuncSetCacheConfig(const void *kernel, ambiFuncCache preference) {
    AMBI_TRY(checkPreference(__func__, preference));
    return checkKernel(__func__, kernel);
}

ambiError_t ambiOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel, int blockSize,
                                                          size_t sharedBytes) {
    AMBI_REQUIRE(blocks);
    AMBI_TRY(checkKernel(__func__, kernel));
    if (blockSize < 1) return ambiFail(ambiErrorInvalidValue, "%s: blockSize is %d", __func__, blockSize);
    const ambiCpuKernelFacts facts = factsOf(kernel);
    const bool fits =
        (unsigned)blockSize <= facts.maxThreads && sharedBytes <= dynamicSharedRoom(facts, facts.needsOptIn);
    *blocks = fits ? ambiResidentBlocksPerCore() : 0;
    return ambiSuccess;
}
