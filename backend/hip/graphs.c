/* The graph calls whose HIP form differs from ambi's. */
#include <pthread.h>

#include "workspace.h"

ambiError_t ambiStreamGetCaptureInfo(ambiStream_t stream, ambiStreamCaptureStatus *status, unsigned long long *id,
                                     ambiGraph_t *graph, const ambiGraphNode_t **last, size_t *count) {
    return ambiRecord(hipStreamGetCaptureInfo_v2(stream, status, id, graph, last, count), __func__);
}

ambiError_t ambiGraphExecMemcpyNodeSetParams(ambiGraphExec_t executable, ambiGraphNode_t node,
                                             const ambiMemcpy3DParms *parameters) {
    ambiMemcpy3DParms *unchanged = (ambiMemcpy3DParms *)parameters; /* HIP only reads it */
    return ambiRecord(hipGraphExecMemcpyNodeSetParams(executable, node, unchanged), __func__);
}

/* HIP's update copies a graph's addresses and not its user objects, so the executable would lose its workspaces when
 * that graph is destroyed. A clone holds them until the next update. */
typedef struct Update {
    struct Update *next;
    hipGraphExec_t executable;
    hipGraph_t clone;
} Update;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Update *updates;

static void discard(Update *update) {
    if (update && update->clone) (void)hipGraphDestroy(update->clone);
    free(update);
}

/* `latest` may be NULL. */
static void replaceUpdate(hipGraphExec_t executable, Update *latest) {
    pthread_mutex_lock(&lock);
    Update **link = &updates;
    while (*link && (*link)->executable != executable) link = &(*link)->next;
    Update *earlier = *link;
    if (earlier) *link = earlier->next;
    if (latest) {
        latest->next = updates;
        updates = latest;
    }
    pthread_mutex_unlock(&lock);
    discard(earlier);
}

ambiError_t ambiGraphExecUpdate(ambiGraphExec_t executable, ambiGraph_t graph, ambiGraphNode_t *errorNode,
                                ambiGraphExecUpdateResult *result) {
    hipGraphNode_t node = NULL; /* HIP requires both places, and CUDA neither */
    hipGraphExecUpdateResult outcome = hipGraphExecUpdateError;
    hipError_t status = hipSuccess;
    Update *update = NULL;
    if (ambiGraphsOwnWorkspaces()) {
        update = calloc(1, sizeof *update);
        status = update ? hipGraphClone(&update->clone, graph) : hipErrorOutOfMemory;
        if (update) update->executable = executable;
    }
    if (status == hipSuccess) status = hipGraphExecUpdate(executable, graph, &node, &outcome);
    if (status == hipSuccess) replaceUpdate(executable, update);
    else discard(update);
    if (errorNode) *errorNode = node;
    if (result) *result = outcome;
    return ambiRecord(status, __func__);
}

ambiError_t ambiGraphExecDestroy(ambiGraphExec_t executable) {
    replaceUpdate(executable, NULL); /* first, since another thread's new executable may take the address */
    return ambiRecord(hipGraphExecDestroy(executable), __func__);
}
