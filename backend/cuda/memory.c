/* The memory calls whose CUDA form differs from ambi's, or between CUDA 12 and 13. */
#include <pthread.h>

#include "backend.h"

static ambiMemoryType typeOf(enum cudaMemoryType type) {
    switch (type) {
    case cudaMemoryTypeHost: return ambiMemoryTypeHost;
    case cudaMemoryTypeDevice: return ambiMemoryTypeDevice;
    case cudaMemoryTypeManaged: return ambiMemoryTypeManaged;
    default: return ambiMemoryTypeUnregistered;
    }
}

ambiError_t ambiPointerGetAttributes(ambiPointerAttributes *attributes, const void *pointer) {
    AMBI_REQUIRE(attributes);
    struct cudaPointerAttributes own;
    AMBI_TRY(ambiRecord(cudaPointerGetAttributes(&own, pointer), __func__));
    *attributes = (ambiPointerAttributes){typeOf(own.type), own.device, own.devicePointer, own.hostPointer};
    return ambiSuccess;
}

#if CUDART_VERSION >= 13000
static struct cudaMemLocation locate(int device) {
    if (device == cudaCpuDeviceId) return (struct cudaMemLocation){.type = cudaMemLocationTypeHost};
    return (struct cudaMemLocation){.type = cudaMemLocationTypeDevice, .id = device};
}
#define PREFETCH_TARGET(device) locate(device), 0
#define ADVICE_TARGET(device) locate(device)
#else
#define PREFETCH_TARGET(device) device
#define ADVICE_TARGET(device) device
#endif

ambiError_t ambiMemPrefetchAsync(const void *pointer, size_t bytes, int device, ambiStream_t stream) {
    return ambiRecord(cudaMemPrefetchAsync(pointer, bytes, PREFETCH_TARGET(device), stream), __func__);
}

ambiError_t ambiMemAdvise(const void *pointer, size_t bytes, ambiMemoryAdvise advice, int device) {
    return ambiRecord(cudaMemAdvise(pointer, bytes, advice, ADVICE_TARGET(device)), __func__);
}

/* The default pool returns its memory at each synchronisation, and its settings belong to the program. */
static cudaError_t createWorkspacePool(cudaMemPool_t *pool, int device) {
    const struct cudaMemPoolProps properties = {.allocType = cudaMemAllocationTypePinned,
                                                .location = {.type = cudaMemLocationTypeDevice, .id = device}};
    /* Mapping a large product's workspace anew takes a good part of the product's time. The driver takes what the pool
     * keeps back when the process needs it. */
    const size_t keptShare = 32;
    size_t freeBytes = 0, totalBytes = 0;
    enum cudaStreamCaptureMode mode = cudaStreamCaptureModeRelaxed; /* the first call may come in a capture */
    cudaThreadExchangeStreamCaptureMode(&mode);
    cudaError_t status = cudaMemGetInfo(&freeBytes, &totalBytes);
    uint64_t keptBytes =
        totalBytes / keptShare > AMBI_KEPT_WORKSPACE_BYTES ? totalBytes / keptShare : AMBI_KEPT_WORKSPACE_BYTES;
    if (status == cudaSuccess) status = cudaMemPoolCreate(pool, &properties);
    if (status == cudaSuccess) status = cudaMemPoolSetAttribute(*pool, cudaMemPoolAttrReleaseThreshold, &keptBytes);
    cudaThreadExchangeStreamCaptureMode(&mode);
    return status;
}

ambiError_t ambiMallocWorkspace(void **pointer, size_t bytes, ambiStream_t stream) {
    enum { POOLED_DEVICES = 64 };
    static cudaMemPool_t pools[POOLED_DEVICES];
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    int device = 0;
    AMBI_TRY(ambiGetDevice(&device));
    if (device >= POOLED_DEVICES) return ambiMallocAsync(pointer, bytes, stream);
    pthread_mutex_lock(&lock);
    cudaError_t status = pools[device] ? cudaSuccess : createWorkspacePool(&pools[device], device);
    pthread_mutex_unlock(&lock);
    if (status == cudaSuccess) status = cudaMallocFromPoolAsync(pointer, bytes, pools[device], stream);
    return ambiRecord(status, __func__);
}
