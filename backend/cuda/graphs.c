/* The graph calls whose CUDA form differs from ambi's, or between CUDA 12 and 13. */
#include "backend.h"

#if CUDART_VERSION >= 13000
#define AFTER_EDGE_DATA(count) NULL, count
#else
#define AFTER_EDGE_DATA(count) count
#endif

ambiError_t ambiStreamGetCaptureInfo(ambiStream_t stream, ambiStreamCaptureStatus *status, unsigned long long *id,
                                     ambiGraph_t *graph, const ambiGraphNode_t **last, size_t *count) {
    return ambiRecord(cudaStreamGetCaptureInfo(stream, status, id, graph, last, AFTER_EDGE_DATA(count)), __func__);
}

ambiError_t ambiGraphAddDependencies(ambiGraph_t graph, const ambiGraphNode_t *from, const ambiGraphNode_t *to,
                                     size_t count) {
    return ambiRecord(cudaGraphAddDependencies(graph, from, to, AFTER_EDGE_DATA(count)), __func__);
}

ambiError_t ambiGraphGetEdges(ambiGraph_t graph, ambiGraphNode_t *from, ambiGraphNode_t *to, size_t *count) {
    return ambiRecord(cudaGraphGetEdges(graph, from, to, AFTER_EDGE_DATA(count)), __func__);
}

ambiError_t ambiGraphExecUpdate(ambiGraphExec_t executable, ambiGraph_t graph, ambiGraphNode_t *errorNode,
                                ambiGraphExecUpdateResult *result) {
    cudaGraphExecUpdateResultInfo outcome = {.result = cudaGraphExecUpdateError};
    const cudaError_t status = cudaGraphExecUpdate(executable, graph, &outcome);
    if (errorNode) *errorNode = outcome.errorNode;
    if (result) *result = outcome.result;
    return ambiRecord(status, __func__);
}
