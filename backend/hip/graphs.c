/* The graph call whose HIP form has another name. */
#include "backend.h"

ambiError_t ambiStreamGetCaptureInfo(ambiStream_t stream, ambiStreamCaptureStatus *status, unsigned long long *id,
                                     ambiGraph_t *graph, const ambiGraphNode_t **last, size_t *count) {
    return ambiRecord(hipStreamGetCaptureInfo_v2(stream, status, id, graph, last, count), __func__);
}
