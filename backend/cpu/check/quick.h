/* The usual accesses, which the hooks settle inline: plain ones of whole words that are clearly in order. Whatever is
 * in doubt goes to ambiCheckAccess, which alone reports. */
#pragma once

#include <sched.h>
#include <stdatomic.h>

#include "ordering.h"

#define HOT static inline __attribute__((always_inline))

enum { LOCKS = 1024, BYTES_OF_LOCK = 2048 };

typedef struct {
    _Alignas(64) atomic_bool isHeld;
} WordLock;

extern WordLock ambiWordLocks[LOCKS];

/* The lock is for blocks on other cores, so shared memory needs none. */
HOT atomic_bool *lockCell(const Cell *cell) {
    atomic_bool *isHeld = &ambiWordLocks[(uintptr_t)cell / BYTES_OF_LOCK % LOCKS].isHeld;
    while (atomic_exchange_explicit(isHeld, true, memory_order_acquire))
        for (int tries = 0; atomic_load_explicit(isHeld, memory_order_relaxed); tries++)
            if (tries > 1000) sched_yield();
    return isHeld;
}

/* `call` must lie in the context's window. */
HOT uint32_t packCode(uintptr_t call) {
    return ambiContext.windowNumber << WINDOW_BITS | (call & ((1 << WINDOW_BITS) - 1));
}

typedef enum { ORDERED, UNORDERED, IN_DOUBT } Order;

HOT bool isOfThisLaunch(uint32_t actor) { return actor - ambiContext.launch.first < ambiContext.launch.count; }

HOT Order quickOrder(const Access *earlier, unsigned rank, bool isShared) {
    const Context *context = &ambiContext;
    if (earlier->actor == context->actor) {
        if (earlier->time < context->barrier || earlier->thread == rank) return ORDERED;
        if (context->now == context->barrier) return context->acquiredByAny ? IN_DOUBT : UNORDERED;
        const unsigned wave = rank >> context->waveShift;
        if ((unsigned)earlier->thread >> context->waveShift == wave && earlier->time < context->waves[wave].met)
            return ORDERED;
    } else if (isShared || !earlier->actor) {
        return ORDERED;
    } else if (!isOfThisLaunch(earlier->actor)) {
        return ambiIsKnownToPrecede(earlier->actor) ? ORDERED : IN_DOUBT;
    }
    return context->acquiredByAny || context->anyPartMet ? IN_DOUBT : UNORDERED;
}

/* The slot that a read takes, or NULL. */
HOT Access *slotOfRead(Access *slots, unsigned rank, bool isShared) {
    if ((slots[1].kind | slots[2].kind) != READ || quickOrder(&slots[0], rank, isShared) != ORDERED) return NULL;
    const Order order = quickOrder(&slots[1], rank, isShared);
    return order == ORDERED ? &slots[1] : order == UNORDERED ? &slots[2] : NULL;
}

HOT Access *slotOfWrite(Access *slots, unsigned rank, bool isShared) {
    for (int i = 0; i < 3; i++)
        if (quickOrder(&slots[i], rank, isShared) != ORDERED) return NULL;
    slots[1] = slots[2] = (Access){0};
    return &slots[0];
}

/* Once two blocks have read a word, a write races with one of them. A third need not take the cell from their cores. */
HOT bool hasReadersEnough(const Access *slots, unsigned rank) {
    return isOfThisLaunch(slots[2].actor) && isOfThisLaunch(slots[1].actor) && slots[1].actor != slots[2].actor &&
           (slots[1].kind | slots[2].kind) == READ && (slots[1].bytes & slots[2].bytes) == 15 &&
           !ambiContext.acquiredByAny && quickOrder(&slots[0], rank, false) == ORDERED;
}

HOT bool visitQuickly(const Area *area, bool isShared, size_t word, unsigned rank, unsigned kind, uintptr_t call) {
    Access *slots = area->cells[word].slots;
    uint8_t *written = isShared || area->written ? area->written + word : NULL;
    if (kind == READ && written && !*written && !area->isAllWritten) return false;
    atomic_bool *isHeld = NULL;
    if (!isShared) {
        if (kind == READ && hasReadersEnough(slots, rank)) return true;
        __builtin_prefetch(area->cells + word + 32, 1); /* for the threads that follow */
        isHeld = lockCell(area->cells + word);
    }
    Access *slot = kind == READ ? slotOfRead(slots, rank, isShared) : slotOfWrite(slots, rank, isShared);
    if (slot) *slot = (Access){ambiContext.actor, rank, 15, kind, packCode(call), ambiContext.now};
    if (slot && kind == WRITE && written) *written = 15;
    if (!isShared) atomic_store_explicit(isHeld, false, memory_order_release);
    return slot;
}

/* False if the access needs the full check. That may follow a part of this one, and then finds the thread's own marks.
 */
HOT bool checkQuickly(const Area *area, bool isShared, const void *address, size_t bytes, unsigned kind,
                      uintptr_t call) {
    Context *context = &ambiContext;
    const size_t offset = (uintptr_t)address - (uintptr_t)area->start;
    if (--context->quickLeft < 0 || call >> WINDOW_BITS != context->window || (bytes | offset) % 4 ||
        offset >= area->bytes || bytes > area->bytes - offset)
        return false;
    if (isShared ? area->owner != context->actor : area->device != context->task->device && area->device >= 0)
        return false;
    const unsigned rank = (unsigned)ambiRunningRank();
    for (size_t done = 0; done < bytes; done += 4)
        if (!visitQuickly(area, isShared, (offset + done) / 4, rank, kind, call)) return false;
    return true;
}
