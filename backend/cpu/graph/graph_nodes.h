/* What executable graphs need of the kinds of node. */
#pragma once

#include "graph.h"

/* Gives the node new work, in a graph or in an executable's copy of one. */
ambiError_t ambiSetKernel(const char *call, ambiGraphNode_t node, const ambiKernelNodeParams *parameters);
/* Gives a stream each node's work in turn, in an order that respects the edges. */
ambiError_t ambiEnqueueInTurn(const char *call, ambiGraph_t graph, ambiStream_t stream);
