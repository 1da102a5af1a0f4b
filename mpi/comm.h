/* A communicator's state, and the checks that the calls on it share. */
#pragma once

#include "agreement.h"
#include "mover.h"

#define AMBI_MPI_MOST_BYTES (INT64_C(1) << 53) /* more than any memory, and exact in a double */
#define AMBI_MPI_REFUSE(...) ambiFail(ambiErrorInvalidValue, __VA_ARGS__)

/* Panels alternate between these. They are plain allocations, since a GPU-aware MPI library may be unable to share a
 * pool's memory between processes, and they are kept, since it is slow to share new ones. */
typedef struct {
    char *buffers[2];
    size_t bytes; /* of each */
} ambiMpiPanels;

struct ambiMpiComm {
    ambiMpiInfo info;
    int64_t panelDepth;
    MPI_Comm all, gridRow, gridColumn; /* in the last two, a rank's number is its column and its row */
    ambiMpiChannel *channel;
    ambiMpiMover mover;
    ambiMpiMover reductionMover; /* open only where transfers are direct and reductions cannot be */
    ambiMpiPanels panelsOfA, panelsOfB;
    ambiStream_t panelStream; /* moves panels while the caller's stream multiplies, and ends after their last use */
    ambiEvent_t handover;     /* between those two streams */
};

/* With no communicator there is no way to tell the other ranks, so this one failure stays local. */
static inline ambiError_t ambiMpiRequireComm(const char *call, ambiMpiComm_t comm) {
    if (comm) return ambiSuccess;
    (void)AMBI_MPI_REFUSE("%s: comm is NULL", call);
    return ambiErrorInvalidValue;
}

/* Waits until they are unused. */
void ambiMpiFreePanels(ambiMpiComm_t comm, ambiMpiPanels *panels);

ambiError_t ambiMpiCheckStream(ambiMpiComm_t comm, ambiStream_t stream);
/* Both ends must lie in memory that the communicator's device can use. An empty buffer always passes. */
ambiError_t ambiMpiCheckBuffer(ambiMpiComm_t comm, const char *name, const void *buffer, size_t bytes);
