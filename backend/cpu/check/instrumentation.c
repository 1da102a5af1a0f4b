/* What code compiled with --check calls: the hooks of -fsanitize=thread, those of ambi's headers, and the functions
 * that ambicc puts in place of the C library's. */
#include <string.h>

#include "accesses.h"
#include "host_memory.h"
#include "quick.h"
#include "waits.h"

#define CALLER ((uintptr_t)__builtin_return_address(0))

/* Most accesses are the host's, or a kernel's to its index variables and its stack, and are dismissed here. */
HOT bool needsNoCheck(const void *address) {
    enum { CALLERS_FRAME_BYTES = 512 };
    const Context *context = &ambiContext;
    char frame;
    if (!context->isDevice) return !isWithin(address, ambiRegisteredSpan);
    return isWithin(address, context->unwatched[0]) || (uintptr_t)address - (uintptr_t)&frame < CALLERS_FRAME_BYTES ||
           isWithin(address, context->stack) || isWithin(address, context->unwatched[1]);
}

/* Each form is a function apart, so that none saves the registers that another needs. */
#define CHECKER(name, isShared, bytes, kind)                                                                           \
    static __attribute__((noinline)) void name(const void *address, size_t given, uintptr_t call,                      \
                                               const Allocation *allocation) {                                         \
        if (!checkQuickly(allocation, isShared, address, bytes, kind, call))                                           \
            ambiCheckAccess(address, given, kind, call);                                                               \
    }
#define CHECKERS(name, bytes, deed)                                                                                    \
    CHECKER(name##Shared, true, bytes, deed)                                                                           \
    CHECKER(name##Global, false, bytes, deed)                                                                          \
    HOT void name(const void *address, size_t given, uintptr_t call, const Allocation *allocation) {                   \
        if (allocation->kind == SHARED_MEMORY) name##Shared(address, given, call, allocation);                         \
        else name##Global(address, given, call, allocation);                                                           \
    }
CHECKERS(readWord, WORD_BYTES, READ)
CHECKERS(writeWord, WORD_BYTES, WRITE)
CHECKERS(readBytes, given, READ)
CHECKERS(writeBytes, given, WRITE)

HOT void check(const void *address, size_t bytes, unsigned kind, uintptr_t call) {
    /* Each use of a __shared__ array first reads a thread-local reference to it. */
    if (bytes == sizeof address && kind == READ && ambiContext.isDevice && isWithin(address, ambiContext.unwatched[0]))
        return;
    const Allocation *allocation = ambiAllocationNear(address);
    if (allocation && bytes == WORD_BYTES)
        kind == READ ? readWord(address, bytes, call, allocation) : writeWord(address, bytes, call, allocation);
    else if (allocation)
        kind == READ ? readBytes(address, bytes, call, allocation) : writeBytes(address, bytes, call, allocation);
    else if (!needsNoCheck(address)) ambiCheckAccess(address, bytes, kind, call);
}

/* The thread may be waiting for another. The switch comes before the check, since the access follows that. */
static void poll(const void *address) {
    if (!ambiContext.isKernel || ambiCpuIsOnStack(address) || ++ambiCpuThread.polls < AMBI_CPU_POLLS_PER_YIELD) return;
    ambiSettle();
    ambiCpuYield();
}

static void checkVolatile(const void *address, size_t bytes, unsigned kind, uintptr_t call) {
    Context *context = &ambiContext;
    const Allocation *allocation = ambiAllocationNear(address);
    const bool isShared = allocation && allocation->kind == SHARED_MEMORY;
    if (!allocation && needsNoCheck(address)) return;
    /* A wave's lanes keep in step at shared ones, which a switch here would undo. */
    if (!(kind & WRITE) && (!isShared || (context->isKernel && ambiIsSpinning()))) poll(address);
    if (!ambiCheckAtomic(address, bytes, kind, SCOPE_VOLATILE, call)) return;
    if (!(kind & WRITE)) ambiAcquireLater(address, call);
    if (!context->isKernel) return;
    if (kind & WRITE) {
        if (context->block.spinners) ambiNoteWrite(address, call);
        ambiReleaseTo(address, call);
        context->block.hasWrittenVolatile |= !isShared;
    } else {
        uint64_t value = 0;
        memcpy(&value, address, bytes < sizeof value ? bytes : sizeof value);
        ambiNotePoll(address, value, call);
    }
}

#define HOOKS(form, size)                                                                                              \
    void __tsan_##form##read##size(void *address) { check(address, size, READ, CALLER); }                              \
    void __tsan_##form##write##size(void *address) { check(address, size, WRITE, CALLER); }                            \
    void __tsan_##form##volatile_read##size(void *address) { checkVolatile(address, size, ATOMIC_READ, CALLER); }      \
    void __tsan_##form##volatile_write##size(void *address) { checkVolatile(address, size, ATOMIC_WRITE, CALLER); }
#define SIZES(form) HOOKS(form, 1) HOOKS(form, 2) HOOKS(form, 4) HOOKS(form, 8) HOOKS(form, 16)
SIZES()
SIZES(unaligned_)

void __tsan_read_range(void *address, size_t bytes) { check(address, bytes, READ, CALLER); }
void __tsan_write_range(void *address, size_t bytes) { check(address, bytes, WRITE, CALLER); }

void __tsan_vptr_read(void **table) {
    check(table, sizeof *table, READ, CALLER);
    if (ambiContext.isKernel) ambiCheckVirtualTable(*table, CALLER);
}

void __tsan_vptr_update(void **table, void *value) {
    check(table, sizeof *table, WRITE, CALLER);
    ambiNoteVirtualTable(value, ambiCpuThread.inKernel);
}

/* Every such object calls it. The checker starts itself. */
void __tsan_init(void) {}

void ambiCheckedFence(int scope) {
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
    ambiFence((Scope)scope);
}

void __tsan_atomic_thread_fence(int order) {
    (void)order;
    ambiCheckedFence(SCOPE_SYSTEM);
}

void __tsan_atomic_signal_fence(int order) {
    (void)order;
    ambiFence(SCOPE_BLOCK);
}

static __thread QUICK_TO_REACH struct {
    bool isAnnounced;
    Scope scope;
} nextAtomic;

void ambiCheckedScope(int scope) {
    nextAtomic.isAnnounced = true;
    nextAtomic.scope = (Scope)scope;
}

/* ambi's own atomics announce their scope. They ask the CPU for its strongest order, but promise a GPU's relaxed one.
 * Returns whether the memory is watched. */
static bool beforeAtomic(const void *address, size_t bytes, unsigned kind, int order, uintptr_t call) {
    const bool isAmbis = nextAtomic.isAnnounced;
    const Scope scope = isAmbis ? nextAtomic.scope : SCOPE_SYSTEM;
    nextAtomic.isAnnounced = false;
    if (!ambiAllocationNear(address) && needsNoCheck(address)) return false;
    if (!isAmbis) poll(address);
    if (order == __ATOMIC_RELEASE || order == __ATOMIC_ACQ_REL) ambiFence(scope);
    if (!ambiCheckAtomic(address, bytes, kind, scope, call)) return false;
    if (ambiContext.isKernel && (kind & WRITE)) ambiReleaseTo(address, call);
    return true;
}

static void afterAtomic(const void *address, uint64_t old, bool hasChanged, uintptr_t call) {
    ambiAcquire(address, call);
    if (!ambiContext.isKernel) return;
    if (!hasChanged) ambiNotePoll(address, old, call);
    else if (ambiContext.block.spinners) ambiNoteWrite(address, call);
}

#define MODIFY(bits, name, builtin, changes)                                                                           \
    uint##bits##_t __tsan_atomic##bits##_##name(uint##bits##_t *address, uint##bits##_t value, int order) {            \
        const bool isWatched = beforeAtomic(address, bits / 8, ATOMIC_WRITE | (changes), order, CALLER);               \
        const uint##bits##_t old = builtin(address, value, __ATOMIC_SEQ_CST);                                          \
        if (isWatched) afterAtomic(address, old, __atomic_load_n(address, __ATOMIC_RELAXED) != old, CALLER);           \
        return old;                                                                                                    \
    }

/* A strong exchange that succeeds may have taken a lock. The others of its wave then run, to show if they spin. */
#define COMPARE(bits, name, mayLock)                                                                                   \
    int __tsan_atomic##bits##_compare_exchange_##name(uint##bits##_t *address, uint##bits##_t *expected,               \
                                                      uint##bits##_t value, int order, int onFailure) {                \
        (void)onFailure;                                                                                               \
        const bool isWatched = beforeAtomic(address, bits / 8, ATOMIC_WRITE | COMPARING, order, CALLER);               \
        const bool succeeded =                                                                                         \
            __atomic_compare_exchange_n(address, expected, value, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);          \
        if (isWatched) afterAtomic(address, *expected, succeeded &&value != *expected, CALLER);                        \
        if (isWatched && succeeded && value != *expected && (mayLock)) ambiCpuYield();                                 \
        return succeeded;                                                                                              \
    }

#define ATOMICS(bits)                                                                                                  \
    MODIFY(bits, exchange, __atomic_exchange_n, COPYING)                                                               \
    MODIFY(bits, fetch_add, __atomic_fetch_add, 0)                                                                     \
    MODIFY(bits, fetch_sub, __atomic_fetch_sub, 0)                                                                     \
    MODIFY(bits, fetch_and, __atomic_fetch_and, 0)                                                                     \
    MODIFY(bits, fetch_or, __atomic_fetch_or, 0)                                                                       \
    MODIFY(bits, fetch_xor, __atomic_fetch_xor, 0)                                                                     \
    COMPARE(bits, strong, *expected == 0)                                                                              \
    COMPARE(bits, weak, false)                                                                                         \
    uint##bits##_t __tsan_atomic##bits##_compare_exchange_val(uint##bits##_t *address, uint##bits##_t expected,        \
                                                              uint##bits##_t value, int order, int onFailure) {        \
        (void)onFailure;                                                                                               \
        const bool isWatched = beforeAtomic(address, bits / 8, ATOMIC_WRITE | COMPARING, order, CALLER);               \
        const bool succeeded =                                                                                         \
            __atomic_compare_exchange_n(address, &expected, value, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);         \
        if (isWatched) afterAtomic(address, expected, succeeded &&value != expected, CALLER);                          \
        if (isWatched && succeeded && value && !expected) ambiCpuYield();                                              \
        return expected;                                                                                               \
    }                                                                                                                  \
    uint##bits##_t __tsan_atomic##bits##_load(const uint##bits##_t *address, int order) {                              \
        const bool isWatched = beforeAtomic(address, bits / 8, ATOMIC_READ, order, CALLER);                            \
        const uint##bits##_t value = __atomic_load_n(address, __ATOMIC_SEQ_CST);                                       \
        if (isWatched) afterAtomic(address, value, false, CALLER);                                                     \
        return value;                                                                                                  \
    }                                                                                                                  \
    void __tsan_atomic##bits##_store(uint##bits##_t *address, uint##bits##_t value, int order) {                       \
        const bool isWatched = beforeAtomic(address, bits / 8, ATOMIC_WRITE | COPYING, order, CALLER);                 \
        __atomic_store_n(address, value, __ATOMIC_SEQ_CST);                                                            \
        if (isWatched) afterAtomic(address, value, true, CALLER);                                                      \
    }
ATOMICS(8)
ATOMICS(16)
ATOMICS(32)
ATOMICS(64)

void *ambiCheckedMemmove(void *to, const void *from, size_t bytes) {
    check(from, bytes, READ, CALLER);
    check(to, bytes, WRITE, CALLER);
    return memmove(to, from, bytes);
}
void *ambiCheckedMemcpy(void *to, const void *from, size_t bytes) __attribute__((alias("ambiCheckedMemmove")));
void *__tsan_memcpy(void *to, const void *from, size_t bytes) __attribute__((alias("ambiCheckedMemmove")));
void *__tsan_memmove(void *to, const void *from, size_t bytes) __attribute__((alias("ambiCheckedMemmove")));

void *ambiCheckedMemset(void *to, int value, size_t bytes) {
    check(to, bytes, WRITE, CALLER);
    return memset(to, value, bytes);
}
void *__tsan_memset(void *to, int value, size_t bytes) __attribute__((alias("ambiCheckedMemset")));

static void *allocateInKernel(size_t bytes) {
    const Allocation *allocation = ambiCreateAllocation(bytes ? bytes : 1, DEVICE_MEMORY, AMBI_ANY_DEVICE);
    return allocation ? allocation->start : NULL;
}

static bool releaseInKernel(void *start) {
    Allocation *allocation = ambiContext.isKernel ? ambiAllocationNear(start) : NULL;
    if (!allocation) return false;
    ambiSettle();
    ambiReleaseAllocation(allocation);
    return true;
}

/* What a kernel allocates is device memory. These names are those of new and delete. */
#define ALLOCATOR(name, real)                                                                                          \
    void *real(size_t bytes);                                                                                          \
    void *ambiChecked##name(size_t bytes) { return ambiContext.isKernel ? allocateInKernel(bytes) : real(bytes); }
#define RELEASER(name, real)                                                                                           \
    void real(void *start);                                                                                            \
    void ambiChecked##name(void *start) {                                                                              \
        if (!releaseInKernel(start)) real(start);                                                                      \
    }

/* NOLINTBEGIN(readability-redundant-declaration, readability-inconsistent-declaration-parameter-name) */
ALLOCATOR(Malloc, malloc)
ALLOCATOR(New, _Znwm)
ALLOCATOR(NewArray, _Znam)
RELEASER(Free, free)
RELEASER(Delete, _ZdlPv)
RELEASER(DeleteArray, _ZdaPv)
/* NOLINTEND(readability-redundant-declaration, readability-inconsistent-declaration-parameter-name) */
