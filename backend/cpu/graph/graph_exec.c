/* An executable graph: a copy of the graph, and an order to run it in. */
#include "backend.h"
#include "graph.h"
#include "runtime/handles.h"

struct ambiCpuGraphExec {
    ambiGraph_t original, copy; /* the first only tells which nodes are its own, and may have been destroyed */
    ambiNodes order;
};

static const char kind[] = "executable graph";

static ambiError_t prepare(const char *call, ambiGraph_t graph, struct ambiCpuGraphExec *prepared) {
    prepared->original = graph;
    AMBI_TRY(ambiCheckGraph(call, graph));
    AMBI_TRY(ambiGraphClone(&prepared->copy, graph));
    const ambiError_t status = ambiSortNodes(call, prepared->copy, &prepared->order);
    if (status != ambiSuccess) (void)ambiGraphDestroy(prepared->copy);
    return status;
}

static void discard(const struct ambiCpuGraphExec *prepared) {
    free(prepared->order.items);
    (void)ambiGraphDestroy(prepared->copy);
}

/* Allocations keep their address here, so freeing them on each launch changes nothing. */
ambiError_t ambiGraphInstantiateWithFlags(ambiGraphExec_t *executable, ambiGraph_t graph, unsigned long long flags) {
    AMBI_REQUIRE(executable);
    if (flags & ~(unsigned long long)ambiGraphInstantiateFlagAutoFreeOnLaunch)
        return ambiFail(ambiErrorInvalidValue, "%s: unknown flags %#llx", __func__, flags);
    struct ambiCpuGraphExec prepared;
    AMBI_TRY(prepare(__func__, graph, &prepared));
    *executable = ambiCreateObject(kind, sizeof prepared);
    if (!*executable) {
        discard(&prepared);
        return ambiRecordFailure(ambiErrorMemoryAllocation, __func__);
    }
    **executable = prepared;
    return ambiSuccess;
}

ambiError_t ambiGraphExecDestroy(ambiGraphExec_t executable) {
    AMBI_TRY(ambiCheckObject(__func__, kind, executable));
    discard(executable);
    ambiDestroyObject(executable);
    return ambiSuccess;
}

ambiError_t ambiGraphLaunch(ambiGraphExec_t executable, ambiStream_t stream) {
    AMBI_TRY(ambiCheckObject(__func__, kind, executable));
    for (size_t i = 0; i < executable->order.count; i++) {
        const ambiSteps steps = executable->order.items[i]->steps;
        for (size_t j = 0; j < steps.count; j++) AMBI_TRY(ambiEnqueue(__func__, stream, steps.items[j], NULL));
    }
    return ambiSuccess;
}

ambiError_t ambiGraphExecKernelNodeSetParams(ambiGraphExec_t executable, ambiGraphNode_t node,
                                             const ambiKernelNodeParams *parameters) {
    AMBI_TRY(ambiCheckObject(__func__, kind, executable));
    AMBI_TRY(ambiCheckNode(__func__, node));
    if (node->graph != executable->original || node->index >= executable->copy->nodes.count)
        return ambiFail(ambiErrorInvalidValue, "%s: the executable was not made from this node", __func__);
    return ambiSetKernel(__func__, executable->copy->nodes.items[node->index], parameters);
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
    AMBI_TRY(ambiCheckObject(__func__, kind, executable));
    AMBI_TRY(ambiCheckGraph(__func__, graph));
    const ambiNodes old = executable->copy->nodes, changed = graph->nodes;
    ambiGraphExecUpdateResult verdict =
        old.count == changed.count ? ambiGraphExecUpdateSuccess : ambiGraphExecUpdateErrorTopologyChanged;
    ambiGraphNode_t culprit = NULL;
    for (size_t i = 0; i < old.count && verdict == ambiGraphExecUpdateSuccess; i++)
        if ((verdict = compareNodes(old.items[i], changed.items[i])) != ambiGraphExecUpdateSuccess)
            culprit = changed.items[i];
    if (errorNode) *errorNode = culprit;
    if (result) *result = verdict;
    if (verdict != ambiGraphExecUpdateSuccess) return ambiRecordFailure(ambiErrorGraphExecUpdateFailure, __func__);

    struct ambiCpuGraphExec prepared;
    AMBI_TRY(prepare(__func__, graph, &prepared));
    prepared.original = executable->original;
    discard(executable);
    *executable = prepared;
    return ambiSuccess;
}
