/* An executable graph: a copy of the graph, and its schedule. Its launches follow each other, whatever their streams.
 */
#include <pthread.h>

#include "backend.h"
#include "capture.h"
#include "runtime/handles.h"
#include "schedule.h"

typedef struct {
    ambiGraph_t graph;
    ambiNodes sorted;
    ambiSchedule *schedule; /* NULL until a launch needs it */
} Copy;

struct ambiCpuGraphExec {
    ambiGraph_t original; /* it only tells which nodes are its own, and may have been destroyed */
    Copy copy;
    ambiStream_t branches[AMBI_MAX_BRANCHES]; /* the first is the latest launch's stream */
    ambiPlace lastLaunch;                     /* its end */
    pthread_mutex_t launching;
};

static const char objectKind[] = "executable graph";

static ambiError_t makeCopy(const char *call, ambiGraph_t graph, Copy *copy) {
    *copy = (Copy){0};
    AMBI_TRY(ambiCheckGraph(call, graph));
    AMBI_TRY(ambiGraphClone(&copy->graph, graph));
    const ambiError_t status = ambiSortNodes(call, copy->graph, &copy->sorted);
    if (status != ambiSuccess) (void)ambiGraphDestroy(copy->graph);
    return status;
}

static void dropSchedule(Copy *copy) {
    ambiDrop((ambiResource *)copy->schedule);
    copy->schedule = NULL;
}

static void discard(Copy *copy) {
    dropSchedule(copy);
    free(copy->sorted.items);
    (void)ambiGraphDestroy(copy->graph);
}

/* Allocations keep their address here, so freeing them on each launch changes nothing. */
ambiError_t ambiGraphInstantiateWithFlags(ambiGraphExec_t *executable, ambiGraph_t graph, unsigned long long flags) {
    AMBI_REQUIRE(executable);
    if (flags & ~(unsigned long long)ambiGraphInstantiateFlagAutoFreeOnLaunch)
        return ambiFail(ambiErrorInvalidValue, "%s: unknown flags %#llx", __func__, flags);
    AMBI_TRY(ambiRefuseUnsafeCall(__func__));
    Copy copy;
    AMBI_TRY(makeCopy(__func__, graph, &copy));
    *executable = ambiCreateObject(objectKind, sizeof **executable);
    if (!*executable) {
        discard(&copy);
        return ambiRecordFailure(ambiErrorMemoryAllocation, __func__);
    }
    **executable = (struct ambiCpuGraphExec){graph, copy, .launching = PTHREAD_MUTEX_INITIALIZER};
    return ambiSuccess;
}

ambiError_t ambiGraphExecDestroy(ambiGraphExec_t executable) {
    AMBI_TRY(ambiCheckObject(__func__, objectKind, executable));
    for (int i = 1; i < AMBI_MAX_BRANCHES && executable->branches[i]; i++)
        (void)ambiCloseQueue(__func__, executable->branches[i]);
    discard(&executable->copy);
    ambiDestroyObject(executable);
    return ambiSuccess;
}

static ambiError_t launch(const char *call, ambiGraphExec_t executable, ambiStream_t stream) {
    Copy *copy = &executable->copy;
    if (!copy->schedule) copy->schedule = ambiScheduleNodes(copy->sorted);
    ambiSchedule *schedule = copy->schedule;
    if (!schedule) return ambiRecordFailure(ambiErrorMemoryAllocation, call);
    executable->branches[0] = stream;
    const ambiStreamState own = {.flags = ambiStreamNonBlocking, .device = AMBI_NO_DEVICE};
    for (int i = 1; i < schedule->branchCount; i++)
        if (!executable->branches[i]) AMBI_TRY(ambiOpenQueue(call, &executable->branches[i], own));
    for (size_t i = 0; i < schedule->steps.count; i++)
        schedule->orders[i].stream = executable->branches[schedule->branches[i]];
    schedule->orders[0].awaited = executable->lastLaunch;
    return ambiPushTasks(call, schedule->orders, schedule->steps.count, &executable->lastLaunch);
}

ambiError_t ambiGraphLaunch(ambiGraphExec_t executable, ambiStream_t stream) {
    AMBI_TRY(ambiCheckObject(__func__, objectKind, executable));
    AMBI_TRY(ambiRefuseInCapture(__func__, stream));
    pthread_mutex_lock(&executable->launching);
    const ambiError_t status = launch(__func__, executable, stream);
    pthread_mutex_unlock(&executable->launching);
    return status;
}

/* Replaces a node of the original graph with the executable's copy of it, which is about to change. */
static ambiError_t findOwnNode(const char *call, ambiGraphExec_t executable, ambiGraphNode_t *node) {
    AMBI_TRY(ambiCheckObject(call, objectKind, executable));
    AMBI_TRY(ambiCheckNode(call, *node));
    if ((*node)->graph != executable->original || (*node)->index >= executable->copy.graph->nodes.count)
        return ambiFail(ambiErrorInvalidValue, "%s: the executable was not made from this node", call);
    dropSchedule(&executable->copy);
    *node = executable->copy.graph->nodes.items[(*node)->index];
    return ambiSuccess;
}

ambiError_t ambiGraphExecKernelNodeSetParams(ambiGraphExec_t executable, ambiGraphNode_t node,
                                             const ambiKernelNodeParams *parameters) {
    AMBI_TRY(findOwnNode(__func__, executable, &node));
    return ambiGraphKernelNodeSetParams(node, parameters);
}

ambiError_t ambiGraphExecMemcpyNodeSetParams(ambiGraphExec_t executable, ambiGraphNode_t node,
                                             const ambiMemcpy3DParms *parameters) {
    AMBI_TRY(findOwnNode(__func__, executable, &node));
    return ambiGraphMemcpyNodeSetParams(node, parameters);
}

ambiError_t ambiGraphExecMemcpyNodeSetParams1D(ambiGraphExec_t executable, ambiGraphNode_t node, void *to,
                                               const void *from, size_t bytes, ambiMemcpyKind kind) {
    AMBI_TRY(findOwnNode(__func__, executable, &node));
    return ambiGraphMemcpyNodeSetParams1D(node, to, from, bytes, kind);
}

ambiError_t ambiGraphExecMemsetNodeSetParams(ambiGraphExec_t executable, ambiGraphNode_t node,
                                             const ambiMemsetParams *parameters) {
    AMBI_TRY(findOwnNode(__func__, executable, &node));
    return ambiGraphMemsetNodeSetParams(node, parameters);
}

ambiError_t ambiGraphExecHostNodeSetParams(ambiGraphExec_t executable, ambiGraphNode_t node,
                                           const ambiHostNodeParams *parameters) {
    AMBI_TRY(findOwnNode(__func__, executable, &node));
    return ambiGraphHostNodeSetParams(node, parameters);
}

static ambiGraphExecUpdateResult compareNodes(ambiGraphNode_t old, ambiGraphNode_t changed) {
    if (old->after.count != changed->after.count) return ambiGraphExecUpdateErrorTopologyChanged;
    for (size_t i = 0; i < old->after.count; i++)
        if (old->after.items[i]->index != changed->after.items[i]->index)
            return ambiGraphExecUpdateErrorTopologyChanged;
    return old->type == changed->type ? ambiGraphExecUpdateSuccess : ambiGraphExecUpdateErrorNodeTypeChanged;
}

ambiError_t ambiGraphExecUpdate(ambiGraphExec_t executable, ambiGraph_t graph, ambiGraphNode_t *errorNode,
                                ambiGraphExecUpdateResult *result) {
    AMBI_TRY(ambiCheckObject(__func__, objectKind, executable));
    AMBI_TRY(ambiCheckGraph(__func__, graph));
    const ambiNodes old = executable->copy.graph->nodes, changed = graph->nodes;
    ambiGraphExecUpdateResult verdict =
        old.count == changed.count ? ambiGraphExecUpdateSuccess : ambiGraphExecUpdateErrorTopologyChanged;
    ambiGraphNode_t culprit = NULL;
    for (size_t i = 0; i < old.count && verdict == ambiGraphExecUpdateSuccess; i++)
        if ((verdict = compareNodes(old.items[i], changed.items[i])) != ambiGraphExecUpdateSuccess)
            culprit = changed.items[i];
    if (errorNode) *errorNode = culprit;
    if (result) *result = verdict;
    if (verdict != ambiGraphExecUpdateSuccess) return ambiRecordFailure(ambiErrorGraphExecUpdateFailure, __func__);

    Copy copy;
    AMBI_TRY(makeCopy(__func__, graph, &copy));
    discard(&executable->copy);
    executable->copy = copy;
    return ambiSuccess;
}
