#include "ordering.h"

#include <search.h>
#include <stdatomic.h>
#include <string.h>

/* By scope, the times before which the accesses of the block, of the thread's wave and of the thread are released. */
typedef struct {
    uint64_t serial;
    uint32_t at, thread, before[2][3];
} Release;

typedef struct {
    Release *items;
    size_t count;
} BlockReleases;

typedef struct {
    const void *address;
    uint64_t serial;
} Flag;

typedef struct Releases {
    BlockReleases *blocks;
    void *flags;
} Releases;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static uint64_t lastSerial;

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define RAISE(value, least) ((value) = (value) < (least) ? (least) : (value))

bool ambiHasThreadState(int rank) { return ambiContext.threadsInUse[rank / 64] >> rank % 64 & 1; }

ThreadState *ambiThreadState(int rank) {
    ThreadState *thread = &ambiContext.threads[rank];
    if (!ambiHasThreadState(rank)) memset(&thread->hasMet, 0, sizeof *thread - offsetof(ThreadState, hasMet));
    ambiContext.threadsInUse[rank / 64] |= 1ULL << rank % 64;
    return thread;
}

static uint32_t advance(void) { return ambiContext.now += ambiContext.now < LAST_TIME; }

void ambiCheckBarrierOpens(void) {
    ambiContext.barrier = advance();
    ambiContext.barrierLine = 0;
    ambiContext.anyPartMet = false;
    ambiContext.acquired = ambiContext.acquiredByAny;
}

void ambiCheckLanesMeet(int wave, uint64_t lanes, uint64_t live) {
    Context *context = &ambiContext;
    if (!context->isKernel) return;
    const int first = wave << context->waveShift, size = 1 << context->waveShift;
    uint32_t met[64] = {0};
    uint64_t acquired = 0;
    const uint32_t now = advance();
    for (int lane = 0; lane < size && (lanes != live || context->acquiredByAny); lane++) {
        if (!(lanes >> lane & 1)) continue;
        const ThreadState *thread = ambiThreadState(first + lane);
        RAISE(acquired, thread->acquired);
        for (int other = 0; thread->hasMet && other < size; other++) RAISE(met[other], thread->metLanes[other]);
        met[lane] = now;
    }
    if (lanes == live) {
        context->waves[wave].met = now;
        RAISE(context->waves[wave].acquired, acquired);
        return;
    }
    context->anyPartMet = true;
    for (int lane = 0; lane < size; lane++) {
        if (!(lanes >> lane & 1)) continue;
        ThreadState *thread = ambiThreadState(first + lane);
        memcpy(thread->metLanes, met, sizeof met);
        thread->hasMet = true;
        thread->acquired = acquired;
    }
}

static uint64_t acquiredBy(int rank) {
    uint64_t acquired = ambiThreadState(rank)->acquired;
    RAISE(acquired, ambiContext.waves[rank >> ambiContext.waveShift].acquired);
    return RAISE(acquired, ambiContext.acquired);
}

/* The time before which the running thread has met some or all of its wave. */
static uint32_t lastMeeting(int rank) {
    const ThreadState *thread = ambiThreadState(rank);
    uint32_t met = ambiContext.waves[rank >> ambiContext.waveShift].met;
    return thread->hasMet ? RAISE(met, thread->metLanes[rank & ((1 << ambiContext.waveShift) - 1)]) : met;
}

void ambiFence(Scope scope) {
    if (!ambiContext.isKernel) return;
    ThreadState *thread = ambiThreadState(ambiRunningRank());
    const uint32_t now = advance();
    for (Scope within = SCOPE_BLOCK; within <= scope; within++)
        thread->fenced[within] = ambiContext.fenced[within] = now;
}

static int compareFlags(const void *a, const void *b) {
    const uintptr_t left = (uintptr_t)((const Flag *)a)->address, right = (uintptr_t)((const Flag *)b)->address;
    return (left > right) - (left < right);
}

static uint64_t addRelease(Releases *releases, int rank) {
    const Context *context = &ambiContext;
    const ThreadState *thread = ambiThreadState(rank);
    BlockReleases *own = &releases->blocks[context->actor - context->task->firstActor];
    if (!(own->count & (own->count - 1)))
        own->items = reallocarray(own->items, own->count ? 2 * own->count : 1, sizeof(Release));
    if (!own->items) abort();
    Release *added = &own->items[own->count++];
    *added = (Release){.serial = ++lastSerial, .at = context->now, .thread = (uint32_t)rank};
    for (Scope scope = SCOPE_BLOCK; scope <= SCOPE_DEVICE; scope++) {
        added->before[scope][0] = MIN(context->barrier, context->fenced[scope]);
        added->before[scope][1] = MIN(lastMeeting(rank), context->fenced[scope]);
        added->before[scope][2] = thread->fenced[scope];
    }
    return added->serial;
}

void ambiReleaseTo(const void *address) {
    Context *context = &ambiContext;
    if (!context->fenced[SCOPE_BLOCK] && !context->acquiredByAny) return;
    const int rank = ambiRunningRank();
    ThreadState *thread = ambiThreadState(rank);
    uint32_t news = lastMeeting(rank);
    RAISE(news, context->barrier);
    RAISE(news, thread->fenced[SCOPE_BLOCK]);

    pthread_mutex_lock(&lock);
    Releases *releases = context->task->releases;
    if (!releases) {
        releases = calloc(1, sizeof *releases);
        if (!releases || !(releases->blocks = calloc(context->task->actors, sizeof(BlockReleases)))) abort();
        context->task->releases = releases;
    }
    if (context->fenced[SCOPE_BLOCK] && news > thread->releasedAt)
        thread->released = addRelease(releases, rank), thread->releasedAt = news;
    Flag *const *node = tfind(&(Flag){address, 0}, &releases->flags, compareFlags);
    Flag *flag = node ? *node : calloc(1, sizeof *flag);
    if (!flag) abort();
    flag->address = address;
    if (!node && !tsearch(flag, &releases->flags, compareFlags)) abort();
    RAISE(flag->serial, thread->released);
    RAISE(flag->serial, acquiredBy(rank));
    pthread_mutex_unlock(&lock);
}

void ambiAcquireFrom(const void *address, int rank) {
    Releases *releases = ambiContext.task->releases;
    if (!releases) return;
    ThreadState *thread = ambiThreadState(rank);
    pthread_mutex_lock(&lock);
    Flag *const *node = tfind(&(Flag){address, 0}, &releases->flags, compareFlags);
    if (node) RAISE(thread->acquired, (*node)->serial);
    pthread_mutex_unlock(&lock);
    RAISE(ambiContext.acquiredByAny, thread->acquired);
}

/* A block may arrive at the next meeting before another has left this one, so two flags take turns. */
void ambiCheckGridMeets(bool isLeaving) {
    static const char flags[2];
    if (!ambiContext.isKernel) return;
    if (isLeaving) {
        ambiAcquireFrom(&flags[ambiContext.gridMeetings++ % 2], ambiRunningRank());
    } else {
        ambiFence(SCOPE_DEVICE);
        ambiReleaseTo(&flags[ambiContext.gridMeetings % 2]);
    }
}

void ambiForgetReleases(Task *task) {
    Releases *releases = atomic_exchange(&task->releases, NULL);
    if (!releases) return;
    for (uint32_t i = 0; i < task->actors; i++) free(releases->blocks[i].items);
    tdestroy(releases->flags, free);
    free(releases->blocks);
    free(releases);
}

static bool wasReleased(Access earlier, uint64_t acquired) {
    const Context *context = &ambiContext;
    const Scope scope = earlier.actor == context->actor ? SCOPE_BLOCK : SCOPE_DEVICE;
    bool found = false;
    pthread_mutex_lock(&lock);
    const BlockReleases theirs = context->task->releases->blocks[earlier.actor - context->task->firstActor];
    size_t low = 0;
    for (size_t high = theirs.count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (theirs.items[middle].at > earlier.time || earlier.time == LAST_TIME) high = middle;
        else low = middle + 1;
    }
    for (; !found && low < theirs.count && theirs.items[low].serial <= acquired; low++) {
        const Release *release = &theirs.items[low];
        const uint32_t *before = release->before[scope];
        found = earlier.time == LAST_TIME || earlier.time < before[0] ||
                (earlier.thread == release->thread && earlier.time < before[2]) ||
                ((earlier.thread ^ release->thread) >> context->waveShift == 0 && earlier.time < before[1]);
    }
    pthread_mutex_unlock(&lock);
    return found;
}

static bool isOrderedByTasks(uint32_t actor) {
    Context *context = &ambiContext;
    if (!ambiActorPrecedes(actor, context->task)) return false;
    const Task *earlier = ambiTaskOfActor(actor);
    const bool isHost = ambiIsHostActor(earlier, actor);
    const unsigned slot = context->learnt++ % KNOWN_RANGES;
    context->known[slot].first = isHost ? actor : earlier->firstActor;
    context->known[slot].count = isHost ? 1 : earlier->actors;
    return true;
}

bool ambiIsOrderedSlowly(Access earlier, int rank) {
    const Context *context = &ambiContext;
    if (!context->isKernel || earlier.actor - context->task->firstActor >= context->task->actors)
        return isOrderedByTasks(earlier.actor);
    if (earlier.actor == context->actor) {
        const int lanes = 1 << context->waveShift;
        if (context->now == LAST_TIME) return true; /* time has stopped, so nothing can be told */
        if (((int)earlier.thread ^ rank) < lanes) {
            if (earlier.time < context->waves[rank >> context->waveShift].met) return true;
            const ThreadState *thread = &context->threads[rank];
            if (ambiHasThreadState(rank) && thread->hasMet &&
                earlier.time < thread->metLanes[earlier.thread & (lanes - 1)])
                return true;
        }
    }
    return context->acquiredByAny && wasReleased(earlier, acquiredBy(rank));
}
