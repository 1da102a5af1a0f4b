/* Calls that would wait for ever in plain MPI. */
#include <unistd.h>

#include "worker.h"

static ambiMpiComm_t comm;

static ambiError_t sendTo(int peer) { return ambiMpiSend(NULL, 0, peer, comm, stream); }
static ambiError_t receiveFrom(int peer) { return ambiMpiRecv(NULL, 0, peer, comm, stream); }
static ambiError_t meet(void) { return ambiMpiAgree(ambiSuccess, comm); }

/* Then starts afresh, which would go wrong if a note from the old communicator were left over. */
static void expectClosed(const char *words) {
    EXPECT_REFUSAL(words, ambiMpiCommDestroy(comm));
    comm = openComm((ambiMpiOptions){0});
    AMBI_CHECK(meet());
}

static void nameNoPeer(int peer) {
    const char *words = "ambiMpiSend, on rank 0: peer is";
    if (rank <= 1) EXPECT_REFUSAL(words, rank == 0 ? sendTo(peer) : receiveFrom(0));
    if (peer != 0) EXPECT_REFUSAL(words, meet()); /* else the other ranks learn of it only at the end */
    expectClosed(words);
}

/* Slow enough that the others look for a deadlock. */
static void arriveLate(void) {
    if (rank == 0) usleep(400000);
    if (rank > 0) AMBI_CHECK(receiveFrom(rank - 1));
    if (rank < ranks - 1) AMBI_CHECK(sendTo(rank + 1));
    AMBI_CHECK(meet());
}

void calls_that_cannot_match_end_in_errors(void) {
    comm = openComm((ambiMpiOptions){0});
    nameNoPeer(ranks);
    nameNoPeer(-1);
    nameNoPeer(0);
    if (ranks > 1) {
        arriveLate();
        if (rank == 0) EXPECT_REFUSAL("rank 1, which called ambiMpiCommDestroy", receiveFrom(1));
        expectClosed("ambiMpiCommDestroy");
        EXPECT_REFUSAL("waits for rank", rank == 0 ? sendTo(ranks / 2) : meet());
        expectClosed("waits for rank");
    }
    if (ranks > 2) {
        EXPECT_REFUSAL("deadlock", sendTo((rank + 1) % ranks));
        expectClosed("deadlock");
    }
    AMBI_CHECK(ambiMpiCommDestroy(comm));
}
