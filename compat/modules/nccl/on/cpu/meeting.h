/* Where a communicator's ranks meet: shared memory, named by their unique ID. Threads and processes use it alike, and
 * a rank touches no other rank's buffers. Every wait ends, with an error if it must. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <time.h>

#include <ambi/on/nccl.h>

enum { MAX_RANKS = 64, SLOT_BYTES = 1 << 18, MAILBOX_BYTES = 1 << 15, CAUSE_BYTES = 256 };

typedef enum { BROADCAST, REDUCE, ALL_REDUCE, REDUCE_SCATTER, ALL_GATHER, SEND, RECEIVE } Verb;

/* What the ranks of a collective must agree on. */
typedef struct {
    size_t count;
    unsigned char verb, type, reduction;
    unsigned char peer; /* or the root */
} Terms;

typedef struct {
    atomic_int process; /* 0 until the rank is taken */
    int device;
    atomic_bool hasJoined, hasLeft;
    atomic_ullong barriers; /* that it has reached */
    Terms terms;
    _Alignas(double) char slot[SLOT_BYTES];
} Member;

/* One piece of a message from one rank to another. */
typedef struct {
    atomic_bool isFull;
    size_t messageBytes;
    char piece[MAILBOX_BYTES];
} Mailbox;

/* It starts as zeros, and only the pages that are used take memory. */
typedef struct {
    atomic_int ranks;
    atomic_bool isFailing; /* its first setter writes the cause, and then the failure */
    _Atomic(ncclResult_t) failure;
    char cause[CAUSE_BYTES];
    Member members[MAX_RANKS];
    Mailbox mailboxes[MAX_RANKS][MAX_RANKS]; /* from, to */
} Meeting;

struct ncclComm {
    Meeting *meeting;
    ncclUniqueId id;
    int rank, ranks, device;
    double patience; /* in seconds */
    atomic_bool isAborted;
    ambiEvent_t idle; /* follows its latest task that is not in a graph */
    bool isInGraph;
};

/* Keeps the cause for ncclGetLastError, and returns `result`. */
__attribute__((format(printf, 2, 3))) ncclResult_t ambiNcclError(ncclResult_t result, const char *format, ...);

/* Ends the waits of every rank, now and later. Returns false. */
__attribute__((format(printf, 3, 4))) bool ambiFailMeeting(ncclComm_t comm, ncclResult_t result, const char *format,
                                                           ...);

/* Takes the rank. It is joined only once ambiAwaitRanks has seen the others. */
ncclResult_t ambiEnterMeeting(ncclComm_t comm);
ncclResult_t ambiAwaitRanks(ncclComm_t comm);
void ambiLeaveMeeting(ncclComm_t comm);

/* One wait, which starts as zeros. */
typedef struct {
    unsigned long tries;
    struct timespec start;
    bool hasSeenLeaving;
} Wait;

/* Pauses between two looks at `peer`. Returns false once there is no hope; `call` is for the cause. */
bool ambiKeepWaiting(ncclComm_t comm, Wait *wait, int peer, const char *call);
