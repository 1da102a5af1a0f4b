#include "accesses.h"

#include <string.h>

#include "memory/regions.h"
#include "quick.h"
#include "report.h"
#include "runtime/device.h"
#include "waits.h"

#define COLD static __attribute__((noinline, cold))
#define QUICK_THREAD_LOCAL static __thread QUICK_TO_REACH

enum { OWN_ATOMICS = 61, QUICK_RUN = 1024 };

WordLock ambiWordLocks[LOCKS];

static const char *const deeds[] = {"a read", "a write", "an atomic read", "an atomic write"};

QUICK_THREAD_LOCAL struct {
    const char *address;
    size_t bytes;
    char before[4];
    Finding race;
} unsettled;

void ambiSettleWrite(void) {
    const char *address = unsettled.address;
    unsettled.address = NULL;
    if (address && memcmp(address, unsettled.before, unsettled.bytes) != 0) ambiReport(unsettled.race);
}

COLD void report(Kind kind, const Area *area, const void *address, unsigned access, uintptr_t call) {
    ambiReport((Finding){kind, ambiThisParty(deeds[access & 3], call), {0}, area, address});
}

QUICK_THREAD_LOCAL struct {
    Finding finding;
    uintptr_t call;
    bool isRace;
} earlyReads[8];
QUICK_THREAD_LOCAL size_t earlyReadCount;

/* A read of shared memory that nothing wrote may turn out to race with the write, which says more. */
COLD void reportUnwritten(const Area *area, const void *address, unsigned access, uintptr_t call) {
    for (size_t i = 0; i < earlyReadCount; i++)
        if (earlyReads[i].call == call) return;
    if (area->kind != AREA_SHARED || earlyReadCount == sizeof earlyReads / sizeof *earlyReads) {
        report(UNINITIALISED, area, address, access, call);
        return;
    }
    earlyReads[earlyReadCount].call = call;
    call = ambiUsersCall(call); /* while its callers are still on the stack */
    earlyReads[earlyReadCount].finding =
        (Finding){UNINITIALISED, ambiThisParty(deeds[access & 3], call), {0}, area, address};
    earlyReads[earlyReadCount++].isRace = false;
}

void ambiSettleBlock(void) {
    ambiContext.quickLeft = 0;
    ambiSettleWrite();
    for (size_t i = 0; i < earlyReadCount; i++)
        if (!earlyReads[i].isRace) ambiReport(earlyReads[i].finding);
    earlyReadCount = 0;
}

COLD void reportRace(const Area *area, size_t word, Access now, Access earlier, uintptr_t call) {
    const Task *theirs = ambiTaskOfActor(earlier.actor), *own = ambiContext.task;
    const unsigned common = now.bytes & earlier.bytes;
    const char *address = area->start + 4 * word + __builtin_ctz(common);
    const Kind kind = !own || ambiIsHostActor(theirs, earlier.actor) ? HOST_RACE : theirs == own ? RACE : STREAM_RACE;
    const Party other = {deeds[earlier.kind], earlier.actor, earlier.thread, ambiUnpackCode(earlier.code)};
    const Finding race = {kind, ambiThisParty(deeds[now.kind], call), other, area, address};
    for (size_t i = 0; i < earlyReadCount; i++) earlyReads[i].isRace |= earlyReads[i].call == other.call;
    if (kind != RACE || now.kind != WRITE || earlier.kind != WRITE) {
        ambiReport(race);
    } else if (!unsettled.address) {
        unsettled.address = address;
        unsettled.race = race;
        memcpy(unsettled.before, address, unsettled.bytes = (size_t)__builtin_popcount(common));
    }
}

HOT bool conflict(unsigned a, unsigned b) { return ((a | b) & WRITE) && !(a & b & ATOMIC_READ); }

/* What an earlier block left in a shared array's cells is as good as empty. */
HOT bool holds(const Area *area, Access access, uint32_t actor) {
    return area->kind == AREA_SHARED ? access.actor == actor : access.actor != 0;
}

typedef struct {
    const Access *slots;
    Access access;
} OwnAtomic;

QUICK_THREAD_LOCAL OwnAtomic ownAtomics[OWN_ATOMICS]; /* the latest that this host thread's blocks have made */

HOT void visitCell(const Area *area, size_t word, Access now, bool lanesConflict, uintptr_t call) {
    Access *slots = area->cells[word].slots;
    /* Atomics on one word have an order, so a block that has made one follows the earlier ones: it may reset a counter.
     */
    OwnAtomic *own = &ownAtomics[(uintptr_t)slots % OWN_ATOMICS];
    if (now.kind == ATOMIC_WRITE) *own = (OwnAtomic){slots, now};
    const bool followsAtomics = own->slots == slots && !(now.kind & ATOMIC_READ) && own->access.actor == now.actor &&
                                ambiContext.isKernel && ambiIsOrdered(own->access, now.thread);
    for (int i = 0; i < 3; i++) {
        const Access earlier = slots[i];
        if (!holds(area, earlier, now.actor) || !(earlier.bytes & now.bytes)) continue;
        if (followsAtomics && earlier.kind == ATOMIC_WRITE &&
            earlier.actor - ambiContext.task->firstActor < ambiContext.task->actors)
            continue;
        const bool inOneWave = lanesConflict && ((earlier.kind | now.kind) & WRITE) &&
                               (earlier.thread ^ now.thread) >> ambiContext.waveShift == 0;
        if ((conflict(earlier.kind, now.kind) || inOneWave) && !ambiIsOrdered(earlier, now.thread))
            reportRace(area, word, now, earlier, call);
    }
    if (now.kind == WRITE) {
        if (now.bytes == 15) slots[1] = slots[2] = (Access){0};
        else if (slots[0].bytes & ~now.bytes) slots[1 + (holds(area, slots[1], now.actor))] = slots[0];
        slots[0] = now;
    } else { /* the earliest that nothing has superseded stays, beside the latest */
        const bool isFree =
            !holds(area, slots[1], now.actor) ||
            ((slots[1].kind == now.kind || (slots[1].kind & ATOMIC_READ & now.kind && now.kind & WRITE)) &&
             ambiIsOrdered(slots[1], now.thread));
        slots[isFree ? 1 : 2] = now;
    }
}

/* Returns whether any of the bytes had been written. */
HOT bool visitWord(const Area *area, size_t word, Access now, unsigned kind, uintptr_t call) {
    atomic_bool *isHeld = area->kind == AREA_SHARED ? NULL : lockCell(area->cells + word);
    const bool wasWritten = !area->written || (area->written[word] & now.bytes);
    if (area->written && (kind & WRITE)) area->written[word] |= now.bytes;
    visitCell(area, word, now, (kind & VOLATILE) && area->kind == AREA_SHARED, call);
    if (isHeld) atomic_store_explicit(isHeld, false, memory_order_release);
    return wasWritten;
}

static __attribute__((noinline)) bool visitWords(const Area *area, size_t offset, size_t end, Access now, unsigned kind,
                                                 uintptr_t call) {
    bool anyWritten = false;
    for (size_t word = offset / 4; 4 * word < end; word++) {
        now.bytes = (4 * word < offset ? 15u << offset % 4 : 15u) & (4 * word + 4 > end ? (1u << end % 4) - 1 : 15u);
        anyWritten |= visitWord(area, word, now, kind, call);
    }
    return anyWritten;
}

/* For a kernel, which may use its stack, its arguments and the program's variables too. */
static __attribute__((noinline)) Area *areaOutsideArena(const void *address, unsigned kind, uintptr_t call) {
    Range segment = {0};
    if (ambiContext.isKernel && ambiCpuIsOnStack(address)) {
        ambiContext.stack = (Range){(uintptr_t)ambiRunningStack()->start, ambiRunningStack()->bytes};
        return NULL;
    }
    if (ambiContext.isKernel && isWithin(address, ambiContext.arguments)) return NULL;
    Area *area = ambiVariablesAt(address, &segment);
    if (segment.bytes && !area) ambiContext.unwatched[1] = ambiContext.unwatched[0], ambiContext.unwatched[0] = segment;
    if (!segment.bytes && ambiContext.isKernel && !ambiFindRegion(address).borrowed)
        report(HOST_POINTER_IN_KERNEL, NULL, address, kind, call);
    return area;
}

COLD void claimShared(Area *area) {
    area->owner = ambiContext.actor;
    memset(area->written, 0, area->bytes / 4 + 1);
}

bool ambiCheckAccess(const void *address, size_t bytes, unsigned kind, uintptr_t call) {
    Context *context = &ambiContext;
    Area *area = ambiAreaNear(address);
    if (!area && context->task && !context->isUnseen) area = areaOutsideArena(address, kind, call);
    if (area) context->quickLeft = 0;
    if (unsettled.address) ambiSettleWrite();
    ambiSettleRead();
    if (!area || context->isUnseen || bytes == 0) return false;

    const size_t offset = (uintptr_t)address - (uintptr_t)area->start;
    if (offset > area->bytes || bytes > area->bytes - offset) {
        report(area->bytes || area->kind == AREA_SHARED ? OUT_OF_BOUNDS : USE_AFTER_FREE, area, address, kind, call);
        return false;
    }
    if (!context->task) {
        if (area->kind == AREA_SHARED) return false;
        if (area->kind == AREA_DEVICE) return report(DEVICE_POINTER_ON_HOST, area, address, kind, call), false;
        context->actor = ambiHostActor;
    } else if (area->kind == AREA_SHARED) {
        if (area->owner != context->actor) claimShared(area);
    } else if (area->device != context->task->device && area->kind == AREA_DEVICE && area->device >= 0 &&
               context->isKernel && !ambiCanReach(context->task->device, area->device)) {
        report(PEER_POINTER, area, address, kind, call);
    }

    if (call && call >> WINDOW_BITS != context->window)
        context->window = call >> WINDOW_BITS, context->windowNumber = ambiWindowOf(call);
    const Access now = {
        context->actor, context->isKernel ? (unsigned)ambiRunningRank() : 0, 15, kind & 3, call ? packCode(call) : 0,
        context->now};
    const bool anyWritten = bytes == 4 && offset % 4 == 0 ? visitWord(area, offset / 4, now, kind, call)
                                                          : visitWords(area, offset, offset + bytes, now, kind, call);
    const bool reads = !(kind & WRITE) || (kind & ~COPYING) == ATOMIC_WRITE;
    if (reads && !anyWritten && !(kind & COPYING) && !area->isAllWritten) reportUnwritten(area, address, kind, call);
    if ((kind & WRITE) && context->spinners) ambiNoteWrite(address, kind, call);
    if (kind & ATOMIC_READ) return true;
    if (++context->accesses % 256 == 0) ambiNoteProgress();
    if (context->isKernel && !context->spinners && !unsettled.address) context->quickLeft = QUICK_RUN;
    return true;
}

void ambiCheckTransfer(void *to, const void *from, size_t bytes) {
    const bool isWatched = from && ambiCheckAccess(from, bytes, READ | COPYING, 0);
    if (!ambiCheckAccess(to, bytes, WRITE, 0) || !isWatched) return;
    /* Within the device, what was never written stays so. */
    const Area *source = ambiAreaNear(from), *target = ambiAreaNear(to);
    if (source && target && source->written && target->written && !source->isAllWritten &&
        ((uintptr_t)to | (uintptr_t)from) % 4 == 0)
        memmove(target->written + ((char *)to - target->start) / 4,
                source->written + ((const char *)from - source->start) / 4, bytes / 4);
}

void ambiCheckFootprint(const ambiFootprint *footprint) {
    for (ptrdiff_t slice = 0; slice < (ptrdiff_t)footprint->slices; slice++) {
        for (ptrdiff_t row = 0; row < (ptrdiff_t)footprint->rows; row++) {
            const char *start =
                (const char *)footprint->start + slice * footprint->slicePitch + row * footprint->rowPitch;
            if (footprint->use & ambiFootprintRead) ambiCheckAccess(start, footprint->rowBytes, READ, 0);
            if (footprint->use & ambiFootprintWritten) ambiCheckAccess(start, footprint->rowBytes, WRITE, 0);
        }
    }
}
