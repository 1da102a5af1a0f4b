#include "ordering.h"

#include <pthread.h>
#include <search.h>
#include <string.h>

/* Past this many, a launch's volatile writes are hardly all flags. */
enum { MAX_SIGNALS = 1 << 16 };

/* The times before which accesses are released. */
typedef struct {
    uint32_t ofBlock, ofWave, ofThread;
} Released;

typedef struct {
    uint64_t serial;
    uint32_t at, thread;
    Released before[SCOPE_DEVICE + 1];
} Release;

typedef struct {
    Release *items;
    size_t count;
} BlockReleases;

/* With actor 0, the latest release that a read of the address acquires. With another, a signal: that block's latest
 * write of the address after a volatile one of its own, fenced or not. */
typedef struct {
    const void *address;
    uint32_t actor;
    uint64_t serial;
    uint32_t at, barrier, thread; /* of a signal */
    uintptr_t call;
} Flag;

typedef struct Releases {
    BlockReleases *blocks;
    void *flags;
    size_t flagCount;
} Releases;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static uint64_t lastSerial;

static uint32_t earlierOf(uint32_t a, uint32_t b) { return a < b ? a : b; }

static uint32_t advance(void) { return ambiContext.block.now += ambiContext.block.now < LAST_TIME; }

void ambiOrderAtBarrier(void) {
    BlockState *block = &ambiContext.block;
    block->barrier = advance();
    block->anyPartMet = false;
    block->acquired = block->acquiredByAny;
}

static void shareAcquired(const ambiWave *wave, uint64_t lanes) {
    const int first = wave->number * wave->size;
    uint64_t acquired = 0;
    AMBI_EACH_LANE (lane, lanes) RAISE(acquired, ambiThreadState(first + lane)->acquired);
    AMBI_EACH_LANE (lane, lanes) ambiThreadState(first + lane)->acquired = acquired;
}

/* Each lane now follows the others, and all that they had met. */
static void meetInPart(const ambiWave *wave, uint64_t lanes, uint32_t now) {
    const int first = wave->number * wave->size;
    uint32_t met[MAX_LANES] = {0};
    AMBI_EACH_LANE (lane, lanes) {
        const ThreadState *thread = ambiThreadState(first + lane);
        for (int other = 0; thread->hasMet && other < wave->size; other++) RAISE(met[other], thread->metLanes[other]);
        met[lane] = now;
    }
    AMBI_EACH_LANE (lane, lanes) {
        ThreadState *thread = ambiThreadState(first + lane);
        memcpy(thread->metLanes, met, sizeof met);
        thread->hasMet = true;
    }
    ambiContext.block.anyPartMet = true;
}

void ambiOrderLanes(const ambiWave *wave, uint64_t lanes, bool synchronises) {
    BlockState *block = &ambiContext.block;
    if (block->acquiredByAny) shareAcquired(wave, lanes);
    if (!synchronises) return;
    if (lanes == wave->live) block->wavesMet[wave->number] = advance();
    else meetInPart(wave, lanes, advance());
}

static uint64_t acquiredBy(int rank) {
    uint64_t acquired = ambiThreadState(rank)->acquired;
    return RAISE(acquired, ambiContext.block.acquired);
}

static int laneOf(unsigned rank) { return (int)(rank & ((1u << ambiContext.waveShift) - 1)); }

/* The time before which the thread has met some or all of its wave. */
static uint32_t lastMeeting(int rank) {
    const ThreadState *thread = ambiThreadState(rank);
    uint32_t met = ambiContext.block.wavesMet[rank >> ambiContext.waveShift];
    return thread->hasMet ? RAISE(met, thread->metLanes[laneOf(rank)]) : met;
}

void ambiFence(Scope scope) {
    if (!ambiContext.isKernel) return;
    BlockState *block = &ambiContext.block;
    ThreadState *thread = ambiThreadState(ambiRunningRank());
    const uint32_t now = advance();
    for (Scope within = SCOPE_BLOCK; within <= scope && within <= SCOPE_DEVICE; within++)
        thread->fenced[within] = block->fenced[within] = now;
    RAISE(block->widestFence, scope);
}

static int compareFlags(const void *a, const void *b) {
    const Flag *left = a, *right = b;
    if (left->address != right->address) return (uintptr_t)left->address > (uintptr_t)right->address ? 1 : -1;
    return (left->actor > right->actor) - (left->actor < right->actor);
}

static Flag *findFlag(const Releases *releases, const void *address, uint32_t actor) {
    Flag *const *node = tfind(&(Flag){address, .actor = actor}, &releases->flags, compareFlags);
    return node ? *node : NULL;
}

static Flag *findOrAddFlag(Releases *releases, const void *address, uint32_t actor) {
    Flag *flag = findFlag(releases, address, actor);
    if (flag) return flag;
    flag = ambiOrStop(malloc(sizeof *flag));
    *flag = (Flag){address, .actor = actor};
    ambiOrStop(tsearch(flag, &releases->flags, compareFlags));
    releases->flagCount++;
    return flag;
}

static Releases *releasesOf(Task *task) {
    if (task->releases) return task->releases;
    Releases *releases = ambiOrStop(calloc(1, sizeof *releases));
    releases->blocks = ambiOrStop(calloc(task->actors, sizeof(BlockReleases)));
    task->releases = releases;
    return releases;
}

static uint64_t addRelease(Releases *releases, int rank) {
    const BlockState *block = &ambiContext.block;
    const ThreadState *thread = ambiThreadState(rank);
    BlockReleases *own = &releases->blocks[ambiContext.actor - ambiContext.launch.first];
    const bool isFull = (own->count & (own->count - 1)) == 0; /* its room is a power of two */
    if (isFull) own->items = ambiOrStop(reallocarray(own->items, own->count ? 2 * own->count : 1, sizeof(Release)));
    Release *added = &own->items[own->count++];
    *added = (Release){.serial = ++lastSerial, .at = block->now, .thread = (uint32_t)rank};
    for (Scope scope = SCOPE_BLOCK; scope <= SCOPE_DEVICE; scope++)
        added->before[scope] = (Released){.ofBlock = earlierOf(block->barrier, block->fenced[scope]),
                                          .ofWave = earlierOf(lastMeeting(rank), block->fenced[scope]),
                                          .ofThread = thread->fenced[scope]};
    return added->serial;
}

static void release(Releases *releases, const void *address, int rank) {
    const BlockState *block = &ambiContext.block;
    ThreadState *thread = ambiThreadState(rank);
    uint32_t news = lastMeeting(rank);
    RAISE(news, block->barrier);
    RAISE(news, thread->fenced[SCOPE_BLOCK]);
    if (block->fenced[SCOPE_BLOCK] && news > thread->releasedAt) {
        thread->released = addRelease(releases, rank);
        thread->releasedAt = news;
    }
    Flag *flag = findOrAddFlag(releases, address, 0);
    RAISE(flag->serial, thread->released);
    RAISE(flag->serial, acquiredBy(rank));
}

void ambiReleaseTo(const void *address, uintptr_t call) {
    const BlockState *block = &ambiContext.block;
    const bool hasNews = block->fenced[SCOPE_BLOCK] || block->acquiredByAny;
    if (!hasNews && !block->hasWrittenVolatile) return;
    const int rank = ambiRunningRank();
    pthread_mutex_lock(&lock);
    Releases *releases = releasesOf(ambiContext.task);
    if (hasNews) release(releases, address, rank);
    if (block->hasWrittenVolatile && releases->flagCount < MAX_SIGNALS)
        *findOrAddFlag(releases, address, ambiContext.actor) =
            (Flag){address, ambiContext.actor, ++lastSerial, advance(), block->barrier, (uint32_t)rank, call};
    pthread_mutex_unlock(&lock);
}

void ambiAcquireFrom(const void *address, int rank, uintptr_t call) {
    const Releases *releases = ambiContext.task->releases;
    if (!releases) return;
    BlockState *block = &ambiContext.block;
    ThreadState *thread = ambiThreadState(rank);
    if (block->flags[block->flagsRead % FLAGS_READ].address != address) block->flagsRead++;
    pthread_mutex_lock(&lock);
    const Flag *flag = findFlag(releases, address, 0);
    if (flag) RAISE(thread->acquired, flag->serial);
    block->flags[block->flagsRead % FLAGS_READ] = (FlagRead){address, rank, call, block->now, lastSerial};
    pthread_mutex_unlock(&lock);
    RAISE(block->acquiredByAny, thread->acquired);
}

/* Words that one line reads, or one line writes, are all flags or all data. */
static bool signals(const FlagRead *read, Access earlier, const void *data, uintptr_t call) {
    const bool isSeen = read->rank == ambiRunningRank() || read->time < ambiContext.block.barrier;
    if (!read->address || read->address == data || read->call == call || !isSeen) return false;
    const Flag *signal = findFlag(ambiContext.task->releases, read->address, earlier.actor);
    if (!signal || signal->serial > read->serial || signal->call == ambiUnpackCode(earlier.code)) return false;
    return earlier.time < (earlier.thread == signal->thread ? signal->at : signal->barrier);
}

bool ambiIsSignalled(Access earlier, const void *data, uintptr_t call) {
    bool found = false;
    if (!ambiContext.block.flagsRead) return false;
    pthread_mutex_lock(&lock);
    for (int i = 0; i < FLAGS_READ && !found; i++) found = signals(&ambiContext.block.flags[i], earlier, data, call);
    pthread_mutex_unlock(&lock);
    return found;
}

/* A block may arrive at the next meeting before another has left this one, so two flags take turns. */
void ambiOrderAtGridBarrier(bool isLeaving) {
    static const char flags[2];
    if (!ambiContext.isKernel) return;
    if (isLeaving) {
        ambiAcquireFrom(&flags[ambiContext.block.gridMeetings++ % 2], ambiRunningRank(), 0);
    } else {
        ambiFence(SCOPE_DEVICE);
        ambiReleaseTo(&flags[ambiContext.block.gridMeetings % 2], 0);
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

/* The first of a block's releases that is later than the time. */
static size_t firstReleaseAfter(BlockReleases releases, uint32_t time) {
    size_t low = 0;
    for (size_t high = releases.count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (releases.items[middle].at > time || time == LAST_TIME) high = middle;
        else low = middle + 1;
    }
    return low;
}

static bool covers(const Release *release, Access earlier) {
    const Released before = release->before[earlier.actor == ambiContext.actor ? SCOPE_BLOCK : SCOPE_DEVICE];
    if (earlier.time == LAST_TIME || earlier.time < before.ofBlock) return true;
    if (earlier.thread == release->thread && earlier.time < before.ofThread) return true;
    return areInOneWave(earlier.thread, release->thread) && earlier.time < before.ofWave;
}

static bool wasReleased(Access earlier, uint64_t acquired) {
    bool found = false;
    pthread_mutex_lock(&lock);
    const BlockReleases theirs = ambiContext.task->releases->blocks[earlier.actor - ambiContext.launch.first];
    for (size_t i = firstReleaseAfter(theirs, earlier.time);
         !found && i < theirs.count && theirs.items[i].serial <= acquired; i++)
        found = covers(&theirs.items[i], earlier);
    pthread_mutex_unlock(&lock);
    return found;
}

static bool isOrderedByTasks(uint32_t actor) {
    Context *context = &ambiContext;
    if (!ambiActorPrecedes(actor, context->task)) return false;
    const Task *earlier = ambiTaskOfActor(actor);
    context->known[context->learnt++ % KNOWN_RANGES] =
        ambiIsHostActor(earlier, actor) ? (Actors){actor, 1} : (Actors){earlier->firstActor, earlier->actors};
    return true;
}

static bool haveLanesMet(Access earlier, int rank) {
    if (!areInOneWave(earlier.thread, rank)) return false;
    if (earlier.time < ambiContext.block.wavesMet[rank >> ambiContext.waveShift]) return true;
    const ThreadState *thread = &ambiContext.threads[rank];
    return ambiHasThreadState(rank) && thread->hasMet && earlier.time < thread->metLanes[laneOf(earlier.thread)];
}

bool ambiIsOrderedSlowly(Access earlier, int rank) {
    const Context *context = &ambiContext;
    if (!context->isKernel || !isAmongActors(earlier.actor, context->launch)) return isOrderedByTasks(earlier.actor);
    const bool hasTimeStopped = context->block.now == LAST_TIME; /* so that nothing can be told */
    if (earlier.actor == context->actor && (hasTimeStopped || haveLanesMet(earlier, rank))) return true;
    return context->block.acquiredByAny && wasReleased(earlier, acquiredBy(rank));
}
