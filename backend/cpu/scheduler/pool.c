#include "pool.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

#include "fault.h"

typedef struct Job {
    struct Job *next;
    const ambiGrid *grid;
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

static void runBlocks(Job *job) {
    for (uint64_t first; (first = atomic_fetch_add(&job->started, job->batch)) < job->blocks;) {
        for (uint64_t block = first; block < first + job->batch && block < job->blocks; block++) {
            if (ambiHasFaulted()) job->started = job->blocks;
            else ambiRunBlock(job->grid, block);
        }
    }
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
        runBlocks(job);
        pthread_mutex_lock(&lock);
        if (--job->helpers == 0) pthread_cond_broadcast(&helperLeft);
    }
}

/* A helper that cannot start costs only speed. */
static void startHelpers(void) {
    pthread_t thread;
    for (int i = 1; i < ambiCoreCount() && pthread_create(&thread, NULL, help, NULL) == 0; i++) pthread_detach(thread);
}

void ambiRunGrid(const ambiGrid *grid) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    Job job = {.grid = grid, .blocks = (uint64_t)grid->grid.x * grid->grid.y * grid->grid.z};
    /* Many short blocks are claimed several at a time, to keep the counter's cache line quiet. */
    job.batch = job.blocks >= 1024 * (uint64_t)ambiCoreCount() ? 16 : 1;
    if (job.blocks == 1) {
        runBlocks(&job);
        return;
    }
    pthread_once(&once, startHelpers);
    pthread_mutex_lock(&lock);
    job.next = jobs;
    jobs = &job;
    pthread_cond_broadcast(&jobAdded);
    pthread_mutex_unlock(&lock);

    runBlocks(&job);

    pthread_mutex_lock(&lock);
    while (job.helpers > 0) pthread_cond_wait(&helperLeft, &lock);
    Job **link = &jobs;
    while (*link != &job) link = &(*link)->next;
    *link = job.next;
    pthread_mutex_unlock(&lock);
}
