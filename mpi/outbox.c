#include "outbox.h"

#include <stdbool.h>
#include <string.h>

typedef struct ambiMpiMessage {
    struct ambiMpiMessage *older;
    MPI_Request request;
    int tag;
    char bytes[];
} Message;

/* The analyzer cannot follow a request through the list. NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker) */

int ambiMpiPost(ambiMpiOutbox *outbox, const void *bytes, int count, int peer, int tag, MPI_Comm ranks) {
    Message *message = malloc(sizeof *message + (size_t)count);
    if (!message) return MPI_Send(bytes, count, MPI_BYTE, peer, tag, ranks); /* unsent, it would surely be waited for */
    *message = (Message){.older = outbox->newest, .request = MPI_REQUEST_NULL, .tag = tag};
    memcpy(message->bytes, bytes, (size_t)count);
    outbox->newest = message;
    return MPI_Isend(message->bytes, count, MPI_BYTE, peer, tag, ranks, &message->request);
}

/* It also frees the messages with other tags that have left. */
int ambiMpiDrainOutbox(ambiMpiOutbox *outbox, int tag) {
    for (Message **link = &outbox->newest, *message; (message = *link);) {
        const bool waits = tag == MPI_ANY_TAG || tag == message->tag;
        int hasLeft = waits;
        const int code = waits ? MPI_Wait(&message->request, MPI_STATUS_IGNORE)
                               : MPI_Test(&message->request, &hasLeft, MPI_STATUS_IGNORE);
        if (code != MPI_SUCCESS) return code;
        if (hasLeft) {
            *link = message->older;
            free(message);
        } else {
            link = &message->older;
        }
    }
    return MPI_SUCCESS;
}

/* NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker) */
