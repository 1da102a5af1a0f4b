/* Sends and receives. A send ends only when its receive has taken all of it, so that a program which would deadlock on
 * a GPU with a large message fails here with a small one too. */
#include <string.h>

#include "calls.h"

typedef struct {
    size_t moved; /* in bytes */
    bool isDone;
} Progress;

static size_t pieceOf(const Call *call, const Progress *progress) {
    const size_t left = bytesOfCall(call) - progress->moved;
    return left < MAILBOX_BYTES ? left : MAILBOX_BYTES;
}

/* These two return whether they got any further. */
static bool advanceSend(ncclComm_t comm, const Call *call, Progress *progress) {
    Mailbox *mailbox = &comm->meeting->mailboxes[comm->rank][call->terms.peer];
    if (mailbox->isFull) return false;
    const size_t piece = pieceOf(call, progress);
    progress->isDone = piece == 0;
    if (progress->isDone) return true;
    memcpy(mailbox->piece, (const char *)call->from + progress->moved, piece);
    mailbox->messageBytes = bytesOfCall(call);
    mailbox->isFull = true;
    progress->moved += piece;
    return true;
}

static bool advanceReceive(ncclComm_t comm, const Call *call, Progress *progress) {
    Mailbox *mailbox = &comm->meeting->mailboxes[call->terms.peer][comm->rank];
    if (!mailbox->isFull) return false;
    if (mailbox->messageBytes != bytesOfCall(call))
        return ambiFailMeeting(comm, ncclInvalidUsage, "ncclRecv: rank %d expects %zu bytes, and rank %d sends %zu",
                               comm->rank, bytesOfCall(call), call->terms.peer, mailbox->messageBytes);
    const size_t piece = pieceOf(call, progress);
    memcpy((char *)call->to + progress->moved, mailbox->piece, piece);
    mailbox->isFull = false;
    progress->moved += piece;
    progress->isDone = progress->moved == bytesOfCall(call);
    return true;
}

bool ambiRunSends(ncclComm_t comm, const Call *calls, int count) {
    Progress progress[MAX_GROUPED_CALLS];
    for (int i = 0; i < count; i++)
        progress[i] = (Progress){.isDone = calls[i].terms.verb < SEND || !calls[i].terms.count};
    for (Wait wait = {0};;) {
        bool isBusy[2][MAX_RANKS] = {0}; /* messages of one direction and peer keep their order */
        bool hasAdvanced = false;
        const Terms *waiting = NULL;
        for (int i = 0; i < count; i++) {
            const Terms *terms = &calls[i].terms;
            if (progress[i].isDone || isBusy[terms->verb == SEND][terms->peer]) continue;
            isBusy[terms->verb == SEND][terms->peer] = true;
            waiting = terms;
            hasAdvanced |= (terms->verb == SEND ? advanceSend : advanceReceive)(comm, &calls[i], &progress[i]);
        }
        if (!waiting) return true;
        if (hasAdvanced) wait = (Wait){0};
        else if (!ambiKeepWaiting(comm, &wait, waiting->peer, nameOfVerb(waiting->verb))) return false;
    }
}
