#include "pool.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

#include "fault.h"

typedef struct ambiItems {
    struct ambiItems *next;
    void (*share)(ambiItems *items, const void *data);
    const void *data;
    uint64_t blocks, batch;
    _Atomic uint64_t started;
    int helpers;
} Job;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t jobAdded = PTHREAD_COND_INITIALIZER, helperLeft = PTHREAD_COND_INITIALIZER;
static Job *jobs;

static int cores;

static void countCores(void) {
    cpu_set_t allowed;
    cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

int ambiCoreCount(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, countCores);
    return cores;
}

bool ambiClaimItems(Job *items, ambiItemRange *range) {
    if (ambiHasFaulted()) items->started = items->blocks;
    range->first = atomic_fetch_add(&items->started, items->batch);
    range->end = range->first + items->batch < items->blocks ? range->first + items->batch : items->blocks;
    return range->first < items->blocks;
}

static void runBlocks(Job *job, const void *grid) {
    for (ambiItemRange range; ambiClaimItems(job, &range);)
        for (uint64_t block = range.first; block < range.end && !ambiHasFaulted(); block++) ambiRunBlock(grid, block);
    ambiLeaveGrid();
}

static _Noreturn void *help(void *unused) {
    (void)unused;
    pthread_mutex_lock(&lock);
    for (;;) {
        Job *job = jobs;
        while (job && job->started >= job->blocks) job = job->next;
        if (!job) {
            pthread_cond_wait(&jobAdded, &lock);
            continue;
        }
        job->helpers++;
        pthread_mutex_unlock(&lock);
        job->share(job, job->data);
        pthread_mutex_lock(&lock);
        if (--job->helpers == 0) pthread_cond_broadcast(&helperLeft);
    }
}

/* A helper that cannot start costs only speed. */
static void startHelpers(void) {
    pthread_t thread;
    for (int i = 1; i < ambiCoreCount() && pthread_create(&thread, NULL, help, NULL) == 0; i++) pthread_detach(thread);
}

void ambiSpreadItems(uint64_t count, void (*share)(Job *job, const void *data), const void *data) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    Job job = {.share = share, .data = data, .blocks = count};
    /* Many short blocks are claimed several at a time, to keep the counter's cache line quiet. */
    job.batch = job.blocks >= 1024 * (uint64_t)ambiCoreCount() ? 16 : 1;
    if (job.blocks <= 1) {
        share(&job, data);
        return;
    }
    pthread_once(&once, startHelpers);
    pthread_mutex_lock(&lock);
    job.next = jobs;
    jobs = &job;
    pthread_cond_broadcast(&jobAdded);
    pthread_mutex_unlock(&lock);

    share(&job, data);

    pthread_mutex_lock(&lock);
    while (job.helpers > 0) pthread_cond_wait(&helperLeft, &lock);
    Job **link = &jobs;
    while (*link != &job) link = &(*link)->next;
    *link = job.next;
    pthread_mutex_unlock(&lock);
}

void ambiRunGrid(const ambiGrid *grid) {
    ambiSpreadItems((uint64_t)grid->grid.x * grid->grid.y * grid->grid.z, runBlocks, grid);
}
