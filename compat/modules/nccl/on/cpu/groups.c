/* Groups. A call outside one is a group of its own. At a group's end, each communicator's calls become one task, which
 * has a place in all their streams. */
#include <stdlib.h>

#include "calls.h"
#include "footprints.h"

typedef struct {
    ncclComm_t comm;    /* NULL once it has been dealt with */
    ncclComm_t *joiner; /* the caller's variable, if this is no call but a wait for the other ranks */
    Call call;
    ambiStream_t stream;
} Pending;

static _Thread_local struct {
    int depth, count;
    Pending *pending;
} group;

typedef struct {
    ncclComm_t comm;
    int count;
    Call calls[MAX_GROUPED_CALLS];
} Task;

/* Its one item waits for other streams' tasks, which it may since it runs on its own stream's thread. */
static void runTask(const void *arguments, size_t item, void *scratch) {
    (void)item, (void)scratch;
    const Task *task = arguments;
    ncclComm_t comm = task->comm;
    bool isSound = !comm->meeting->failure && ambiRunSends(comm, task->calls, task->count);
    for (int i = 0; i < task->count && isSound; i++)
        if (task->calls[i].terms.verb < SEND) isSound = ambiRunCollective(comm, &task->calls[i]);
    if (!isSound && !comm->isAborted) ambiFailOnCores(ambiErrorLaunchFailure, comm->meeting->cause);
}

static void listFootprints(const void *arguments, ambiFootprintVisitor *visit) {
    const Task *task = arguments;
    for (const Call *call = task->calls; call < task->calls + task->count; call++) {
        const int ranks = task->comm->ranks, verb = call->terms.verb;
        visitArray(visit, ambiFootprintRead, call->from, verb == REDUCE_SCATTER ? ranks : 1, bytesOfCall(call));
        visitArray(visit, ambiFootprintWritten, call->to, verb == ALL_GATHER ? ranks : 1, bytesOfCall(call));
    }
}

static ambiError_t follow(ambiStream_t later, ambiStream_t earlier) {
    if (later == earlier) return ambiSuccess;
    ambiEvent_t event = NULL;
    ambiError_t status = ambiEventCreateWithFlags(&event, ambiEventDisableTiming);
    if (status != ambiSuccess) return status;
    status = ambiEventRecord(event, earlier);
    if (status == ambiSuccess) status = ambiStreamWaitEvent(later, event, 0);
    ambiEventDestroy(event);
    return status;
}

/* The task goes in the first stream, after the communicator's earlier tasks. In a graph, the graph gives the order. */
static ambiError_t enqueue(const Task *task, const ambiStream_t *streams) {
    const ambiCoreWork work = {.name = nameOfVerb(task->calls[0].terms.verb),
                               .run = runTask,
                               .arguments = task,
                               .argumentBytes = offsetof(Task, calls) + (size_t)task->count * sizeof(Call),
                               .items = 1,
                               .listFootprints = listFootprints};
    ambiStreamCaptureStatus capture = ambiStreamCaptureStatusNone;
    ambiError_t status = ambiStreamIsCapturing(streams[0], &capture);
    const bool runsNow = capture == ambiStreamCaptureStatusNone;
    task->comm->isInGraph |= !runsNow;
    if (!status && runsNow) status = ambiStreamWaitEvent(streams[0], task->comm->idle, 0);
    for (int i = 1; i < task->count && !status; i++) status = follow(streams[0], streams[i]);
    if (!status) status = ambiRunOnCores(&work, streams[0]);
    if (!status && runsNow) status = ambiEventRecord(task->comm->idle, streams[0]);
    for (int i = 1; i < task->count && !status; i++) status = follow(streams[i], streams[0]);
    return status;
}

/* Takes the calls of the communicator of `first`, which is the earliest of them. */
static ncclResult_t launch(Pending *first) {
    Task task = {.comm = first->comm};
    ambiStream_t streams[MAX_GROUPED_CALLS] = {NULL};
    int found = 0;
    for (Pending *pending = first; pending < group.pending + group.count; pending++) {
        if (pending->comm != task.comm) continue;
        pending->comm = NULL;
        if (found++ >= MAX_GROUPED_CALLS) continue;
        streams[task.count] = pending->stream;
        task.calls[task.count++] = pending->call;
    }
    if (found > MAX_GROUPED_CALLS)
        return ambiNcclError(ncclInvalidUsage, "a group has %d calls on one communicator, and %d is the most", found,
                             MAX_GROUPED_CALLS);
    int device = 0;
    ambiError_t status = ambiGetDevice(&device);
    if (!status) status = ambiSetDevice(task.comm->device); /* whose default stream the caller means */
    if (!status) status = enqueue(&task, streams);
    const ncclResult_t result =
        status ? ambiNcclError(ncclUnhandledCudaError, "%s", ambiGetErrorDetail()) : ncclSuccess;
    ambiSetDevice(device);
    return result;
}

static ncclResult_t join(Pending *pending) {
    ncclComm_t comm = pending->comm;
    pending->comm = NULL;
    const ncclResult_t result = ambiAwaitRanks(comm);
    if (result == ncclSuccess) return ncclSuccess;
    for (int i = 0; i < group.count; i++)
        if (group.pending[i].comm == comm) group.pending[i].comm = NULL;
    ambiFreeCommunicator(comm);
    *pending->joiner = NULL;
    return result;
}

ncclResult_t ncclGroupStart(void) {
    group.depth++;
    return ncclSuccess;
}

ncclResult_t ncclGroupEnd(void) {
    if (group.depth == 0) return ambiNcclError(ncclInvalidUsage, "ncclGroupEnd: no group is open");
    if (--group.depth > 0) return ncclSuccess;
    ncclResult_t firstError = ncclSuccess;
    for (int i = 0; i < group.count; i++) {
        Pending *pending = &group.pending[i];
        const ncclResult_t result = !pending->comm ? ncclSuccess : pending->joiner ? join(pending) : launch(pending);
        if (firstError == ncclSuccess) firstError = result;
    }
    free(group.pending);
    group.pending = NULL;
    group.count = 0;
    return firstError;
}

static ncclResult_t submit(Pending pending) {
    Pending *grown = realloc(group.pending, (size_t)(group.count + 1) * sizeof *grown);
    if (!grown) return ambiNcclError(ncclSystemError, "no memory for a group's calls");
    group.pending = grown;
    group.pending[group.count++] = pending;
    ncclGroupStart();
    return ncclGroupEnd();
}

ncclResult_t ambiSubmitNcclCall(ncclComm_t comm, Call call, ambiStream_t stream) {
    return submit((Pending){.comm = comm, .call = call, .stream = stream});
}

ncclResult_t ambiSubmitNcclJoin(ncclComm_t *comm) { return submit((Pending){.comm = *comm, .joiner = comm}); }
