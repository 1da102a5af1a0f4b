/* How ranks learn that a call may go ahead, or that it has failed somewhere. Only here does a rank wait for one that
 * may never come, so this is also where such waits are ended. */
#pragma once

#include <stdbool.h>

#include <ambi/mpi.h>

enum { AMBI_MPI_NOTE_TAG, AMBI_MPI_PROBE_TAG, AMBI_MPI_DATA_TAG };
enum { AMBI_MPI_MOST_TERMS = 12 };

/* A call, and the arguments that must be the same on each rank. A double holds any size that fits in memory. */
typedef struct {
    const char *call;
    struct {
        const char *name;
        double value;
    } terms[AMBI_MPI_MOST_TERMS];
} ambiMpiTerms;

typedef struct ambiMpiChannel ambiMpiChannel;

/* Every rank calls these two. The channel borrows `ranks`, which must carry no traffic but ambi's. */
ambiError_t ambiMpiOpenChannel(ambiMpiChannel **channel, MPI_Comm ranks);
ambiError_t ambiMpiFreeChannel(ambiMpiChannel *channel);

/* Each gives all who take part one result. A failed `status` travels with this thread's error detail. */
ambiError_t ambiMpiAgreeWithAll(ambiMpiChannel *channel, const ambiMpiTerms *terms, ambiError_t status);
ambiError_t ambiMpiAgreeWithPeer(ambiMpiChannel *channel, int peer, const ambiMpiTerms *terms, ambiError_t status);

/* Translates what an MPI call returns. The communicator's own error handler has already seen it. */
ambiError_t ambiMpiStatusOf(int code);
