/* Send, receive, broadcast and all-reduce. The ranks agree twice: on the arguments, and on the outcome. */
#include "comm.h"

static ambiError_t checkMove(ambiMpiComm_t comm, const ambiMpiMove *move, ambiStream_t stream) {
    AMBI_TRY(ambiMpiCheckStream(comm, stream));
    return ambiMpiCheckBuffer(comm, "buffer", move->from ? move->from : move->to, move->bytes);
}

static ambiError_t moveWithPeer(const char *call, ambiMpiMove move, ambiMpiComm_t comm, ambiStream_t stream) {
    AMBI_TRY(ambiMpiRequireComm(call, comm));
    move.ranks = comm->all;
    const ambiMpiTerms terms = {call, {{"bytes", (double)move.bytes}}};
    AMBI_TRY(ambiMpiAgreeWithPeer(comm->channel, move.peer, &terms, checkMove(comm, &move, stream)));
    const ambiError_t outcome = ambiMpiRunMove(&comm->mover, &move, stream, ambiSuccess);
    return ambiMpiAgreeWithPeer(comm->channel, move.peer, &terms, outcome);
}

static ambiError_t moveWithAll(const ambiMpiTerms *terms, ambiError_t checked, const ambiMpiMove *move,
                               ambiMpiComm_t comm, ambiStream_t stream) {
    AMBI_TRY(ambiMpiAgreeWithAll(comm->channel, terms, checked));
    const bool needsOwnMover = move->kind == AMBI_MPI_REDUCE && comm->reductionMover.staged;
    const ambiMpiMover *mover = needsOwnMover ? &comm->reductionMover : &comm->mover;
    return ambiMpiAgreeWithAll(comm->channel, terms, ambiMpiRunMove(mover, move, stream, ambiSuccess));
}

ambiError_t ambiMpiSend(const void *buffer, size_t bytes, int peer, ambiMpiComm_t comm, ambiStream_t stream) {
    const ambiMpiMove move = {.kind = AMBI_MPI_SEND, .from = buffer, .bytes = bytes, .peer = peer};
    return moveWithPeer(__func__, move, comm, stream);
}

ambiError_t ambiMpiRecv(void *buffer, size_t bytes, int peer, ambiMpiComm_t comm, ambiStream_t stream) {
    const ambiMpiMove move = {.kind = AMBI_MPI_RECEIVE, .to = buffer, .bytes = bytes, .peer = peer};
    return moveWithPeer(__func__, move, comm, stream);
}

ambiError_t ambiMpiBcast(void *buffer, size_t bytes, int root, ambiMpiComm_t comm, ambiStream_t stream) {
    AMBI_TRY(ambiMpiRequireComm(__func__, comm));
    const ambiMpiMove move = ambiMpiBroadcastOf(buffer, bytes, root, root == comm->info.rank, comm->all);
    const ambiError_t checked =
        root >= 0 && root < comm->info.size
            ? checkMove(comm, &move, stream)
            : AMBI_MPI_REFUSE("root is %d, but the ranks are from 0 to %d", root, comm->info.size - 1);
    const ambiMpiTerms terms = {__func__, {{"bytes", (double)bytes}, {"root", root}}};
    return moveWithAll(&terms, checked, &move, comm, stream);
}

/* Completes the move, and checks it. */
static ambiError_t describeReduction(ambiMpiMove *move, size_t count, ambiMpiType type, ambiMpiOp op,
                                     ambiMpiComm_t comm) {
    if ((unsigned)type > ambiMpiU64) return AMBI_MPI_REFUSE("type, %d, is no ambiMpiType", (int)type);
    if ((unsigned)op > ambiMpiMax) return AMBI_MPI_REFUSE("op, %d, is no ambiMpiOp", (int)op);
    move->type = (MPI_Datatype[]){MPI_FLOAT, MPI_DOUBLE, MPI_INT32_T, MPI_INT64_T, MPI_UINT32_T, MPI_UINT64_T}[type];
    move->op = (MPI_Op[]){MPI_SUM, MPI_PROD, MPI_MIN, MPI_MAX}[op];
    int elementBytes = 1;
    MPI_Type_size(move->type, &elementBytes);
    if (__builtin_mul_overflow(count, elementBytes, &move->bytes)) move->bytes = SIZE_MAX;
    AMBI_TRY(ambiMpiCheckBuffer(comm, "input", move->from, move->bytes));
    AMBI_TRY(ambiMpiCheckBuffer(comm, "output", move->to, move->bytes));

    const uintptr_t from = (uintptr_t)move->from, to = (uintptr_t)move->to;
    if (count > 0 && (from | to) % (unsigned)elementBytes)
        return AMBI_MPI_REFUSE("input and output must be aligned to %d bytes", elementBytes);
    if (from != to && from < to + move->bytes && to < from + move->bytes)
        return AMBI_MPI_REFUSE("input and output overlap, but are not the same");
    return ambiSuccess;
}

ambiError_t ambiMpiAllreduce(const void *input, void *output, size_t count, ambiMpiType type, ambiMpiOp op,
                             ambiMpiComm_t comm, ambiStream_t stream) {
    AMBI_TRY(ambiMpiRequireComm(__func__, comm));
    ambiMpiMove move = {.kind = AMBI_MPI_REDUCE, .from = input, .to = output, .ranks = comm->all};
    ambiError_t checked = ambiMpiCheckStream(comm, stream);
    AMBI_MPI_UNLESS_FAILED(checked, describeReduction(&move, count, type, op, comm));
    const ambiMpiTerms terms = {__func__, {{"count", (double)count}, {"type", type}, {"op", op}}};
    return moveWithAll(&terms, checked, &move, comm, stream);
}
