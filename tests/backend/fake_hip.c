#include "fake_hip.h"

FakeHip fake = {.capacityBytes = (size_t)1 << 30};
static hipStreamCaptureMode captureMode = hipStreamCaptureModeGlobal;

struct hipUserObject {
    int references;
    hipHostFn_t destroy;
    void *data;
};

enum { MOST_OBJECTS = 8 };
struct ihipGraph {
    struct hipUserObject *objects[MOST_OBJECTS];
    int count;
};

void beginFakeCapture(hipStream_t stream) {
    fake.capturing = stream;
    fake.graph = calloc(1, sizeof *fake.graph);
    fake.capture++;
}

hipGraph_t endFakeCapture(void) {
    fake.capturing = NULL;
    return fake.graph;
}

static bool spoilsCapture(void) {
    fake.spoiltCapture |= fake.capturing && captureMode != hipStreamCaptureModeRelaxed;
    return fake.spoiltCapture;
}

hipError_t hipThreadExchangeStreamCaptureMode(hipStreamCaptureMode *mode) {
    const hipStreamCaptureMode before = captureMode;
    captureMode = *mode;
    *mode = before;
    return hipSuccess;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name,misc-unused-parameters) */
#pragma GCC diagnostic ignored "-Wunused-parameter"

hipError_t hipStreamGetCaptureInfo_v2(hipStream_t stream, hipStreamCaptureStatus *status, unsigned long long *id,
                                      hipGraph_t *graph, const hipGraphNode_t **last, size_t *count) {
    const bool isCapturing = stream && stream == fake.capturing;
    *status = isCapturing ? hipStreamCaptureStatusActive : hipStreamCaptureStatusNone;
    if (isCapturing) *id = fake.capture, *graph = fake.graph;
    return hipSuccess;
}

/* An allocation is only its size. */
hipError_t hipMalloc(void **pointer, size_t bytes) {
    if (spoilsCapture()) return hipErrorStreamCaptureUnsupported;
    if (bytes > fake.capacityBytes - fake.usedBytes) return hipErrorOutOfMemory;
    size_t *size = malloc(sizeof *size);
    fake.usedBytes += *size = bytes;
    fake.allocations++;
    *pointer = size;
    return hipSuccess;
}

hipError_t hipFree(void *pointer) {
    if (spoilsCapture()) return hipErrorStreamCaptureUnsupported;
    fake.usedBytes -= *(size_t *)pointer;
    free(pointer);
    return hipSuccess;
}

hipError_t hipFreeAsync(void *pointer, hipStream_t stream) {
    fake.poolFrees++;
    return hipSuccess;
}

hipError_t hipHostMalloc(void **pointer, size_t bytes, unsigned flags) {
    fake.hostFlags = flags;
    return hipSuccess;
}

hipError_t hipGetDevice(int *device) { return *device = 0, hipSuccess; }
hipError_t hipGetDeviceCount(int *count) { return *count = 1, hipSuccess; }
hipError_t hipGetLastError(void) { return hipSuccess; }
hipError_t hipDeviceReset(void) { return hipSuccess; }
hipError_t hipEventCreateWithFlags(hipEvent_t *event, unsigned flags) { return hipSuccess; }
hipError_t hipEventDestroy(hipEvent_t event) { return hipSuccess; }
hipError_t hipEventRecord(hipEvent_t event, hipStream_t stream) { return hipSuccess; }
hipError_t hipStreamWaitEvent(hipStream_t stream, hipEvent_t event, unsigned flags) { return hipSuccess; }

hipError_t hipEventQuery(hipEvent_t event) {
    if (spoilsCapture()) return hipErrorStreamCaptureUnsupported;
    return fake.hasFinishedWork ? hipSuccess : hipErrorNotReady;
}

hipError_t hipLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments, size_t sharedBytes,
                           hipStream_t stream) {
    return block.x > (unsigned)fake.launchBound ? hipErrorLaunchFailure : fake.launchStatus;
}

hipError_t hipFuncGetAttributes(struct hipFuncAttributes *attributes, const void *kernel) {
    *attributes = (struct hipFuncAttributes){.maxThreadsPerBlock = fake.launchBound};
    return hipSuccess;
}

#if HIP_VERSION >= 60200000
hipError_t hipUserObjectCreate(hipUserObject_t *object, void *data, hipHostFn_t destroy, unsigned references,
                               unsigned flags) {
    *object = malloc(sizeof **object);
    **object = (struct hipUserObject){(int)references, destroy, data};
    return hipSuccess;
}

hipError_t hipGraphRetainUserObject(hipGraph_t graph, hipUserObject_t object, unsigned count, unsigned flags) {
    if (graph->count == MOST_OBJECTS) return hipErrorOutOfMemory;
    graph->objects[graph->count++] = object;
    return hipSuccess;
}
#endif

hipError_t hipGraphClone(hipGraph_t *clone, hipGraph_t graph) {
    *clone = malloc(sizeof **clone);
    **clone = *graph;
    for (int i = 0; i < graph->count; i++) graph->objects[i]->references++;
    return hipSuccess;
}

hipError_t hipGraphDestroy(hipGraph_t graph) {
    for (int i = 0; i < graph->count; i++)
        if (--graph->objects[i]->references == 0) graph->objects[i]->destroy(graph->objects[i]->data);
    free(graph);
    return hipSuccess;
}

/* As ROCm's, this takes no reference to the graph's user objects. */
hipError_t hipGraphExecUpdate(hipGraphExec_t executable, hipGraph_t graph, hipGraphNode_t *node,
                              hipGraphExecUpdateResult *result) {
    return node && result ? hipSuccess : hipErrorInvalidValue;
}

hipError_t hipGraphExecDestroy(hipGraphExec_t executable) { return hipSuccess; }
/* NOLINTEND(readability-inconsistent-declaration-parameter-name,misc-unused-parameters) */
