/* What executable graphs need of the kinds of node. */
#pragma once

#include "graph.h"

/* Gives the node new work, in a graph or in an executable's copy of one. */
ambiError_t ambiSetKernel(const char *call, ambiGraphNode_t node, const ambiKernelNodeParams *parameters);
