/* A graph as a batch of tasks. Its nodes are laid out in chains, the first in the launch's stream and each other in a
 * queue of its own, so that branches run together as they do on a GPU:
 *
 *         a          the stream:  start - a - b ------- (waits for c) - d - end
 *        / \
 *       b   c        branch 1:    (waits for a) - c
 *        \ /
 *         d
 */
#pragma once

#include "graph.h"
#include "runtime/queue.h"

/* More chains than this share queues. It is the most connections that CUDA opens to a card. */
enum { AMBI_MAX_BRANCHES = 32 };

typedef struct {
    ambiResource resource; /* the last task holds it, and with it all that the nodes hold */
    ambiSteps steps;       /* the work of each task */
    ambiTaskOrder *orders; /* as many; the streams are yet to be filled in */
    int *branches;         /* of each; 0 is the launch's stream */
    int branchCount;
} ambiSchedule;

/* The nodes are sorted. The caller holds the result, which is NULL without memory. */
ambiSchedule *ambiScheduleNodes(ambiNodes sorted);
