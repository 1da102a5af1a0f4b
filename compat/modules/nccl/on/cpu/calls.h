/* A call on a communicator, from its checks to its part in a stream's task. */
#pragma once

#include "meeting.h"

typedef struct {
    Terms terms;
    const void *from; /* either is NULL on a rank that does not use it */
    void *to;
} Call;

/* As many as the arguments of one task hold. */
enum { MAX_GROUPED_CALLS = 126 };

static inline const char *nameOfVerb(Verb verb) {
    static const char *const names[] = {"ncclBroadcast", "ncclReduce", "ncclAllReduce", "ncclReduceScatter",
                                        "ncclAllGather", "ncclSend",   "ncclRecv"};
    return names[verb];
}

static inline size_t bytesOfType(ncclDataType_t type) {
    static const size_t bytes[] = {
        [ncclInt8] = 1,   [ncclUint8] = 1,   [ncclFloat16] = 2, [ncclBfloat16] = 2, [ncclInt32] = 4,
        [ncclUint32] = 4, [ncclFloat32] = 4, [ncclInt64] = 8,   [ncclUint64] = 8,   [ncclFloat64] = 8};
    return bytes[type];
}

static inline size_t bytesOfCall(const Call *call) { return call->terms.count * bytesOfType(call->terms.type); }

/* Both keep their work for the end of the thread's group, if one is open. The second frees *comm if the ranks do not
 * meet. */
ncclResult_t ambiSubmitNcclCall(ncclComm_t comm, Call call, ambiStream_t stream);
ncclResult_t ambiSubmitNcclJoin(ncclComm_t *comm);
void ambiFreeCommunicator(ncclComm_t comm);

/* These run in the task, and return false once the meeting has failed. The second takes the sends and receives among
 * the calls, and lets them all go on together. */
bool ambiRunCollective(ncclComm_t comm, const Call *call);
bool ambiRunSends(ncclComm_t comm, const Call *calls, int count);
