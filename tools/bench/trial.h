/* One problem's matrices on the device, and the ways to time ambi and the peer on them. Failures end the program. */
#pragma once

#include "data.h"
#include "reference.h"

#define SMALL_CALL_SECONDS 200e-6 /* the host's code can decide the time of a shorter call */

typedef enum { OWN, PEER, SIDES } Side;

typedef enum {
    PLAIN_CALLS,
    GRAPH_REPLAYS, /* with no host code between the calls */
    COLD_REPLAYS,  /* likewise, on copies of A and B that take turns, so that none is in the L2 cache */
} Method;

typedef struct {
    Problem problem;
    GemmCall calls[SIDES]; /* they differ in C; the caller may force a variant in OWN's */
    bool hasPeer;
    int copies;                    /* of A and B, for COLD_REPLAYS; 1 if the problem is not timed so */
    size_t copyBytesA, copyBytesB; /* from one copy to the next */
    Reference reference;
} Trial;

typedef struct {
    double seconds[SIDES]; /* of one call */
    Verdict verdicts[SIDES];
} Measurement;

Trial beginTrial(const Problem *problem, DataKind data, bool wantsPeer, ambiStream_t stream);
void endTrial(Trial *trial);

/* Times both sides in turns, and judges what they computed. PLAIN_CALLS must come first, to load the kernels. */
Measurement measureTrial(const Trial *trial, Method method, double budgetSeconds);

/* How many tiles of one call leave ambiPrecisionSplit's fast path. */
unsigned countFallbackTiles(const Trial *trial);
