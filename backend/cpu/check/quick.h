/* The usual accesses, which the hooks settle inline: plain ones of whole words that are clearly in order. Whatever is
 * in doubt goes to ambiCheckAccess, which alone reports. */
#pragma once

#include <sched.h>
#include <stdatomic.h>

#include "ordering.h"

/* Each lock guards stripes of the shadow. */
enum { LOCKS = 1024, STRIPE_BYTES = 2048, SPINS_BEFORE_YIELD = 1000, CACHE_LINE_BYTES = 64 };

typedef struct {
    _Alignas(CACHE_LINE_BYTES) atomic_bool isHeld;
} WordLock;

extern WordLock ambiWordLocks[LOCKS];

/* The lock is for blocks on other cores, so shared memory needs none. */
HOT atomic_bool *lockWord(const ShadowWord *shadow) {
    atomic_bool *isHeld = &ambiWordLocks[(uintptr_t)shadow / STRIPE_BYTES % LOCKS].isHeld;
    while (atomic_exchange_explicit(isHeld, true, memory_order_acquire))
        for (int tries = 0; atomic_load_explicit(isHeld, memory_order_relaxed); tries++)
            if (tries > SPINS_BEFORE_YIELD) sched_yield();
    return isHeld;
}

HOT void unlockWord(atomic_bool *isHeld) { atomic_store_explicit(isHeld, false, memory_order_release); }

/* `call` must lie in the context's window. */
HOT uint32_t packCode(uintptr_t call) {
    return ambiContext.windowNumber << WINDOW_BITS | (call & ((1 << WINDOW_BITS) - 1));
}

typedef enum { ORDERED, UNORDERED, IN_DOUBT } Order;

HOT bool isOfThisLaunch(uint32_t actor) { return isAmongActors(actor, ambiContext.launch); }

HOT Order quickOrder(const Access *earlier, unsigned rank, bool isShared) {
    const BlockState *block = &ambiContext.block;
    if (earlier->actor == ambiContext.actor) {
        if (earlier->time < block->barrier || earlier->thread == rank) return ORDERED;
        if (block->now == block->barrier) return block->acquiredByAny ? IN_DOUBT : UNORDERED;
        if (areInOneWave(earlier->thread, rank) && earlier->time < block->wavesMet[rank >> ambiContext.waveShift])
            return ORDERED;
    } else if (isShared || !earlier->actor) {
        return ORDERED;
    } else if (!isOfThisLaunch(earlier->actor)) {
        return ambiIsKnownToPrecede(earlier->actor) ? ORDERED : IN_DOUBT;
    }
    return block->acquiredByAny || block->anyPartMet ? IN_DOUBT : UNORDERED;
}

HOT bool holdsOnlyReads(const Access *slots) { return (slots[EARLY_ACCESS].kind | slots[LATE_ACCESS].kind) == READ; }

/* The slot that a read takes, or NULL. */
HOT Access *slotOfRead(Access *slots, unsigned rank, bool isShared) {
    if (!holdsOnlyReads(slots) || quickOrder(&slots[LAST_WRITE], rank, isShared) != ORDERED) return NULL;
    const Order order = quickOrder(&slots[EARLY_ACCESS], rank, isShared);
    return order == ORDERED ? &slots[EARLY_ACCESS] : order == UNORDERED ? &slots[LATE_ACCESS] : NULL;
}

HOT Access *slotOfWrite(Access *slots, unsigned rank, bool isShared) {
    if (slots[LAST_WRITE].actor == splitActor) return NULL;
    for (int i = 0; i < SLOTS; i++)
        if (quickOrder(&slots[i], rank, isShared) != ORDERED) return NULL;
    slots[EARLY_ACCESS] = slots[LATE_ACCESS] = (Access){0};
    return &slots[LAST_WRITE];
}

/* Once two blocks have read a word, a write races with one of them. A third need not take the shadow from their cores.
 */
HOT bool hasReadersEnough(const Access *slots, unsigned rank) {
    const uint32_t early = slots[EARLY_ACCESS].actor, late = slots[LATE_ACCESS].actor;
    return isOfThisLaunch(late) && isOfThisLaunch(early) && early != late && holdsOnlyReads(slots) &&
           !ambiContext.block.acquiredByAny && quickOrder(&slots[LAST_WRITE], rank, false) == ORDERED;
}

HOT bool visitQuickly(const Allocation *allocation, bool isShared, size_t word, unsigned rank, unsigned kind,
                      uintptr_t call) {
    enum { PREFETCH_WORDS = 32 }; /* for the threads that follow */
    Access *slots = allocation->shadow[word].slots;
    uint8_t *written = isShared || allocation->written ? allocation->written + word : NULL;
    if (kind == READ && written && !*written && !allocation->isAllWritten) return false;
    atomic_bool *isHeld = NULL;
    if (!isShared) {
        if (kind == READ && hasReadersEnough(slots, rank)) return true;
        __builtin_prefetch(allocation->shadow + word + PREFETCH_WORDS, 1);
        isHeld = lockWord(allocation->shadow + word);
    }
    Access *slot = kind == READ ? slotOfRead(slots, rank, isShared) : slotOfWrite(slots, rank, isShared);
    /* With a field left out, gcc clears the slot and reads it back, which stalls the processor. */
    if (slot) *slot = (Access){ambiContext.actor, rank, kind, 0, 0, packCode(call), ambiContext.block.now};
    if (slot && kind == WRITE && written) *written = ALL_BYTES;
    if (!isShared) unlockWord(isHeld);
    return slot;
}

/* False if the access needs the full check, which may then find the thread's own marks on its first words. */
HOT bool checkQuickly(const Allocation *allocation, bool isShared, const void *address, size_t bytes, unsigned kind,
                      uintptr_t call) {
    Context *context = &ambiContext;
    const size_t offset = (uintptr_t)address - (uintptr_t)allocation->start;
    if (context->quickLeft == 0 || call >> WINDOW_BITS != context->window) return false;
    context->quickLeft--;
    if ((bytes | offset) % WORD_BYTES || offset >= allocation->bytes || bytes > allocation->bytes - offset)
        return false;
    if (isShared && allocation->owner != context->actor) return false;
    if (!isShared && allocation->device != context->task->device && allocation->device != AMBI_ANY_DEVICE) return false;
    const unsigned rank = (unsigned)ambiRunningRank();
    for (size_t done = 0; done < bytes; done += WORD_BYTES)
        if (!visitQuickly(allocation, isShared, (offset + done) / WORD_BYTES, rank, kind, call)) return false;
    return true;
}
