/* Graphs, stream capture and user objects. */
#include <stdatomic.h>

#include "calls.h"
#include "machine/allocations.h"

/* HIP orders these members by name. */
typedef struct {
    dim3 blockDim;
    void **extra, *func;
    dim3 gridDim;
    void **kernelParams;
    unsigned sharedMemBytes;
} HipKernelNode;

typedef struct {
    void *dst;
    unsigned elementSize;
    size_t height, pitch;
    unsigned value;
    size_t width;
} HipMemsetNode;

/* Each is an expression for a pointer to the CPU back end's form, or NULL for NULL. */
#define OWN_KERNEL(hip)                                                                                                \
    ((hip) ? &(ambiKernelNodeParams){(hip)->func, (hip)->gridDim, (hip)->blockDim, (hip)->sharedMemBytes,              \
                                     (hip)->kernelParams, (hip)->extra}                                                \
           : NULL)
#define OWN_MEMSET(hip)                                                                                                \
    ((hip) ? &(ambiMemsetParams){(hip)->dst, (hip)->pitch, (hip)->value, (hip)->elementSize, (hip)->width,             \
                                 (hip)->height}                                                                        \
           : NULL)

/* HIP 5 numbers the types from 1. */
static ambiError_t getType(ambiGraphNode_t node, int *type) {
    ambiGraphNodeType own;
    AMBI_TRY(ambiGraphNodeGetType(node, &own));
    return ANSWER(type, (int)own + (runtimeMajor() < 6));
}

HIP_CALL(hipStreamBeginCapture, (ambiStream_t stream, ambiStreamCaptureMode mode),
         ambiStreamBeginCapture(ownStream(stream), mode))
HIP_CALL(hipStreamEndCapture, (ambiStream_t stream, ambiGraph_t *graph), ambiStreamEndCapture(ownStream(stream), graph))
HIP_CALL(hipStreamIsCapturing, (ambiStream_t stream, ambiStreamCaptureStatus *status),
         ambiStreamIsCapturing(ownStream(stream), status))
HIP_CALL(hipStreamGetCaptureInfo, (ambiStream_t stream, ambiStreamCaptureStatus *status, unsigned long long *id),
         ambiStreamGetCaptureInfo(ownStream(stream), status, id, NULL, NULL, NULL))
HIP_CALL(hipStreamGetCaptureInfo_v2,
         (ambiStream_t stream, ambiStreamCaptureStatus *status, unsigned long long *id, ambiGraph_t *graph,
          const ambiGraphNode_t **last, size_t *count),
         ambiStreamGetCaptureInfo(ownStream(stream), status, id, graph, last, count))
HIP_CALL(hipThreadExchangeStreamCaptureMode, (ambiStreamCaptureMode * mode), ambiThreadExchangeStreamCaptureMode(mode))

#define NEW_NODE ambiGraphNode_t *node, ambiGraph_t graph, const ambiGraphNode_t *after, size_t count

typedef struct {
    ambiMemPoolProps pool;
    char reservedInPool[56];
    const ambiMemAccessDesc *access;
    size_t accessCount, bytes;
    void *start;
} HipAllocationNode;

static ambiError_t addAllocationNode(NEW_NODE, HipAllocationNode *hip) {
    if (!hip) return ambiErrorInvalidValue;
    ambiMemAllocNodeParams own = {hip->pool, hip->access, hip->accessCount, hip->bytes, NULL};
    AMBI_TRY(ambiGraphAddMemAllocNode(node, graph, after, count, &own));
    addAllocation(own.dptr, own.bytesize, MEMORY_OF_PROGRAM, hip->pool.location.id);
    hip->start = own.dptr;
    return ambiSuccess;
}

HIP_CALL(hipGraphCreate, (ambiGraph_t * graph, unsigned flags), ambiGraphCreate(graph, flags))
HIP_CALL(hipGraphClone, (ambiGraph_t * clone, ambiGraph_t graph), ambiGraphClone(clone, graph))
HIP_CALL(hipGraphDestroy, (ambiGraph_t graph), ambiGraphDestroy(graph))
HIP_CALL(hipGraphAddKernelNode, (NEW_NODE, const HipKernelNode *kernel),
         ambiGraphAddKernelNode(node, graph, after, count, OWN_KERNEL(kernel)))
HIP_CALL(hipGraphAddMemcpyNode, (NEW_NODE, const ambiMemcpy3DParms *copy),
         ambiGraphAddMemcpyNode(node, graph, after, count, copy))
HIP_CALL(hipGraphAddMemcpyNode1D, (NEW_NODE, void *to, const void *from, size_t bytes, ambiMemcpyKind kind),
         ambiGraphAddMemcpyNode1D(node, graph, after, count, to, from, bytes, kind))
HIP_CALL(hipGraphAddMemsetNode, (NEW_NODE, const HipMemsetNode *fill),
         ambiGraphAddMemsetNode(node, graph, after, count, OWN_MEMSET(fill)))
HIP_CALL(hipGraphAddHostNode, (NEW_NODE, const ambiHostNodeParams *call),
         ambiGraphAddHostNode(node, graph, after, count, call))
HIP_CALL(hipGraphAddChildGraphNode, (NEW_NODE, ambiGraph_t child),
         ambiGraphAddChildGraphNode(node, graph, after, count, child))
HIP_CALL(hipGraphAddEmptyNode, (NEW_NODE), ambiGraphAddEmptyNode(node, graph, after, count))
HIP_CALL(hipGraphAddMemAllocNode, (NEW_NODE, HipAllocationNode *allocation),
         addAllocationNode(node, graph, after, count, allocation))
HIP_CALL(hipGraphAddMemFreeNode, (NEW_NODE, void *pointer), ambiGraphAddMemFreeNode(node, graph, after, count, pointer))
HIP_CALL(hipDeviceGetGraphMemAttribute, (int device, ambiGraphMemAttributeType attribute, void *bytes),
         ambiDeviceGetGraphMemAttribute(device, attribute, bytes))
HIP_CALL(hipDeviceSetGraphMemAttribute, (int device, ambiGraphMemAttributeType attribute, void *bytes),
         ambiDeviceSetGraphMemAttribute(device, attribute, bytes))
HIP_CALL(hipDeviceGraphMemTrim, (int device), ambiDeviceGraphMemTrim(device))
HIP_CALL(hipGraphAddDependencies,
         (ambiGraph_t graph, const ambiGraphNode_t *from, const ambiGraphNode_t *to, size_t count),
         ambiGraphAddDependencies(graph, from, to, count))
HIP_CALL(hipGraphGetNodes, (ambiGraph_t graph, ambiGraphNode_t *nodes, size_t *count),
         ambiGraphGetNodes(graph, nodes, count))
HIP_CALL(hipGraphGetRootNodes, (ambiGraph_t graph, ambiGraphNode_t *nodes, size_t *count),
         ambiGraphGetRootNodes(graph, nodes, count))
HIP_CALL(hipGraphGetEdges, (ambiGraph_t graph, ambiGraphNode_t *from, ambiGraphNode_t *to, size_t *count),
         ambiGraphGetEdges(graph, from, to, count))
HIP_CALL(hipGraphNodeGetType, (ambiGraphNode_t node, int *type), getType(node, type))
HIP_CALL(hipGraphKernelNodeSetParams, (ambiGraphNode_t node, const HipKernelNode *kernel),
         ambiGraphKernelNodeSetParams(node, OWN_KERNEL(kernel)))
HIP_CALL(hipGraphInstantiate, (ambiGraphExec_t * executable, ambiGraph_t graph),
         ambiGraphInstantiateWithFlags(executable, graph, 0))
HIP_CALL(hipGraphInstantiateWithFlags, (ambiGraphExec_t * executable, ambiGraph_t graph, unsigned long long flags),
         ambiGraphInstantiateWithFlags(executable, graph, flags))
HIP_CALL(hipGraphExecKernelNodeSetParams,
         (ambiGraphExec_t executable, ambiGraphNode_t node, const HipKernelNode *kernel),
         ambiGraphExecKernelNodeSetParams(executable, node, OWN_KERNEL(kernel)))
HIP_CALL(hipGraphMemcpyNodeSetParams, (ambiGraphNode_t node, const ambiMemcpy3DParms *copy),
         ambiGraphMemcpyNodeSetParams(node, copy))
HIP_CALL(hipGraphMemcpyNodeSetParams1D,
         (ambiGraphNode_t node, void *to, const void *from, size_t bytes, ambiMemcpyKind kind),
         ambiGraphMemcpyNodeSetParams1D(node, to, from, bytes, kind))
HIP_CALL(hipGraphMemsetNodeSetParams, (ambiGraphNode_t node, const HipMemsetNode *fill),
         ambiGraphMemsetNodeSetParams(node, OWN_MEMSET(fill)))
HIP_CALL(hipGraphHostNodeSetParams, (ambiGraphNode_t node, const ambiHostNodeParams *call),
         ambiGraphHostNodeSetParams(node, call))
HIP_CALL(hipGraphExecMemcpyNodeSetParams,
         (ambiGraphExec_t executable, ambiGraphNode_t node, const ambiMemcpy3DParms *copy),
         ambiGraphExecMemcpyNodeSetParams(executable, node, copy))
HIP_CALL(hipGraphExecMemcpyNodeSetParams1D,
         (ambiGraphExec_t executable, ambiGraphNode_t node, void *to, const void *from, size_t bytes,
          ambiMemcpyKind kind),
         ambiGraphExecMemcpyNodeSetParams1D(executable, node, to, from, bytes, kind))
HIP_CALL(hipGraphExecMemsetNodeSetParams, (ambiGraphExec_t executable, ambiGraphNode_t node, const HipMemsetNode *fill),
         ambiGraphExecMemsetNodeSetParams(executable, node, OWN_MEMSET(fill)))
HIP_CALL(hipGraphExecHostNodeSetParams,
         (ambiGraphExec_t executable, ambiGraphNode_t node, const ambiHostNodeParams *call),
         ambiGraphExecHostNodeSetParams(executable, node, call))
HIP_CALL(hipGraphExecUpdate,
         (ambiGraphExec_t executable, ambiGraph_t graph, ambiGraphNode_t *errorNode, ambiGraphExecUpdateResult *result),
         ambiGraphExecUpdate(executable, graph, errorNode, result))
HIP_CALL(hipGraphLaunch, (ambiGraphExec_t executable, ambiStream_t stream),
         ambiGraphLaunch(executable, ownStream(stream)))
HIP_CALL(hipGraphExecDestroy, (ambiGraphExec_t executable), ambiGraphExecDestroy(executable))

/* HIP may run a destructor at any time after the last reference has gone. A graph's references go only when the
 * program releases them. */
typedef struct {
    void *data;
    ambiHostFn_t destroy;
    _Atomic unsigned references;
} UserObject;

static ambiError_t createObject(UserObject **result, void *data, ambiHostFn_t destroy, unsigned references) {
    if (!result || !destroy || references == 0) return ambiErrorInvalidValue;
    *result = g_memdup2(&(UserObject){data, destroy, references}, sizeof(UserObject));
    return ambiSuccess;
}

static ambiError_t retainObject(UserObject *object, unsigned count) {
    if (!object) return ambiErrorInvalidValue;
    object->references += count;
    return ambiSuccess;
}

static ambiError_t releaseObject(UserObject *object, unsigned count) {
    if (!object || count > object->references) return ambiErrorInvalidValue;
    if (atomic_fetch_sub(&object->references, count) > count) return ambiSuccess;
    object->destroy(object->data);
    g_free(object);
    return ambiSuccess;
}

HIP_CALL(hipUserObjectCreate, (UserObject * *object, void *data, ambiHostFn_t destroy, unsigned references),
         createObject(object, data, destroy, references))
HIP_CALL(hipUserObjectRetain, (UserObject * object, unsigned count), retainObject(object, count))
HIP_CALL(hipUserObjectRelease, (UserObject * object, unsigned count), releaseObject(object, count))
HIP_CALL(hipGraphRetainUserObject, (ambiGraph_t graph, UserObject *object, unsigned count, unsigned moves),
         graph ? retainObject(object, moves ? 0 : count) : ambiErrorInvalidValue)
HIP_CALL(hipGraphReleaseUserObject, (ambiGraph_t graph, UserObject *object, unsigned count),
         graph ? releaseObject(object, count) : ambiErrorInvalidValue)
