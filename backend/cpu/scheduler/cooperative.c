/* The threads stay between launches, with their stacks. One launch runs at a time. */
#include "cooperative.h"

#include <pthread.h>

#include "fault.h"
#include "pool.h"

static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER, lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static const ambiGrid *running;
static unsigned members, unclaimed, unfinished;

int ambiCooperativeLimit(void) { return ambiCoreCount() > 32 ? ambiCoreCount() : 32; }

static _Noreturn void *serve(void *unused) {
    (void)unused;
    pthread_mutex_lock(&lock);
    for (;;) {
        while (unclaimed == 0) pthread_cond_wait(&changed, &lock);
        const unsigned number = --unclaimed;
        pthread_mutex_unlock(&lock);
        ambiRunBlock(running, number);
        ambiLeaveGrid();
        running->meeting->left++;
        pthread_mutex_lock(&lock);
        if (--unfinished == 0) pthread_cond_broadcast(&changed);
    }
}

void ambiRunGridTogether(ambiGrid grid) {
    ambiMeeting meeting = {0};
    grid.meeting = &meeting;
    const unsigned blocks = grid.grid.x * grid.grid.y * grid.grid.z;
    pthread_mutex_lock(&turn);
    pthread_mutex_lock(&lock);
    for (pthread_t thread; members < blocks && pthread_create(&thread, NULL, serve, NULL) == 0; members++)
        pthread_detach(thread);
    if (members < blocks)
        ambiRaiseFault(ambiErrorLaunchOutOfResources, "%s: no host thread for block %u", grid.kernel.name, members);
    running = &grid;
    unclaimed = unfinished = ambiHasFaulted() ? 0 : blocks;
    pthread_cond_broadcast(&changed);
    while (unfinished > 0) pthread_cond_wait(&changed, &lock);
    running = NULL;
    pthread_mutex_unlock(&lock);
    pthread_mutex_unlock(&turn);
}
