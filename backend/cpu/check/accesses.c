#include "accesses.h"

#include <string.h>

#include "host_memory.h"
#include "quick.h"
#include "runtime/devices.h"
#include "scheduler/block.h"
#include "waits.h"

/* A full check comes this often, and every so many of those tell that the thread is getting on. */
enum { QUICK_RUN = 1024, CHECKS_PER_PROGRESS = 256 };

WordLock ambiWordLocks[LOCKS];

/* The hooks come before their accesses, so these wait for the next hook. Another thread may be running by then. */
static __thread QUICK_TO_REACH struct {
    const void *flag;
    int reader;
    uintptr_t readCall;
    Finding store; /* made while the block holds a value from an absent lane */
    size_t storedBytes;
} pending;

COLD void report(Kind kind, const Allocation *allocation, const void *address, unsigned access, uintptr_t call) {
    ambiReport((Finding){kind, ambiThisParty(ambiDeedOf(access), call), {0}, allocation, address});
}

static unsigned partBytesOf(const ShadowWord *shadow) {
    return shadow->slots[0].actor == splitActor ? shadow->slots[0].thread : WORD_BYTES;
}

static ShadowWord *shadowOfPart(Allocation *allocation, size_t offset, unsigned partBytes) {
    return (partBytes == WORD_BYTES ? allocation->shadow : ambiSplitShadow(allocation, partBytes)) + offset / partBytes;
}

static void splitWord(Allocation *allocation, size_t word, unsigned partBytes) {
    const unsigned oldBytes = partBytesOf(&allocation->shadow[word]);
    for (size_t offset = word * WORD_BYTES; offset < (word + 1) * WORD_BYTES; offset += partBytes)
        *shadowOfPart(allocation, offset, partBytes) = *shadowOfPart(allocation, offset, oldBytes);
    const Access mark = {.actor = splitActor, .thread = partBytes, .kind = ATOMIC_WRITE};
    allocation->shadow[word] = (ShadowWord){{mark, mark, mark}};
}

/* The bytes from `first` to `end` lie in one word. Returns whether any of them had been written. */
HOT bool visitWord(Allocation *allocation, size_t first, size_t end, Visit *visit) {
    const size_t word = first / WORD_BYTES;
    const unsigned mask = ((1u << (end - first)) - 1) << first % WORD_BYTES;
    const unsigned grain = mask == ALL_BYTES ? WORD_BYTES : (first | end) % 2 ? 1 : 2;
    ShadowWord *shadow = &allocation->shadow[word];
    atomic_bool *isHeld = allocation->kind == SHARED_MEMORY ? NULL : lockWord(shadow);
    const bool wasWritten = !allocation->written || (allocation->written[word] & mask);
    if (allocation->written && (visit->kind & WRITE)) allocation->written[word] |= mask;
    if (grain < partBytesOf(shadow)) splitWord(allocation, word, grain);
    visit->bytes = partBytesOf(shadow);
    for (size_t offset = first; offset < end; offset += visit->bytes) {
        visit->address = allocation->start + offset;
        ambiVisitShadow(visit->bytes == WORD_BYTES ? shadow : shadowOfPart(allocation, offset, visit->bytes), visit);
    }
    if (visit->access.kind == WRITE && mask == ALL_BYTES) *shadow = (ShadowWord){.slots[LAST_WRITE] = visit->access};
    if (isHeld) unlockWord(isHeld);
    return wasWritten;
}

static bool visitWords(Allocation *allocation, size_t first, size_t end, Visit visit) {
    bool anyWritten = false;
    for (size_t next; first < end; first = next) {
        next = (first / WORD_BYTES + 1) * WORD_BYTES;
        anyWritten |= visitWord(allocation, first, next < end ? next : end, &visit);
    }
    return anyWritten;
}

void ambiCheckVirtualTable(const void *table, uintptr_t call) {
    const ImagePart part = ambiImagePartAt(table);
    if (part.use != VIRTUAL_TABLE || !ambiIsHostsVirtualTable(part.range)) return;
    const char *deed = "a virtual call on an object that the host made";
    ambiReport((Finding){HOST_POINTER_IN_KERNEL, ambiThisParty(deed, call), .address = table});
}

/* A kernel may use its stack, its arguments, constants and __device__ variables too. */
static __attribute__((noinline)) Allocation *findOutsideArena(const void *address, size_t bytes, unsigned kind,
                                                              uintptr_t call) {
    Context *context = &ambiContext;
    if (context->isKernel && ambiCpuIsOnStack(address)) {
        context->stack = (Range){(uintptr_t)ambiRunningStack()->start, ambiRunningStack()->bytes};
        return NULL;
    }
    if (context->isKernel && isWithin(address, context->arguments)) return NULL;
    Allocation *registered = ambiRegisteredAt(address);
    if (registered || !context->isDevice) return registered;
    const ImagePart part = ambiImagePartAt(address);
    const bool overruns = part.range.bytes > 1 && !isWithin((const char *)address + bytes - 1, part.range);
    if (part.use == DEVICE_VARIABLE && !(overruns && context->isKernel)) return part.variables;
    if (part.use == CONSTANT_DATA) {
        context->unwatched[1] = context->unwatched[0];
        context->unwatched[0] = part.range;
    } else if (context->isKernel && part.use == VIRTUAL_TABLE) {
        ambiCheckVirtualTable(address, call);
    } else if (context->isKernel) {
        const bool isHosts = part.use == IN_NO_IMAGE || part.use == HOST_VARIABLE;
        report(isHosts ? HOST_POINTER_IN_KERNEL : OUT_OF_BOUNDS, part.variables, address, kind, call);
    }
    return NULL;
}

static void acquire(const void *address, int rank, uintptr_t call) {
    if (ambiContext.isKernel) ambiAcquireFrom(address, rank, call);
    /* The write that it read may have come after its own check. */
    Allocation *allocation = ambiAllocationNear(address);
    if (!allocation) allocation = findOutsideArena(address, 1, ATOMIC_READ, call);
    const size_t offset = allocation ? (size_t)((const char *)address - allocation->start) : 0;
    if (!allocation || allocation->kind == SHARED_MEMORY || offset >= allocation->bytes) return;
    const ShadowWord *word = &allocation->shadow[offset / WORD_BYTES];
    atomic_bool *isHeld = lockWord(word);
    ambiFollowWriters(shadowOfPart(allocation, offset, partBytesOf(word)));
    unlockWord(isHeld);
}

void ambiAcquire(const void *address, uintptr_t call) { acquire(address, ambiRunningRank(), call); }

void ambiAcquireLater(const void *address, uintptr_t call) {
    pending.flag = address;
    pending.reader = ambiRunningRank();
    pending.readCall = call;
}

void ambiSettle(void) {
    if (ambiHasUnsettledWrite()) ambiSettleWrite();
    if (pending.flag) acquire(pending.flag, pending.reader, pending.readCall);
    if (pending.storedBytes && ambiHoldsAbsentValue(pending.store.address, pending.storedBytes))
        ambiReport(pending.store);
    pending.flag = NULL;
    pending.storedBytes = 0;
}

COLD void watchStore(const Allocation *allocation, const void *address, size_t bytes, uintptr_t call) {
    const Party shuffle = {"a shuffle from a lane that takes no part", ambiContext.actor, ambiContext.block.absentRank,
                           ambiContext.block.absentShuffle};
    pending.store =
        (Finding){ABSENT_LANE, shuffle, ambiThisParty("a store of what came of it", call), allocation, address};
    pending.storedBytes = bytes;
}

/* Reports an access that the running code may not make. False if it cannot be followed further. */
static bool isAllowed(Allocation *allocation, const void *address, unsigned kind, uintptr_t call) {
    const Context *context = &ambiContext;
    if (!context->isDevice) {
        if (allocation->kind == DEVICE_MEMORY) report(DEVICE_POINTER_ON_HOST, allocation, address, kind, call);
        return allocation->kind != DEVICE_MEMORY && allocation->kind != SHARED_MEMORY;
    }
    if (allocation->kind == SHARED_MEMORY && allocation->owner != context->actor) {
        allocation->owner = context->actor;
        memset(allocation->written, 0, allocation->bytes / WORD_BYTES + 1);
    }
    const bool isPrivate = allocation->kind == DEVICE_MEMORY && allocation->device != AMBI_ANY_DEVICE;
    if (isPrivate && context->isKernel && !ambiCanReach(context->task->device, allocation->device))
        report(PEER_POINTER, allocation, address, kind, call);
    return true;
}

static Access accessNow(unsigned kind, Scope scope, uintptr_t call) {
    Context *context = &ambiContext;
    if (!context->task) context->actor = ambiHostActor;
    if (call && call >> WINDOW_BITS != context->window) {
        context->window = call >> WINDOW_BITS;
        context->windowNumber = ambiWindowOf(call);
    }
    return (Access){.actor = context->actor,
                    .thread = context->isKernel ? (unsigned)ambiRunningRank() : 0,
                    .kind = kind & KIND_BITS,
                    .scope = scope,
                    .fence = context->isKernel ? context->block.widestFence : SCOPE_SYSTEM,
                    .code = call ? packCode(call) : 0,
                    .time = context->block.now};
}

static void afterAccess(const Allocation *allocation, const void *address, size_t bytes, unsigned kind,
                        uintptr_t call) {
    Context *context = &ambiContext;
    const BlockState *block = &context->block;
    if (context->isKernel && (kind & KIND_BITS) == WRITE && block->spinners) ambiNoteWrite(address, call);
    if (context->isKernel && (kind & WRITE) && block->absentShuffle && allocation->kind != SHARED_MEMORY)
        watchStore(allocation, address, bytes, call);
    if (kind & ATOMIC) return;
    if (++context->accesses % CHECKS_PER_PROGRESS == 0) ambiNoteProgress();
    if (context->isKernel && !block->spinners && !block->absentShuffle && !ambiHasUnsettledWrite())
        context->quickLeft = QUICK_RUN;
}

bool ambiCheckAtomic(const void *address, size_t bytes, unsigned kind, Scope scope, uintptr_t call) {
    Context *context = &ambiContext;
    if (context->isUnseen || bytes == 0) return false;
    Allocation *allocation = ambiAllocationNear(address);
    if (!allocation) allocation = findOutsideArena(address, bytes, kind, call);
    if (allocation) context->quickLeft = 0;
    ambiSettle();
    if (!allocation) return false;

    const size_t offset = (uintptr_t)address - (uintptr_t)allocation->start;
    if (offset > allocation->bytes || bytes > allocation->bytes - offset) {
        const bool isFreed = !allocation->bytes && allocation->kind != SHARED_MEMORY;
        const bool isHostsOwn =
            allocation->kind == REGISTERED_MEMORY && !context->isKernel; /* and so is what follows it */
        if (!isHostsOwn) report(isFreed ? USE_AFTER_FREE : OUT_OF_BOUNDS, allocation, address, kind, call);
        return false;
    }
    if (!isAllowed(allocation, address, kind, call)) return false;

    const Visit visit = {allocation, .access = accessNow(kind, scope, call), .kind = kind, .call = call};
    const bool anyWritten = visitWords(allocation, offset, offset + bytes, visit);
    const bool reads = !(kind & WRITE) || ((kind & ATOMIC) && scope != SCOPE_VOLATILE);
    if (reads && !anyWritten && !(kind & COPYING) && !allocation->isAllWritten)
        ambiReportUnwritten(allocation, address, kind, call);
    afterAccess(allocation, address, bytes, kind, call);
    return true;
}

bool ambiCheckAccess(const void *address, size_t bytes, unsigned kind, uintptr_t call) {
    return ambiCheckAtomic(address, bytes, kind, SCOPE_BLOCK, call); /* which a plain access does not use */
}

static uint8_t *writtenAt(const Allocation *allocation, const void *address) {
    return allocation->written + ((const char *)address - allocation->start) / WORD_BYTES;
}

void ambiCheckTransfer(void *to, const void *from, size_t bytes) {
    const bool isWatched = from && ambiCheckAccess(from, bytes, READ | COPYING, 0);
    if (!ambiCheckAccess(to, bytes, WRITE, 0) || !isWatched) return;
    /* Within the device, what was never written stays so. */
    const Allocation *source = ambiAllocationNear(from), *target = ambiAllocationNear(to);
    if (source && target && source->written && target->written && !source->isAllWritten &&
        ((uintptr_t)to | (uintptr_t)from) % WORD_BYTES == 0)
        memmove(writtenAt(target, to), writtenAt(source, from), bytes / WORD_BYTES);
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
