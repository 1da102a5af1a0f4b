#include "races.h"

#include <pthread.h>
#include <string.h>

#include "ordering.h"

#define QUICK_THREAD_LOCAL static __thread QUICK_TO_REACH

enum { MAX_EARLY_READS = 8, OWN_ATOMICS = 61 };

const char *ambiDeedOf(unsigned kind) {
    static const char *const deeds[] = {"a read", "a write", "an atomic read", "an atomic write"};
    return deeds[kind & KIND_BITS];
}

static const char *deedOf(Access access) {
    static const char *const atomics[] = {
        [SCOPE_BLOCK] = "an atomic of block scope", [SCOPE_DEVICE] = "an atomic of device scope"};
    if (!(access.kind & ATOMIC) || access.scope == SCOPE_SYSTEM) return ambiDeedOf(access.kind);
    if (access.scope == SCOPE_VOLATILE) return access.kind & WRITE ? "a volatile write" : "a volatile read";
    return atomics[access.scope];
}

QUICK_THREAD_LOCAL struct {
    const char *address;
    size_t bytes;
    char before[WORD_BYTES];
    Finding race;
} unsettled;

bool ambiHasUnsettledWrite(void) { return unsettled.address != NULL; }

void ambiSettleWrite(void) {
    const char *address = unsettled.address;
    unsettled.address = NULL;
    if (address && memcmp(address, unsettled.before, unsettled.bytes) != 0) ambiReport(unsettled.race);
}

/* A read of shared memory that nothing wrote may turn out to race with the write, which says more. */
QUICK_THREAD_LOCAL struct {
    Finding finding;
    uintptr_t call;
    bool isRace;
} earlyReads[MAX_EARLY_READS];
QUICK_THREAD_LOCAL size_t earlyReadCount;

void ambiReportUnwritten(const Allocation *allocation, const void *address, unsigned kind, uintptr_t call) {
    for (size_t i = 0; i < earlyReadCount; i++)
        if (earlyReads[i].call == call) return;
    /* CUB reads past the items of a tile, and drops what it finds there. */
    if (allocation->kind == SHARED_MEMORY && ambiIsInCub(call)) return;
    Finding finding = {UNINITIALISED, ambiThisParty(ambiDeedOf(kind), call), {0}, allocation, address};
    if (allocation->kind != SHARED_MEMORY || earlyReadCount == MAX_EARLY_READS) {
        ambiReport(finding);
        return;
    }
    finding.first.call = ambiUsersCall(call); /* while its callers are still on the stack */
    earlyReads[earlyReadCount].finding = finding;
    earlyReads[earlyReadCount].call = call;
    earlyReads[earlyReadCount++].isRace = false;
}

void ambiSettleUnwritten(void) {
    for (size_t i = 0; i < earlyReadCount; i++)
        if (!earlyReads[i].isRace) ambiReport(earlyReads[i].finding);
    earlyReadCount = 0;
}

/* A compare-and-swap loop may start from a plain read, since a stale value only costs another round. So a race between
 * a plain read and an atomic waits for the launch's end, and is dropped if that read has been seen to be such a guess.
 */
typedef struct PlainRead {
    struct PlainRead *next;
    uintptr_t call;
    bool isGuess;
    const Task *task; /* that has the race, or NULL */
    Finding race;
} PlainRead;

static pthread_mutex_t plainReadsLock = PTHREAD_MUTEX_INITIALIZER;
static PlainRead *plainReads;

/* With no race, the read is a guess. */
COLD void notePlainRead(uintptr_t call, const Finding *race) {
    static _Thread_local const PlainRead *last;
    if (last && last->call == call && (last->isGuess || (race && last->task == ambiContext.task))) return;
    pthread_mutex_lock(&plainReadsLock);
    PlainRead *read = plainReads;
    while (read && read->call != call) read = read->next;
    if (!read) {
        read = ambiOrStop(malloc(sizeof *read));
        *read = (PlainRead){plainReads, .call = call};
        plainReads = read;
    }
    read->isGuess |= !race;
    if (race && !read->task) {
        read->task = ambiContext.task;
        read->race = *race;
        read->race.first.call = ambiUsersCall(race->first.call);
    }
    last = read;
    pthread_mutex_unlock(&plainReadsLock);
}

void ambiSettleGuesses(const Task *task) {
    pthread_mutex_lock(&plainReadsLock);
    for (PlainRead *read = plainReads; read; read = read->next) {
        if (read->task != task) continue;
        if (!read->isGuess) ambiReport(read->race);
        read->task = NULL;
    }
    pthread_mutex_unlock(&plainReadsLock);
}

static bool isTrueAtomicWrite(Access access) { return access.kind == ATOMIC_WRITE && access.scope != SCOPE_VOLATILE; }

COLD void reportRace(const Visit *visit, Access earlier, bool isOfScopes) {
    const Access now = visit->access;
    const Task *theirs = ambiTaskOfActor(earlier.actor), *own = ambiContext.task;
    const Kind kind = isOfScopes                                       ? NARROW_SCOPE
                      : !own || ambiIsHostActor(theirs, earlier.actor) ? HOST_RACE
                      : theirs == own                                  ? RACE
                                                                       : STREAM_RACE;
    const Party other = {deedOf(earlier), earlier.actor, earlier.thread, ambiUnpackCode(earlier.code)};
    const Finding race = {kind, ambiThisParty(deedOf(now), visit->call), other, visit->allocation, visit->address};
    for (size_t i = 0; i < earlyReadCount; i++) earlyReads[i].isRace |= earlyReads[i].call == other.call;
    if (kind == RACE && now.kind == READ && isTrueAtomicWrite(earlier)) {
        notePlainRead(visit->call, &race);
    } else if (kind == RACE && earlier.kind == READ && isTrueAtomicWrite(now)) {
        notePlainRead(other.call, &race);
    } else if (kind != RACE || now.kind != WRITE || earlier.kind != WRITE) {
        ambiReport(race);
    } else if (!unsettled.address) {
        unsettled.address = visit->address;
        unsettled.bytes = visit->bytes;
        unsettled.race = race;
        memcpy(unsettled.before, visit->address, visit->bytes);
    }
}

/* The narrowest scope that holds both the actor and the running thread. */
static Scope scopeWith(uint32_t actor) {
    const Context *context = &ambiContext;
    if (actor == context->actor) return SCOPE_BLOCK;
    if (context->isKernel && isAmongActors(actor, context->launch)) return SCOPE_DEVICE;
    const Task *theirs = ambiTaskOfActor(actor);
    const bool areKernels = context->isKernel && theirs->entry && !ambiIsHostActor(theirs, actor);
    return areKernels && theirs->device == context->task->device ? SCOPE_DEVICE : SCOPE_SYSTEM;
}

/* The host may watch a word that a device's atomics change, though it may not change it too. */
static bool areScopesTooNarrow(Access earlier, Access now) {
    const Scope narrowest = earlier.scope < now.scope ? earlier.scope : now.scope;
    if (narrowest >= SCOPE_SYSTEM ||
        (narrowest == SCOPE_DEVICE && !(isTrueAtomicWrite(earlier) && isTrueAtomicWrite(now))))
        return false;
    return narrowest < scopeWith(earlier.actor);
}

/* In shared memory, volatile is the old way of counting on lockstep. Elsewhere it may be data that a flag guards. */
static bool needsOrder(const Visit *visit, Access earlier) {
    const Access now = visit->access;
    if (now.scope != SCOPE_VOLATILE || !ambiContext.isKernel) return false;
    if (visit->allocation->kind == SHARED_MEMORY) return areInOneWave(earlier.thread, now.thread);
    return earlier.kind == ATOMIC_WRITE && earlier.scope == SCOPE_VOLATILE &&
           isAmongActors(earlier.actor, ambiContext.launch) && ambiIsSignalled(earlier, visit->address, visit->call);
}

HOT void compare(const Visit *visit, Access earlier) {
    const Access now = visit->access;
    if (!((earlier.kind | now.kind) & WRITE)) return;
    const bool areAtomic = earlier.kind & now.kind & ATOMIC;
    const bool isOfScopes = areAtomic && !ambiIsKnownToPrecede(earlier.actor) && areScopesTooNarrow(earlier, now);
    if (areAtomic && !isOfScopes && !needsOrder(visit, earlier)) return;
    if (!ambiIsOrdered(earlier, now.thread)) reportRace(visit, earlier, isOfScopes);
}

void ambiFollowWriters(const ShadowWord *shadow) {
    const Context *context = &ambiContext;
    for (int i = EARLY_ACCESS; i < SLOTS; i++) {
        const Access write = shadow->slots[i];
        if (write.kind != ATOMIC_WRITE || write.actor == splitActor || isAmongActors(write.actor, context->launch))
            continue;
        if (write.fence == SCOPE_BLOCK || ambiIsOrdered(write, 0)) continue;
        if (write.fence >= scopeWith(write.actor)) ambiFollowActor(write.actor, context->task);
    }
}

/* What an earlier block left in a shared array's shadow is as good as empty. */
HOT bool holds(const Visit *visit, Access slot) {
    return visit->allocation->kind == SHARED_MEMORY ? slot.actor == visit->access.actor : slot.actor != 0;
}

/* Atomics on one word have an order, so a block that has made one follows the earlier ones: it may reset a counter. */
HOT bool followsAtomics(const ShadowWord *shadow, Access now) {
    QUICK_THREAD_LOCAL struct {
        const ShadowWord *shadow;
        Access access;
    } latest[OWN_ATOMICS];
    const size_t i = (uintptr_t)shadow % OWN_ATOMICS;
    if (isTrueAtomicWrite(now)) {
        latest[i].shadow = shadow;
        latest[i].access = now;
    }
    return latest[i].shadow == shadow && !(now.kind & ATOMIC) && latest[i].access.actor == now.actor &&
           ambiContext.isKernel && ambiIsOrdered(latest[i].access, now.thread);
}

static bool supersedes(Access now, Access earlier) {
    const bool isAsStrong = earlier.kind == now.kind || (earlier.kind == ATOMIC_READ && now.kind == ATOMIC_WRITE);
    return isAsStrong && ambiIsOrdered(earlier, now.thread);
}

void ambiVisitShadow(ShadowWord *shadow, const Visit *visit) {
    const Access now = visit->access;
    Access *slots = shadow->slots;
    const bool isAfterAtomics = followsAtomics(shadow, now);
    for (int i = 0; i < SLOTS; i++) {
        const Access earlier = slots[i];
        if (!holds(visit, earlier)) continue;
        const bool isOwn = earlier.actor == now.actor && earlier.thread == now.thread;
        if (isOwn && earlier.kind == READ && (visit->kind & COMPARING))
            notePlainRead(ambiUnpackCode(earlier.code), NULL);
        if (isOwn ||
            (isAfterAtomics && earlier.kind == ATOMIC_WRITE && isAmongActors(earlier.actor, ambiContext.launch)))
            continue;
        compare(visit, earlier);
    }
    const bool mayAcquire = now.kind == ATOMIC_READ || isTrueAtomicWrite(now);
    if (mayAcquire && visit->allocation->kind != SHARED_MEMORY) ambiFollowWriters(shadow);
    if (now.kind == WRITE) *shadow = (ShadowWord){.slots[LAST_WRITE] = now};
    else if (!holds(visit, slots[EARLY_ACCESS]) || supersedes(now, slots[EARLY_ACCESS])) slots[EARLY_ACCESS] = now;
    else slots[LATE_ACCESS] = now;
}
