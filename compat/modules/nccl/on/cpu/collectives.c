/* The collectives. In each round, ranks put a piece of their values in their slots, and those that want the result
 * combine the slots in the order of the ranks, so that all get the same bits. */
#include <string.h>

#include "calls.h"
#include "elements.h"

enum { EVERY_RANK = -1 };

static bool passBarrier(ncclComm_t comm, const Terms *terms) {
    Member *members = comm->meeting->members;
    const unsigned long long reached = ++members[comm->rank].barriers;
    for (int rank = 0; rank < comm->ranks; rank++)
        for (Wait wait = {0}; members[rank].barriers < reached;)
            if (!ambiKeepWaiting(comm, &wait, rank, nameOfVerb(terms->verb))) return false;
    return true;
}

static bool agree(ncclComm_t comm, const Terms *terms) {
    comm->meeting->members[comm->rank].terms = *terms;
    if (!passBarrier(comm, terms)) return false;
    const Terms first = comm->meeting->members[0].terms;
    const char *difference = terms->verb != first.verb             ? "they are not the same collective"
                             : terms->count != first.count         ? "their counts differ"
                             : terms->type != first.type           ? "their types differ"
                             : terms->reduction != first.reduction ? "their reductions differ"
                             : terms->peer != first.peer           ? "their roots differ"
                                                                   : NULL;
    if (!difference) return passBarrier(comm, terms);
    return ambiFailMeeting(comm, ncclInvalidUsage, "rank 0 calls %s on %zu values, and rank %d calls %s on %zu: %s",
                           nameOfVerb(first.verb), first.count, comm->rank, nameOfVerb(terms->verb), terms->count,
                           difference);
}

static void reduceReals(ncclComm_t comm, ncclRedOp_t reduction, ambiLibraryType type, void *to, size_t count) {
    const Member *members = comm->meeting->members;
    for (size_t i = 0; i < count; i++) {
        double total = ambiLoadComponent(members[0].slot, i, type);
        for (int rank = 1; rank < comm->ranks; rank++) {
            const double value = ambiLoadComponent(members[rank].slot, i, type);
            total = reduction == ncclProd  ? total * value
                    : reduction == ncclMax ? fmax(total, value)
                    : reduction == ncclMin ? fmin(total, value)
                                           : total + value;
        }
        ambiStoreComponent(to, i, type, reduction == ncclAvg ? total / comm->ranks : total);
    }
}

/* Sums and products wrap round. */
#define REDUCE_INTEGERS(T)                                                                                             \
    for (size_t i = 0; i < count; i++) {                                                                               \
        T total = ((const T *)members[0].slot)[i];                                                                     \
        for (int rank = 1; rank < comm->ranks; rank++) {                                                               \
            const T value = ((const T *)members[rank].slot)[i];                                                        \
            if (reduction == ncclProd) (void)__builtin_mul_overflow(total, value, &total);                             \
            else if (reduction == ncclSum || reduction == ncclAvg) (void)__builtin_add_overflow(total, value, &total); \
            else if ((value > total) == (reduction == ncclMax)) total = value;                                         \
        }                                                                                                              \
        ((T *)to)[i] = reduction == ncclAvg ? (T)(total / (T)comm->ranks) : total;                                     \
    }

static void reduceSlots(ncclComm_t comm, const Terms *terms, void *to, size_t count) {
    const Member *members = comm->meeting->members;
    const ncclRedOp_t reduction = terms->reduction;
    switch (terms->type) {
    case ncclInt8: REDUCE_INTEGERS(int8_t) break;
    case ncclUint8: REDUCE_INTEGERS(uint8_t) break;
    case ncclInt32: REDUCE_INTEGERS(int32_t) break;
    case ncclUint32: REDUCE_INTEGERS(uint32_t) break;
    case ncclInt64: REDUCE_INTEGERS(int64_t) break;
    case ncclUint64: REDUCE_INTEGERS(uint64_t) break;
    case ncclFloat16: reduceReals(comm, reduction, AMBI_R_16F, to, count); break;
    case ncclBfloat16: reduceReals(comm, reduction, AMBI_R_16BF, to, count); break;
    case ncclFloat32: reduceReals(comm, reduction, AMBI_R_32F, to, count); break;
    default: reduceReals(comm, reduction, AMBI_R_64F, to, count);
    }
}

/* Moves `count` values from the rank `source`, or the reduction of every rank's. */
static bool exchange(ncclComm_t comm, const Terms *terms, int source, const char *from, char *to) {
    Member *members = comm->meeting->members;
    const size_t elementBytes = bytesOfType(terms->type), bytes = terms->count * elementBytes;
    for (size_t done = 0; done < bytes; done += SLOT_BYTES) {
        const size_t piece = bytes - done < SLOT_BYTES ? bytes - done : SLOT_BYTES;
        if (source == EVERY_RANK || source == comm->rank) memcpy(members[comm->rank].slot, from + done, piece);
        if (!passBarrier(comm, terms)) return false;
        if (to && source == EVERY_RANK) reduceSlots(comm, terms, to + done, piece / elementBytes);
        else if (to) memcpy(to + done, members[source].slot, piece);
        if (!passBarrier(comm, terms)) return false;
    }
    return true;
}

bool ambiRunCollective(ncclComm_t comm, const Call *call) {
    const Terms *terms = &call->terms;
    const char *from = call->from;
    char *to = call->to;
    if (!terms->count) return true; /* as in NCCL, where it needs no match */
    if (!agree(comm, terms)) return false;
    if (terms->verb == BROADCAST) return exchange(comm, terms, terms->peer, from, to);
    if (terms->verb == REDUCE || terms->verb == ALL_REDUCE) return exchange(comm, terms, EVERY_RANK, from, to);
    for (int rank = 0; rank < comm->ranks; rank++) {
        const size_t share = (size_t)rank * bytesOfCall(call);
        const bool isDone = terms->verb == ALL_GATHER
                                ? exchange(comm, terms, rank, from, to + share)
                                : exchange(comm, terms, EVERY_RANK, from + share, rank == comm->rank ? to : NULL);
        if (!isDone) return false;
    }
    return true;
}
