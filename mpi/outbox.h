/* Sends small messages without waiting for their receivers, which MPI_Send may do at any size. Start from zeros.
 * The calls return MPI's codes. */
#pragma once

#include <ambi/mpi.h>

typedef struct {
    struct ambiMpiMessage *newest; /* of those that MPI may still be reading */
} ambiMpiOutbox;

/* Copies the bytes. Messages to one peer arrive in order. */
int ambiMpiPost(ambiMpiOutbox *outbox, const void *bytes, int count, int peer, int tag, MPI_Comm ranks);

/* Waits until the messages with this tag, or with MPI_ANY_TAG all of them, have left. */
int ambiMpiDrainOutbox(ambiMpiOutbox *outbox, int tag);
