/* Ranks trade notes, which arrive in order. Both sides of a trade send first, so notes go through an outbox.
 * A rank that cannot go on closes: its last note to every other is a farewell, which ends any wait for it. */
#include "agreement.h"

#include <string.h>

#include "outbox.h"

static const double patienceSeconds = 0.25; /* before a waiting rank looks for a deadlock */

typedef struct {
    char call[24];
    double values[AMBI_MPI_MOST_TERMS];
    int rank;
} Claim;

typedef struct {
    ambiError_t status;
    int rank;
    char detail[400];
} Failure;

typedef struct {
    enum { TO_ALL, TO_PEER, FAREWELL, PROBE } kind;
    Failure failure;       /* of the lowest rank that has one */
    Claim least, greatest; /* in the order of their bytes; all ranks agree if these two do */
    int prober;            /* the rank that a probe began at */
    uint64_t heard;        /* how many notes a probe's sender has had from its receiver */
} Note;

struct ambiMpiChannel {
    MPI_Comm ranks;
    int rank, size;
    ambiMpiOutbox outbox;
    bool closed;
    Failure cause; /* why it closed */
    struct {
        uint64_t told, heard;
        bool gone;
    } peers[];
};

ambiError_t ambiMpiStatusOf(int code) {
    if (code == MPI_SUCCESS) return ambiSuccess;
    char text[MPI_MAX_ERROR_STRING] = "";
    int length = 0;
    MPI_Error_string(code, text, &length);
    return ambiFail(ambiErrorUnknown, "MPI failed: %s", text);
}

static Failure failureHere(const ambiMpiChannel *channel, const char *call, ambiError_t status) {
    Failure failure = {.status = status, .rank = channel->rank};
    if (status != ambiSuccess)
        snprintf(failure.detail, sizeof failure.detail, "%s, on rank %d: %s", call, channel->rank,
                 *ambiGetErrorDetail() ? ambiGetErrorDetail() : ambiGetErrorString(status));
    return failure;
}

static void keepLowest(Failure *kept, const Failure *other) {
    if (other->status != ambiSuccess && (kept->status == ambiSuccess || other->rank < kept->rank)) *kept = *other;
}

static ambiError_t report(const Failure *failure) {
    return failure->status == ambiSuccess ? ambiSuccess : ambiFail(failure->status, "%s", failure->detail);
}

static ambiError_t tell(ambiMpiChannel *channel, int peer, const Note *note) {
    const int tag = note->kind == PROBE ? AMBI_MPI_PROBE_TAG : AMBI_MPI_NOTE_TAG;
    channel->peers[peer].told += note->kind != PROBE;
    return ambiMpiStatusOf(ambiMpiPost(&channel->outbox, note, sizeof *note, peer, tag, channel->ranks));
}

static ambiError_t hear(ambiMpiChannel *channel, int peer, int tag, Note *note) {
    AMBI_TRY(ambiMpiStatusOf(MPI_Recv(note, sizeof *note, MPI_BYTE, peer, tag, channel->ranks, MPI_STATUS_IGNORE)));
    channel->peers[peer].heard += note->kind != PROBE;
    channel->peers[peer].gone |= note->kind == FAREWELL;
    return ambiSuccess;
}

static ambiError_t closeChannel(ambiMpiChannel *channel, Failure cause) {
    const Note farewell = {.kind = FAREWELL, .failure = cause};
    channel->closed = true;
    channel->cause = cause;
    for (int peer = 0; peer < channel->size; peer++)
        if (peer != channel->rank) (void)tell(channel, peer, &farewell);
    return report(&cause);
}

static ambiError_t probe(ambiMpiChannel *channel, int awaited, int prober) {
    return tell(channel, awaited, &(Note){.kind = PROBE, .prober = prober, .heard = channel->peers[awaited].heard});
}

/* Each waiting rank hands a probe to the one that it waits for, unless a note that will free the sender is on its
 * way. So a probe comes home only round a true deadlock, however slow the ranks are. */
static ambiError_t relayProbe(ambiMpiChannel *channel, int awaited) {
    int found = 0;
    MPI_Status envelope;
    AMBI_TRY(ambiMpiStatusOf(MPI_Iprobe(MPI_ANY_SOURCE, AMBI_MPI_PROBE_TAG, channel->ranks, &found, &envelope)));
    if (!found) return ambiSuccess;
    Note note;
    AMBI_TRY(hear(channel, envelope.MPI_SOURCE, AMBI_MPI_PROBE_TAG, &note));
    if (note.heard != channel->peers[envelope.MPI_SOURCE].told) return ambiSuccess;
    if (note.prober != channel->rank) return probe(channel, awaited, note.prober);
    return ambiFail(ambiErrorInvalidValue, "deadlock: it waits for rank %d, while rank %d waits for it", awaited,
                    envelope.MPI_SOURCE);
}

static ambiError_t awaitNote(ambiMpiChannel *channel, int peer, Note *note) {
    const double start = MPI_Wtime();
    for (int arrived = 0, probed = 0; !arrived;) {
        AMBI_TRY(relayProbe(channel, peer));
        AMBI_TRY(ambiMpiStatusOf(MPI_Iprobe(peer, AMBI_MPI_NOTE_TAG, channel->ranks, &arrived, MPI_STATUS_IGNORE)));
        if (arrived || probed || MPI_Wtime() - start < patienceSeconds) continue;
        probed = 1;
        AMBI_TRY(probe(channel, peer, channel->rank));
    }
    return hear(channel, peer, AMBI_MPI_NOTE_TAG, note);
}

/* Of equal claims it keeps the lower rank's, so that every rank ends with the same two. */
static void keepExtreme(Claim *kept, const Claim *other, int sign) {
    const int order = memcmp((const char *)other, (const char *)kept, offsetof(Claim, rank));
    if (order ? (order > 0) == (sign > 0) : other->rank < kept->rank) *kept = *other;
}

/* Sends the note to one rank, and merges another's into it. It closes the channel if it fails. */
static ambiError_t trade(ambiMpiChannel *channel, const char *call, int to, int from, Note *note) {
    Note other = {0};
    ambiError_t status = tell(channel, to, note);
    if (status == ambiSuccess) status = awaitNote(channel, from, &other);
    if (other.kind == FAREWELL && other.failure.status != ambiSuccess) return closeChannel(channel, other.failure);
    if (status == ambiSuccess && other.kind != note->kind)
        status = ambiFail(ambiErrorInvalidValue, "it waits for rank %d, which called %s", from,
                          other.kind == FAREWELL ? "ambiMpiCommDestroy" : other.least.call);
    if (status != ambiSuccess) return closeChannel(channel, failureHere(channel, call, status));
    keepLowest(&note->failure, &other.failure);
    keepExtreme(&note->least, &other.least, -1);
    keepExtreme(&note->greatest, &other.greatest, 1);
    return ambiSuccess;
}

static Note firstNote(const ambiMpiChannel *channel, int kind, const ambiMpiTerms *terms, ambiError_t status) {
    Claim claim = {.rank = channel->rank};
    strncpy(claim.call, terms->call, sizeof claim.call - 1);
    for (int i = 0; i < AMBI_MPI_MOST_TERMS; i++) claim.values[i] = terms->terms[i].value + 0.0; /* -0 becomes 0 */
    return (Note){
        .kind = kind, .failure = failureHere(channel, terms->call, status), .least = claim, .greatest = claim};
}

/* Every rank that was sent a note is by now known to be in this call, so the wait for them is short. Without it, a
 * library that moves messages only within MPI calls would hold them up until this rank's next one. */
static ambiError_t conclude(ambiMpiChannel *channel, const Note *note, const ambiMpiTerms *terms) {
    AMBI_TRY(ambiMpiStatusOf(ambiMpiDrainOutbox(&channel->outbox, AMBI_MPI_NOTE_TAG)));
    AMBI_TRY(report(&note->failure));
    const bool inOrder = note->least.rank < note->greatest.rank;
    const Claim *one = inOrder ? &note->least : &note->greatest, *other = inOrder ? &note->greatest : &note->least;
    const bool sameCall = strcmp(one->call, other->call) == 0;
    if (sameCall != (note->kind == TO_ALL)) /* a send needs a receive */
        return ambiFail(ambiErrorInvalidValue, "rank %d called %s, and rank %d called %s", one->rank, one->call,
                        other->rank, other->call);
    for (int i = 0; i < AMBI_MPI_MOST_TERMS; i++)
        if (memcmp((const char *)&one->values[i], (const char *)&other->values[i], sizeof(double)) != 0)
            return ambiFail(ambiErrorInvalidValue, "%s: %s is %.17g on rank %d, but %.17g on rank %d", one->call,
                            terms->terms[i].name, one->values[i], one->rank, other->values[i], other->rank);
    return ambiSuccess;
}

ambiError_t ambiMpiAgreeWithAll(ambiMpiChannel *channel, const ambiMpiTerms *terms, ambiError_t status) {
    if (channel->closed) return report(&channel->cause);
    Note note = firstNote(channel, TO_ALL, terms, status);
    const int64_t rank = channel->rank, size = channel->size;
    for (int64_t reach = 1; reach < size; reach *= 2) /* each round doubles the ranks that the note speaks for */
        AMBI_TRY(trade(channel, terms->call, (int)((rank + reach) % size), (int)((rank + size - reach) % size), &note));
    return conclude(channel, &note, terms);
}

ambiError_t ambiMpiAgreeWithPeer(ambiMpiChannel *channel, int peer, const ambiMpiTerms *terms, ambiError_t status) {
    if (channel->closed) return report(&channel->cause);
    if (peer < 0 || peer >= channel->size || peer == channel->rank) { /* so any rank may be the one that waits */
        status = ambiFail(ambiErrorInvalidValue, "peer is %d, but must be another of the ranks from 0 to %d", peer,
                          channel->size - 1);
        return closeChannel(channel, failureHere(channel, terms->call, status));
    }
    Note note = firstNote(channel, TO_PEER, terms, status);
    AMBI_TRY(trade(channel, terms->call, peer, peer, &note));
    return conclude(channel, &note, terms);
}

ambiError_t ambiMpiOpenChannel(ambiMpiChannel **channel, MPI_Comm ranks) {
    int rank = 0, size = 0;
    MPI_Comm_rank(ranks, &rank);
    MPI_Comm_size(ranks, &size);
    ambiMpiChannel *made = calloc(1, sizeof *made + (size_t)size * sizeof *made->peers);
    int lacking = made ? size : rank;
    const ambiError_t status = ambiMpiStatusOf(MPI_Allreduce(MPI_IN_PLACE, &lacking, 1, MPI_INT, MPI_MIN, ranks));
    if (status != ambiSuccess || !made || lacking < size) {
        free(made);
        AMBI_TRY(status);
        return ambiFail(ambiErrorMemoryAllocation, "ambiMpiCommCreate, on rank %d: out of host memory", lacking);
    }
    *made = (ambiMpiChannel){.ranks = ranks, .rank = rank, .size = size};
    *channel = made;
    return ambiSuccess;
}

/* It reads up to each rank's farewell, since a note left unread could reach a later communicator. */
ambiError_t ambiMpiFreeChannel(ambiMpiChannel *channel) {
    if (!channel->closed) (void)closeChannel(channel, (Failure){.status = ambiSuccess});
    Failure cause = channel->cause;
    ambiError_t status = ambiSuccess;
    for (int peer = 0; peer < channel->size; peer++) {
        while (peer != channel->rank && !channel->peers[peer].gone && status == ambiSuccess) {
            Note note = {0};
            status = hear(channel, peer, MPI_ANY_TAG, &note);
            if (note.kind == FAREWELL) keepLowest(&cause, &note.failure);
        }
    }
    if (status == ambiSuccess) status = ambiMpiStatusOf(ambiMpiDrainOutbox(&channel->outbox, MPI_ANY_TAG));
    free(channel);
    return status == ambiSuccess ? report(&cause) : status;
}
