/* The collectives, sends and receives, and the checks of their arguments. */
#include "calls.h"

#include <stdint.h>

static ncclResult_t submit(Verb verb, const void *from, void *to, size_t count, ncclDataType_t type,
                           ncclRedOp_t reduction, int peer, ncclComm_t comm, ambiStream_t stream) {
    const char *name = nameOfVerb(verb);
    if (!comm) return ambiNcclError(ncclInvalidArgument, "%s: the communicator is NULL", name);
    if ((unsigned)type >= ncclNumTypes) return ambiNcclError(ncclInvalidArgument, "%s: %d is no type", name, type);
    if ((unsigned)reduction >= ncclNumOps)
        return ambiNcclError(ncclInvalidArgument, "%s: %d is no reduction", name, reduction);
    if (peer < 0 || peer >= comm->ranks)
        return ambiNcclError(ncclInvalidArgument, "%s: there is no rank %d among %d", name, peer, comm->ranks);
    if (count > PTRDIFF_MAX / sizeof(double) / MAX_RANKS)
        return ambiNcclError(ncclInvalidArgument, "%s: the count %zu is too large", name, count);
    const bool reads = verb != RECEIVE && (verb != BROADCAST || peer == comm->rank);
    const bool writes = verb != SEND && (verb != REDUCE || peer == comm->rank);
    if (count && ((reads && !from) || (writes && !to)))
        return ambiNcclError(ncclInvalidArgument, "%s: a buffer is NULL", name);
    const Terms terms = {count, (unsigned char)verb, (unsigned char)type, (unsigned char)reduction,
                         (unsigned char)peer};
    return ambiSubmitNcclCall(comm, (Call){terms, reads ? from : NULL, writes ? to : NULL}, stream);
}

ncclResult_t ncclBroadcast(const void *from, void *to, size_t count, ncclDataType_t type, int root, ncclComm_t comm,
                           ambiStream_t stream) {
    return submit(BROADCAST, from, to, count, type, ncclSum, root, comm, stream);
}

ncclResult_t ncclBcast(void *values, size_t count, ncclDataType_t type, int root, ncclComm_t comm,
                       ambiStream_t stream) {
    return ncclBroadcast(values, values, count, type, root, comm, stream);
}

ncclResult_t ncclReduce(const void *from, void *to, size_t count, ncclDataType_t type, ncclRedOp_t reduction, int root,
                        ncclComm_t comm, ambiStream_t stream) {
    return submit(REDUCE, from, to, count, type, reduction, root, comm, stream);
}

ncclResult_t ncclAllReduce(const void *from, void *to, size_t count, ncclDataType_t type, ncclRedOp_t reduction,
                           ncclComm_t comm, ambiStream_t stream) {
    return submit(ALL_REDUCE, from, to, count, type, reduction, 0, comm, stream);
}

ncclResult_t ncclReduceScatter(const void *from, void *to, size_t count, ncclDataType_t type, ncclRedOp_t reduction,
                               ncclComm_t comm, ambiStream_t stream) {
    return submit(REDUCE_SCATTER, from, to, count, type, reduction, 0, comm, stream);
}

ncclResult_t ncclAllGather(const void *from, void *to, size_t count, ncclDataType_t type, ncclComm_t comm,
                           ambiStream_t stream) {
    return submit(ALL_GATHER, from, to, count, type, ncclSum, 0, comm, stream);
}

ncclResult_t ncclSend(const void *from, size_t count, ncclDataType_t type, int peer, ncclComm_t comm,
                      ambiStream_t stream) {
    return submit(SEND, from, NULL, count, type, ncclSum, peer, comm, stream);
}

ncclResult_t ncclRecv(void *to, size_t count, ncclDataType_t type, int peer, ncclComm_t comm, ambiStream_t stream) {
    return submit(RECEIVE, NULL, to, count, type, ncclSum, peer, comm, stream);
}
