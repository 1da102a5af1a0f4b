/* A graph's structure. A node keeps the work that a stream would have been given. As in CUDA, one thread at a time may
 * use a graph. */
#pragma once

#include "runtime/work.h"

typedef struct {
    ambiWork *items; /* each owns its data */
    size_t count;
} ambiSteps;

typedef struct {
    ambiGraphNode_t *items;
    size_t count;
} ambiNodes;

struct ambiCpuGraphNode {
    ambiGraph_t graph;
    size_t index; /* in the graph */
    ambiGraphNodeType type;
    ambiSteps steps; /* several for a child graph */
    ambiNodes after;
};

struct ambiCpuGraph {
    ambiNodes nodes;
};

/* Those that return bool give false when memory runs out. */
bool ambiAppendStep(ambiSteps *steps, ambiWork work);
bool ambiAppendSteps(ambiSteps *steps, ambiSteps more);
void ambiClearSteps(ambiSteps *steps);
bool ambiAppendNode(ambiNodes *nodes, ambiGraphNode_t node);

ambiError_t ambiCheckGraph(const char *call, ambiGraph_t graph);
ambiError_t ambiCheckNode(const char *call, ambiGraphNode_t node);
/* ambiAddNode's own checks, for a caller whose work could not be undone. */
ambiError_t ambiCheckNewNode(const char *call, const ambiGraphNode_t *node, ambiGraph_t graph, ambiNodes after);
/* The node takes the steps, and on failure they are cleared. */
ambiError_t ambiAddNode(const char *call, ambiGraphNode_t *node, ambiGraph_t graph, ambiNodes after,
                        ambiGraphNodeType type, ambiSteps steps);
/* Each node after those that it depends on. The caller frees the items. Fails if the edges form a cycle. */
ambiError_t ambiSortNodes(const char *call, ambiGraph_t graph, ambiNodes *sorted);
