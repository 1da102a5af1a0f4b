/* Moves device memory through MPI in chunks, so that no count overflows an int. The ranks have agreed already. */
#pragma once

#include <stdbool.h>

#include <ambi/mpi.h>

/* A rank that fails midway stops using its device but makes all its MPI calls, since the others wait for them. */
#define AMBI_MPI_UNLESS_FAILED(status, ...) ((status) = (status) == ambiSuccess ? (__VA_ARGS__) : (status))

typedef struct {
    char *pinned;
    ambiEvent_t copied; /* its latest copy, in either direction */
} ambiMpiStage;

typedef struct {
    bool staged;
    size_t chunkBytes;
    ambiMpiStage stages[2]; /* MPI works on one while the device copies the other */
} ambiMpiMover;

typedef struct {
    enum { AMBI_MPI_SEND, AMBI_MPI_RECEIVE, AMBI_MPI_BROADCAST, AMBI_MPI_REDUCE } kind;
    const char *from; /* NULL where this rank only receives */
    char *to;         /* NULL where it only sends */
    size_t bytes;
    MPI_Comm ranks;
    int peer;          /* or the root */
    MPI_Datatype type; /* these two are a reduction's */
    MPI_Op op;
} ambiMpiMove;

/* Start from zeros, and free it even if opening fails. */
ambiError_t ambiMpiOpenMover(ambiMpiMover *mover, bool staged, size_t chunkBytes);
void ambiMpiFreeMover(ambiMpiMover *mover);

/* Returns the first failure, counting `status` as an earlier one. */
ambiError_t ambiMpiRunMove(const ambiMpiMover *mover, const ambiMpiMove *move, ambiStream_t stream, ambiError_t status);

static inline ambiMpiMove ambiMpiBroadcastOf(void *buffer, size_t bytes, int root, bool isRoot, MPI_Comm ranks) {
    return (ambiMpiMove){.kind = AMBI_MPI_BROADCAST,
                         .from = isRoot ? buffer : NULL,
                         .to = isRoot ? NULL : buffer,
                         .bytes = bytes,
                         .ranks = ranks,
                         .peer = root};
}
