/* A graph's structure: nodes, edges and their order. */
#include "graph.h"

#include <string.h>

#include "backend.h"
#include "runtime/handles.h"

/* Doubles the room whenever the count is a power of two. NULL without memory. */
static void *roomForOneMore(void *items, size_t count, size_t itemBytes) {
    return count & (count - 1) ? items : reallocarray(items, count ? 2 * count : 1, itemBytes);
}

bool ambiAppendStep(ambiSteps *steps, ambiWork work) {
    ambiWork *items = roomForOneMore(steps->items, steps->count, sizeof work);
    if (items) steps->items = items;
    void *data = items ? malloc(work.bytes + 1) : NULL;
    if (!data) return false;
    if (work.bytes) memcpy(data, work.data, work.bytes);
    work.data = data;
    ambiHold(work.held);
    items[steps->count++] = work;
    return true;
}

bool ambiAppendSteps(ambiSteps *steps, ambiSteps more) {
    for (size_t i = 0; i < more.count; i++)
        if (!ambiAppendStep(steps, more.items[i])) return false;
    return true;
}

void ambiClearSteps(ambiSteps *steps) {
    for (size_t i = 0; i < steps->count; i++) {
        free((void *)steps->items[i].data);
        ambiDrop(steps->items[i].held);
    }
    free(steps->items);
    *steps = (ambiSteps){0};
}

bool ambiAppendNode(ambiNodes *nodes, ambiGraphNode_t node) {
    ambiGraphNode_t *items = roomForOneMore(nodes->items, nodes->count, sizeof(ambiGraphNode_t));
    if (!items) return false;
    nodes->items = items;
    items[nodes->count++] = node;
    return true;
}

ambiError_t ambiCheckGraph(const char *call, ambiGraph_t graph) { return ambiCheckObject(call, "graph", graph); }
ambiError_t ambiCheckNode(const char *call, ambiGraphNode_t node) { return ambiCheckObject(call, "node", node); }

static ambiError_t checkMembers(const char *call, ambiGraph_t graph, const ambiGraphNode_t *nodes, size_t count) {
    AMBI_TRY(ambiCheckGraph(call, graph));
    if (count > 0 && !nodes) return ambiFail(ambiErrorInvalidValue, "%s: the list of nodes is NULL", call);
    for (size_t i = 0; i < count; i++) {
        AMBI_TRY(ambiCheckNode(call, nodes[i]));
        if (nodes[i]->graph != graph)
            return ambiFail(ambiErrorInvalidValue, "%s: node %zu is another graph's", call, i);
    }
    return ambiSuccess;
}

static ambiError_t checkDependencies(const char *call, ambiGraph_t graph, ambiNodes after) {
    AMBI_TRY(checkMembers(call, graph, after.items, after.count));
    for (size_t i = 0; i < after.count; i++)
        for (size_t j = 0; j < i; j++)
            if (after.items[i] == after.items[j])
                return ambiFail(ambiErrorInvalidValue, "%s: dependencies %zu and %zu are the same", call, j, i);
    return ambiSuccess;
}

ambiError_t ambiCheckNewNode(const char *call, const ambiGraphNode_t *node, ambiGraph_t graph, ambiNodes after) {
    return node ? checkDependencies(call, graph, after) : ambiFail(ambiErrorInvalidValue, "%s: node is NULL", call);
}

static void destroyNode(ambiGraphNode_t node) {
    ambiClearSteps(&node->steps);
    free(node->after.items);
    ambiDestroyObject(node);
}

ambiError_t ambiAddNode(const char *call, ambiGraphNode_t *node, ambiGraph_t graph, ambiNodes after,
                        ambiGraphNodeType type, ambiSteps steps) {
    const ambiError_t status = ambiCheckNewNode(call, node, graph, after);
    ambiGraphNode_t added = status == ambiSuccess && node ? ambiCreateObject("node", sizeof *added) : NULL;
    if (!added) {
        ambiClearSteps(&steps);
        return status != ambiSuccess ? status : ambiRecordFailure(ambiErrorMemoryAllocation, call);
    }
    *added = (struct ambiCpuGraphNode){graph, graph->nodes.count, type, steps, {0}};
    bool whole = true;
    for (size_t i = 0; i < after.count; i++) whole = whole && ambiAppendNode(&added->after, after.items[i]);
    if (!whole || !ambiAppendNode(&graph->nodes, added)) {
        destroyNode(added);
        return ambiRecordFailure(ambiErrorMemoryAllocation, call);
    }
    *node = added;
    return ambiSuccess;
}

/* Fills the list from its end, with nodes whose dependents have all been placed. */
ambiError_t ambiSortNodes(const char *call, ambiGraph_t graph, ambiNodes *sorted) {
    const ambiNodes nodes = graph->nodes;
    ambiGraphNode_t *order = calloc(nodes.count + 1, sizeof(ambiGraphNode_t));
    size_t *dependents = calloc(nodes.count + 1, sizeof *dependents), unplaced = nodes.count;
    const bool haveMemory = order && dependents;
    for (size_t i = 0; haveMemory && i < nodes.count; i++)
        for (size_t j = 0; j < nodes.items[i]->after.count; j++) dependents[nodes.items[i]->after.items[j]->index]++;
    for (size_t i = nodes.count; haveMemory && i-- > 0;)
        if (dependents[i] == 0) order[--unplaced] = nodes.items[i];
    for (size_t i = nodes.count; i-- > unplaced;) {
        const ambiNodes after = order[i]->after;
        for (size_t j = 0; j < after.count; j++)
            if (--dependents[after.items[j]->index] == 0) order[--unplaced] = after.items[j];
    }
    free(dependents);
    if (haveMemory && unplaced == 0) {
        *sorted = (ambiNodes){order, nodes.count};
        return ambiSuccess;
    }
    free(order);
    return haveMemory ? ambiFail(ambiErrorInvalidValue, "%s: the graph's edges form a cycle", call)
                      : ambiRecordFailure(ambiErrorMemoryAllocation, call);
}

ambiError_t ambiGraphCreate(ambiGraph_t *graph, unsigned flags) {
    AMBI_REQUIRE(graph);
    if (flags) return ambiFail(ambiErrorInvalidValue, "%s: flags must be 0", __func__);
    *graph = ambiCreateObject("graph", sizeof **graph);
    return *graph ? ambiSuccess : ambiRecordFailure(ambiErrorMemoryAllocation, __func__);
}

ambiError_t ambiGraphDestroy(ambiGraph_t graph) {
    AMBI_TRY(ambiCheckGraph(__func__, graph));
    for (size_t i = 0; i < graph->nodes.count; i++) destroyNode(graph->nodes.items[i]);
    free(graph->nodes.items);
    ambiDestroyObject(graph);
    return ambiSuccess;
}

static bool copyInto(ambiGraph_t copy, ambiNodes nodes) {
    for (size_t i = 0; i < nodes.count; i++) {
        ambiGraphNode_t node = NULL;
        if (ambiAddNode("ambiGraphClone", &node, copy, (ambiNodes){0}, nodes.items[i]->type, (ambiSteps){0}) !=
                ambiSuccess ||
            !node || !ambiAppendSteps(&node->steps, nodes.items[i]->steps))
            return false;
    }
    for (size_t i = 0; i < nodes.count; i++) {
        const ambiNodes after = nodes.items[i]->after;
        for (size_t j = 0; j < after.count; j++)
            if (!ambiAppendNode(&copy->nodes.items[i]->after, copy->nodes.items[after.items[j]->index])) return false;
    }
    return true;
}

ambiError_t ambiGraphClone(ambiGraph_t *clone, ambiGraph_t graph) {
    AMBI_REQUIRE(clone);
    AMBI_TRY(ambiCheckGraph(__func__, graph));
    *clone = ambiCreateObject("graph", sizeof **clone);
    if (*clone && copyInto(*clone, graph->nodes)) return ambiSuccess;
    if (*clone) (void)ambiGraphDestroy(*clone);
    return ambiRecordFailure(ambiErrorMemoryAllocation, __func__);
}

ambiError_t ambiGraphAddDependencies(ambiGraph_t graph, const ambiGraphNode_t *from, const ambiGraphNode_t *to,
                                     size_t count) {
    AMBI_TRY(checkMembers(__func__, graph, from, count));
    AMBI_TRY(checkMembers(__func__, graph, to, count));
    for (size_t i = 0; i < count; i++)
        if (!ambiAppendNode(&to[i]->after, from[i])) return ambiRecordFailure(ambiErrorMemoryAllocation, __func__);
    return ambiSuccess;
}

/* A list is asked for with its room in *count, or with no list to learn the room needed. */
static ambiError_t listNodes(const char *call, ambiGraph_t graph, ambiGraphNode_t *nodes, size_t *count,
                             bool rootsOnly) {
    AMBI_TRY(ambiCheckGraph(call, graph));
    if (!count) return ambiFail(ambiErrorInvalidValue, "%s: count is NULL", call);
    size_t found = 0;
    for (size_t i = 0; i < graph->nodes.count && (!nodes || found < *count); i++) {
        if (rootsOnly && graph->nodes.items[i]->after.count > 0) continue;
        if (nodes) nodes[found] = graph->nodes.items[i];
        found++;
    }
    for (size_t i = found; nodes && i < *count; i++) nodes[i] = NULL;
    *count = found;
    return ambiSuccess;
}

ambiError_t ambiGraphGetNodes(ambiGraph_t graph, ambiGraphNode_t *nodes, size_t *count) {
    return listNodes(__func__, graph, nodes, count, false);
}

ambiError_t ambiGraphGetRootNodes(ambiGraph_t graph, ambiGraphNode_t *nodes, size_t *count) {
    return listNodes(__func__, graph, nodes, count, true);
}

ambiError_t ambiGraphGetEdges(ambiGraph_t graph, ambiGraphNode_t *from, ambiGraphNode_t *to, size_t *count) {
    AMBI_TRY(ambiCheckGraph(__func__, graph));
    AMBI_REQUIRE(count);
    if (!from != !to) return ambiFail(ambiErrorInvalidValue, "%s: only one of the lists is NULL", __func__);
    size_t found = 0;
    for (size_t i = 0; i < graph->nodes.count; i++) {
        ambiGraphNode_t node = graph->nodes.items[i];
        for (size_t j = 0; j < node->after.count && (!from || found < *count); j++, found++)
            if (from) from[found] = node->after.items[j], to[found] = node;
    }
    for (size_t i = found; from && i < *count; i++) from[i] = to[i] = NULL;
    *count = found;
    return ambiSuccess;
}

ambiError_t ambiGraphNodeGetType(ambiGraphNode_t node, ambiGraphNodeType *type) {
    AMBI_TRY(ambiCheckNode(__func__, node));
    AMBI_REQUIRE(type);
    *type = node->type;
    return ambiSuccess;
}
