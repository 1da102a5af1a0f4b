#include "pool.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

#include "fault.h"
#include "threads.h"

/* Many short items are claimed in batches, to keep the counter's cache line quiet. The first are not, because those
 * are the ones that a GPU would hold at once. */
enum { BATCH_ITEMS = 16, BATCHED_ITEMS_PER_CORE = 1024, UNBATCHED_ITEMS = 1024 };

struct ambiItems {
    ambiItems *next;
    ambiShareFunction share;
    const void *data;
    uint64_t count, batch;
    int mostThreads;
    _Atomic uint64_t claimed;
    _Atomic int threads, stalled; /* that have a share, and of those, that wait */
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t jobAdded = PTHREAD_COND_INITIALIZER, threadLeft = PTHREAD_COND_INITIALIZER;
static ambiItems *jobs;
static int cores;

static _Thread_local struct {
    ambiItems *job;
    bool isStalled;
} own;

static void countCores(void) {
    cpu_set_t allowed;
    cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

int ambiCoreCount(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, countCores);
    return cores;
}

bool ambiClaimItems(ambiItems *items, ambiItemRange *range) {
    if (ambiHasFaulted()) items->claimed = items->count;
    const uint64_t wanted = items->batch > 1 && items->claimed >= UNBATCHED_ITEMS ? items->batch : 1;
    range->first = atomic_fetch_add(&items->claimed, wanted);
    range->end = range->first + wanted < items->count ? range->first + wanted : items->count;
    return range->first < items->count;
}

/* The thread has been counted. Returns with the lock held. */
static void takeShare(ambiItems *job) {
    own.job = job;
    job->share(job, job->data);
    own.job = NULL;
    pthread_mutex_lock(&lock);
    if (--job->threads == 0) pthread_cond_broadcast(&threadLeft);
}

static void joinStalledJob(void *job) {
    takeShare(job);
    pthread_mutex_unlock(&lock);
}

void ambiItemStalls(void) {
    ambiItems *job = own.job;
    if (!own.isStalled) job->stalled++;
    own.isStalled = true;
    if (job->claimed < job->count) {
        pthread_mutex_lock(&lock);
        const bool needsThread = job->stalled == job->threads && job->threads < job->mostThreads;
        if (needsThread && ambiRunInThread(joinStalledJob, job)) job->threads++;
        else if (needsThread)
            ambiRaiseFault(ambiErrorLaunchOutOfResources, "no host thread for a block that others wait for");
        pthread_mutex_unlock(&lock);
    }
    sched_yield();
}

void ambiItemResumes(void) {
    if (own.isStalled) own.job->stalled--;
    own.isStalled = false;
}

static _Noreturn void help(void *unused) {
    (void)unused;
    pthread_mutex_lock(&lock);
    for (;;) {
        ambiItems *job = jobs;
        while (job && job->claimed >= job->count) job = job->next;
        if (!job) {
            pthread_cond_wait(&jobAdded, &lock);
            continue;
        }
        job->threads++;
        pthread_mutex_unlock(&lock);
        takeShare(job);
    }
}

/* A helper that cannot start costs only speed. */
static void startHelpers(void) {
    for (int i = 1; i < ambiCoreCount(); i++) (void)ambiRunInThread(help, NULL);
}

static void offer(ambiItems *job) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, startHelpers);
    pthread_mutex_lock(&lock);
    job->next = jobs;
    jobs = job;
    pthread_cond_broadcast(&jobAdded);
    pthread_mutex_unlock(&lock);
}

void ambiSpreadItems(uint64_t count, int mostThreads, ambiShareFunction share, const void *data) {
    ambiItems job = {.share = share, .data = data, .count = count, .mostThreads = mostThreads, .threads = 1};
    job.batch = count >= BATCHED_ITEMS_PER_CORE * (uint64_t)ambiCoreCount() ? BATCH_ITEMS : 1;
    if (count > 1) offer(&job);
    takeShare(&job);
    while (job.threads > 0) pthread_cond_wait(&threadLeft, &lock);
    ambiItems **link = &jobs;
    while (*link && *link != &job) link = &(*link)->next;
    if (*link) *link = job.next;
    pthread_mutex_unlock(&lock);
}
