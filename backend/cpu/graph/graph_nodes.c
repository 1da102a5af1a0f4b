/* Each kind of node. Its work is recorded from the call that would give it to a stream, so the checks are the same. */
#include "backend.h"
#include "capture.h"
#include "memory/copy.h"
#include "runtime/devices.h"
#include "runtime/enqueue.h"

/* Completes a node from what the recording stream was just given, if `status` is success. */
static ambiError_t addRecorded(const char *call, ambiGraphNode_t *node, ambiGraph_t graph, const ambiGraphNode_t *after,
                               size_t count, ambiGraphNodeType type, ambiError_t status) {
    ambiSteps steps = ambiTakeRecording();
    if (status == ambiSuccess)
        return ambiAddNode(call, node, graph, (ambiNodes){(ambiGraphNode_t *)after, count}, type, steps);
    ambiClearSteps(&steps);
    return status;
}

static ambiError_t recordKernel(const char *call, const ambiKernelNodeParams *kernel) {
    if (!kernel) return ambiFail(ambiErrorInvalidValue, "%s: parameters is NULL", call);
    if (kernel->extra)
        return ambiFail(ambiErrorNotSupported, "%s: pass the arguments in kernelParams, not in extra", call);
    return ambiLaunchKernel(kernel->func, kernel->gridDim, kernel->blockDim, kernel->kernelParams,
                            kernel->sharedMemBytes, ambiRecordingStream());
}

ambiError_t ambiGraphAddKernelNode(ambiGraphNode_t *node, ambiGraph_t graph, const ambiGraphNode_t *after, size_t count,
                                   const ambiKernelNodeParams *parameters) {
    return addRecorded(__func__, node, graph, after, count, ambiGraphNodeTypeKernel,
                       recordKernel(__func__, parameters));
}

ambiError_t ambiGraphAddMemcpyNode(ambiGraphNode_t *node, ambiGraph_t graph, const ambiGraphNode_t *after, size_t count,
                                   const ambiMemcpy3DParms *parameters) {
    return addRecorded(__func__, node, graph, after, count, ambiGraphNodeTypeMemcpy,
                       ambiMemcpy3DAsync(parameters, ambiRecordingStream()));
}

ambiError_t ambiGraphAddMemcpyNode1D(ambiGraphNode_t *node, ambiGraph_t graph, const ambiGraphNode_t *after,
                                     size_t count, void *to, const void *from, size_t bytes, ambiMemcpyKind kind) {
    return addRecorded(__func__, node, graph, after, count, ambiGraphNodeTypeMemcpy,
                       ambiMemcpyAsync(to, from, bytes, kind, ambiRecordingStream()));
}

ambiError_t ambiGraphAddMemsetNode(ambiGraphNode_t *node, ambiGraph_t graph, const ambiGraphNode_t *after, size_t count,
                                   const ambiMemsetParams *parameters) {
    AMBI_REQUIRE(parameters);
    return addRecorded(__func__, node, graph, after, count, ambiGraphNodeTypeMemset,
                       ambiFillElements(__func__, parameters, ambiRecordingStream()));
}

ambiError_t ambiGraphAddHostNode(ambiGraphNode_t *node, ambiGraph_t graph, const ambiGraphNode_t *after, size_t count,
                                 const ambiHostNodeParams *parameters) {
    AMBI_REQUIRE(parameters);
    return addRecorded(__func__, node, graph, after, count, ambiGraphNodeTypeHost,
                       ambiLaunchHostFunc(ambiRecordingStream(), parameters->fn, parameters->userData));
}

ambiError_t ambiGraphAddEmptyNode(ambiGraphNode_t *node, ambiGraph_t graph, const ambiGraphNode_t *after,
                                  size_t count) {
    return addRecorded(__func__, node, graph, after, count, ambiGraphNodeTypeEmpty, ambiSuccess);
}

static ambiError_t recordAllocation(const char *call, ambiMemAllocNodeParams *allocation) {
    const ambiMemPoolProps *pool = &allocation->poolProps;
    if (pool->allocType != ambiMemAllocationTypePinned || pool->location.type != ambiMemLocationTypeDevice ||
        pool->handleTypes != ambiMemHandleTypeNone || allocation->bytesize == 0)
        return ambiFail(ambiErrorInvalidValue, "%s: it must ask for some pinned memory of a device, unshared", call);
    const int current = ambiCurrentDevice();
    AMBI_TRY(ambiSetDevice(pool->location.id));
    const ambiError_t status = ambiMallocAsync(&allocation->dptr, allocation->bytesize, ambiRecordingStream());
    (void)ambiSetDevice(current);
    return status;
}

ambiError_t ambiGraphAddMemAllocNode(ambiGraphNode_t *node, ambiGraph_t graph, const ambiGraphNode_t *after,
                                     size_t count, ambiMemAllocNodeParams *parameters) {
    AMBI_REQUIRE(parameters);
    AMBI_TRY(ambiCheckNewNode(__func__, node, graph, (ambiNodes){(ambiGraphNode_t *)after, count}));
    return addRecorded(__func__, node, graph, after, count, ambiGraphNodeTypeMemAlloc,
                       recordAllocation(__func__, parameters));
}

ambiError_t ambiGraphAddMemFreeNode(ambiGraphNode_t *node, ambiGraph_t graph, const ambiGraphNode_t *after,
                                    size_t count, void *pointer) {
    AMBI_REQUIRE(pointer);
    AMBI_TRY(ambiCheckNewNode(__func__, node, graph, (ambiNodes){(ambiGraphNode_t *)after, count}));
    return addRecorded(__func__, node, graph, after, count, ambiGraphNodeTypeMemFree,
                       ambiFreeAsync(pointer, ambiRecordingStream()));
}

/* Gives a stream each node's work in turn, in an order that respects the edges. */
static ambiError_t enqueueInTurn(const char *call, ambiGraph_t graph, ambiStream_t stream) {
    ambiNodes sorted;
    AMBI_TRY(ambiCheckGraph(call, graph));
    AMBI_TRY(ambiSortNodes(call, graph, &sorted));
    ambiError_t status = ambiSuccess;
    for (size_t i = 0; i < sorted.count; i++) {
        const ambiSteps steps = sorted.items[i]->steps;
        for (size_t j = 0; j < steps.count && status == ambiSuccess; j++)
            status = ambiEnqueue(call, stream, steps.items[j], NULL);
    }
    free(sorted.items);
    return status;
}

ambiError_t ambiGraphAddChildGraphNode(ambiGraphNode_t *node, ambiGraph_t graph, const ambiGraphNode_t *after,
                                       size_t count, ambiGraph_t child) {
    return addRecorded(__func__, node, graph, after, count, ambiGraphNodeTypeGraph,
                       enqueueInTurn(__func__, child, ambiRecordingStream()));
}

/* Gives a node what the recording stream was just given, if `status` is success. */
static ambiError_t setRecorded(const char *call, ambiGraphNode_t node, ambiGraphNodeType type, ambiError_t status) {
    ambiSteps steps = ambiTakeRecording();
    if (status == ambiSuccess) status = ambiCheckNode(call, node);
    if (status == ambiSuccess && node->type != type)
        status = ambiFail(ambiErrorInvalidValue, "%s: the node is of another type", call);
    ambiClearSteps(status == ambiSuccess ? &node->steps : &steps);
    if (status == ambiSuccess) node->steps = steps;
    return status;
}

ambiError_t ambiGraphKernelNodeSetParams(ambiGraphNode_t node, const ambiKernelNodeParams *parameters) {
    return setRecorded(__func__, node, ambiGraphNodeTypeKernel, recordKernel(__func__, parameters));
}

ambiError_t ambiGraphMemcpyNodeSetParams(ambiGraphNode_t node, const ambiMemcpy3DParms *parameters) {
    return setRecorded(__func__, node, ambiGraphNodeTypeMemcpy, ambiMemcpy3DAsync(parameters, ambiRecordingStream()));
}

ambiError_t ambiGraphMemcpyNodeSetParams1D(ambiGraphNode_t node, void *to, const void *from, size_t bytes,
                                           ambiMemcpyKind kind) {
    return setRecorded(__func__, node, ambiGraphNodeTypeMemcpy,
                       ambiMemcpyAsync(to, from, bytes, kind, ambiRecordingStream()));
}

ambiError_t ambiGraphMemsetNodeSetParams(ambiGraphNode_t node, const ambiMemsetParams *parameters) {
    AMBI_REQUIRE(parameters);
    return setRecorded(__func__, node, ambiGraphNodeTypeMemset,
                       ambiFillElements(__func__, parameters, ambiRecordingStream()));
}

ambiError_t ambiGraphHostNodeSetParams(ambiGraphNode_t node, const ambiHostNodeParams *parameters) {
    AMBI_REQUIRE(parameters);
    return setRecorded(__func__, node, ambiGraphNodeTypeHost,
                       ambiLaunchHostFunc(ambiRecordingStream(), parameters->fn, parameters->userData));
}
