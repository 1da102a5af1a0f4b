/* It makes only blocking MPI calls, since a GPU-aware library need not take device pointers in the others. */
#include "mover.h"

#include "agreement.h"

ambiError_t ambiMpiOpenMover(ambiMpiMover *mover, bool staged, size_t chunkBytes) {
    mover->staged = staged;
    mover->chunkBytes = chunkBytes;
    for (ambiMpiStage *stage = mover->stages; staged && stage < mover->stages + 2; stage++) {
        AMBI_TRY(ambiEventCreateWithFlags(&stage->copied, ambiEventDisableTiming));
        AMBI_TRY(ambiMallocHost((void **)&stage->pinned, chunkBytes));
    }
    return ambiSuccess;
}

void ambiMpiFreeMover(ambiMpiMover *mover) {
    for (ambiMpiStage *stage = mover->stages; stage < mover->stages + 2 && stage->copied; stage++) {
        (void)ambiEventSynchronize(stage->copied);
        (void)ambiEventDestroy(stage->copied);
        if (stage->pinned) (void)ambiFreeHost(stage->pinned);
    }
}

static int chunkAt(const ambiMpiMover *mover, const ambiMpiMove *move, size_t offset) {
    return (int)(move->bytes - offset < mover->chunkBytes ? move->bytes - offset : mover->chunkBytes);
}

static int callMpi(const ambiMpiMove *move, const char *from, char *to, int bytes) {
    int elementBytes = 1;
    switch (move->kind) {
    case AMBI_MPI_SEND: return MPI_Send(from, bytes, MPI_BYTE, move->peer, AMBI_MPI_DATA_TAG, move->ranks);
    case AMBI_MPI_RECEIVE:
        return MPI_Recv(to, bytes, MPI_BYTE, move->peer, AMBI_MPI_DATA_TAG, move->ranks, MPI_STATUS_IGNORE);
    case AMBI_MPI_BROADCAST: return MPI_Bcast(to ? to : (char *)from, bytes, MPI_BYTE, move->peer, move->ranks);
    default:
        MPI_Type_size(move->type, &elementBytes);
        return MPI_Allreduce(from == to ? MPI_IN_PLACE : from, to, bytes / elementBytes, move->type, move->op,
                             move->ranks);
    }
}

/* MPI knows nothing of streams, so the host waits for this one. */
static ambiError_t moveDirectly(const ambiMpiMover *mover, const ambiMpiMove *move, ambiStream_t stream,
                                ambiError_t status) {
    AMBI_MPI_UNLESS_FAILED(status, ambiStreamSynchronize(stream));
    for (size_t offset = 0; offset < move->bytes; offset += mover->chunkBytes) {
        const int code = callMpi(move, move->from ? move->from + offset : NULL, move->to ? move->to + offset : NULL,
                                 chunkAt(mover, move, offset));
        AMBI_MPI_UNLESS_FAILED(status, ambiMpiStatusOf(code));
    }
    return status;
}

static const ambiMpiStage *stageAt(const ambiMpiMover *mover, size_t offset) {
    return &mover->stages[offset / mover->chunkBytes % 2];
}

static ambiError_t download(const ambiMpiMover *mover, const ambiMpiMove *move, size_t offset, ambiStream_t stream) {
    if (!move->from || offset >= move->bytes) return ambiSuccess;
    const ambiMpiStage *stage = stageAt(mover, offset);
    AMBI_TRY(ambiStreamWaitEvent(stream, stage->copied, 0)); /* an earlier call's upload, in another stream */
    AMBI_TRY(ambiMemcpyAsync(stage->pinned, move->from + offset, (size_t)chunkAt(mover, move, offset),
                             ambiMemcpyDefault, stream));
    return ambiEventRecord(stage->copied, stream);
}

static ambiError_t upload(const ambiMpiMover *mover, const ambiMpiMove *move, size_t offset, ambiStream_t stream) {
    if (!move->to) return ambiSuccess;
    const ambiMpiStage *stage = stageAt(mover, offset);
    AMBI_TRY(ambiMemcpyAsync(move->to + offset, stage->pinned, (size_t)chunkAt(mover, move, offset), ambiMemcpyDefault,
                             stream));
    return ambiEventRecord(stage->copied, stream);
}

static ambiError_t moveInStages(const ambiMpiMover *mover, const ambiMpiMove *move, ambiStream_t stream,
                                ambiError_t status) {
    AMBI_MPI_UNLESS_FAILED(status, download(mover, move, 0, stream));
    for (size_t offset = 0; offset < move->bytes; offset += mover->chunkBytes) {
        const ambiMpiStage *stage = stageAt(mover, offset);
        AMBI_MPI_UNLESS_FAILED(status, download(mover, move, offset + mover->chunkBytes, stream));
        const ambiError_t copied = ambiEventSynchronize(stage->copied); /* even after a failure: MPI will write there */
        AMBI_MPI_UNLESS_FAILED(status, copied);
        const int code = callMpi(move, stage->pinned, stage->pinned, chunkAt(mover, move, offset));
        AMBI_MPI_UNLESS_FAILED(status, ambiMpiStatusOf(code));
        AMBI_MPI_UNLESS_FAILED(status, upload(mover, move, offset, stream));
    }
    return status;
}

ambiError_t ambiMpiRunMove(const ambiMpiMover *mover, const ambiMpiMove *move, ambiStream_t stream,
                           ambiError_t status) {
    int size = 0;
    MPI_Comm_size(move->ranks, &size);
    if (move->bytes == 0) return status;
    if (size > 1) return (mover->staged ? moveInStages : moveDirectly)(mover, move, stream, status);
    if (move->to && move->to != move->from) /* a reduction over one rank */
        AMBI_MPI_UNLESS_FAILED(status, ambiMemcpyAsync(move->to, move->from, move->bytes, ambiMemcpyDefault, stream));
    return status;
}
