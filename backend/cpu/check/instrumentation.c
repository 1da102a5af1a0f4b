/* What code compiled with --check calls: the hooks of -fsanitize=thread and -fsanitize=alignment, and the functions
 * that ambicc puts in place of the C library's. */
#include <string.h>

#include "accesses.h"
#include "quick.h"
#include "report.h"
#include "waits.h"

#define CALLER ((uintptr_t)__builtin_return_address(0))

/* Most accesses are the host's, or a kernel's to its index variables and its stack, and are dismissed here. */
HOT bool needsNoCheck(const void *address) {
    const Context *context = &ambiContext;
    char frame;
    return !context->task || isWithin(address, context->unwatched[0]) || (uintptr_t)address - (uintptr_t)&frame < 512 ||
           isWithin(address, context->stack) || isWithin(address, context->unwatched[1]);
}

/* Each form is a function apart, so that none saves the registers that another needs. */
#define CHECKER(name, isShared, bytes, kind)                                                                           \
    static __attribute__((noinline)) void name(const void *address, size_t given, uintptr_t call, const Area *area) {  \
        if (!checkQuickly(area, isShared, address, bytes, kind, call)) ambiCheckAccess(address, given, kind, call);    \
    }
#define CHECKERS(name, bytes, deed)                                                                                    \
    CHECKER(name##Shared, true, bytes, deed)                                                                           \
    CHECKER(name##Global, false, bytes, deed)                                                                          \
    HOT void name(const void *address, size_t given, uintptr_t call, const Area *area) {                               \
        if (area->kind == AREA_SHARED) name##Shared(address, given, call, area);                                       \
        else name##Global(address, given, call, area);                                                                 \
    }
CHECKERS(readWord, 4, READ)
CHECKERS(writeWord, 4, WRITE)
CHECKERS(readBytes, given, READ)
CHECKERS(writeBytes, given, WRITE)

HOT void check(const void *address, size_t bytes, unsigned kind, uintptr_t call) {
    const Area *area = ambiAreaNear(address);
    if (area && bytes == 4) kind == READ ? readWord(address, bytes, call, area) : writeWord(address, bytes, call, area);
    else if (area) kind == READ ? readBytes(address, bytes, call, area) : writeBytes(address, bytes, call, area);
    else if (!needsNoCheck(address)) ambiCheckAccess(address, bytes, kind, call);
}

static void checkVolatile(const void *address, size_t bytes, unsigned kind, uintptr_t call) {
    if (!ambiContext.isKernel) {
        ambiCheckAccess(address, bytes, kind | VOLATILE, call);
        return;
    }
    ambiSettleRead();
    /* A thread may be waiting on it. The switch comes first, since the access itself follows this call. */
    if (!(kind & WRITE) && !ambiCpuIsOnStack(address) && ++ambiCpuThread.polls >= 61) ambiCpuYield();
    if (!ambiCheckAccess(address, bytes, kind | VOLATILE, call)) return;
    if (kind & WRITE) {
        ambiReleaseTo(address);
        return;
    }
    uint64_t value = 0;
    memcpy(&value, address, bytes < sizeof value ? bytes : sizeof value);
    ambiNotePoll(address, value, call);
    ambiContext.lastVolatileRead = address;
    ambiContext.lastVolatileReader = ambiRunningRank();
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
void __tsan_vptr_read(void **table) { check(table, sizeof *table, READ, CALLER); }

void __tsan_vptr_update(void **table, void *value) {
    (void)value;
    check(table, sizeof *table, WRITE, CALLER);
}

/* Every such object calls it. The checker starts itself. */
void __tsan_init(void) {}

void __tsan_atomic_thread_fence(int order) {
    (void)order;
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
    ambiFence(SCOPE_DEVICE);
}

void __tsan_atomic_signal_fence(int order) {
    (void)order;
    ambiFence(SCOPE_BLOCK);
}

/* ambi's own atomics ask the CPU for its strongest order, but promise a GPU's relaxed one. Returns whether a kernel
 * is using watched memory. */
static bool beforeAtomic(const void *address, size_t bytes, unsigned kind, int order, uintptr_t call) {
    if (!ambiCheckAccess(address, bytes, kind, call) || !ambiContext.isKernel) return false;
    if (order == __ATOMIC_RELEASE || order == __ATOMIC_ACQ_REL) ambiFence(SCOPE_DEVICE);
    if (kind & WRITE) ambiReleaseTo(address);
    return true;
}

static void afterAtomic(const void *address, uint64_t old, bool hasChanged, uintptr_t call) {
    ambiAcquireFrom(address, ambiRunningRank());
    if (!hasChanged) ambiNotePoll(address, old, call);
    else if (ambiContext.spinners) ambiNoteWrite(address, WRITE, call);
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
        const bool isWatched = beforeAtomic(address, bits / 8, ATOMIC_WRITE, order, CALLER);                           \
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
        const bool isWatched = beforeAtomic(address, bits / 8, ATOMIC_WRITE, order, CALLER);                           \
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

/* It is also called for a null pointer. The access would crash, so the block ends here. */
void __ubsan_handle_type_mismatch_v1(void *about, void *address) {
    (void)about;
    if (!ambiContext.isKernel || !address) return;
    ambiReport((Finding){MISALIGNED, ambiThisParty("an access", CALLER), {0}, ambiAreaNear(address), address});
    ambiAbandonQuietly(ambiErrorIllegalAddress, "a misaligned address was used");
}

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

/* What a kernel allocates is device memory. These names are those of new and delete. */
#define ALLOCATOR(name, real)                                                                                          \
    void *real(size_t bytes);                                                                                          \
    void *ambiChecked##name(size_t bytes) {                                                                            \
        return ambiContext.isKernel ? ambiCheckAllocate(bytes ? bytes : 1, ambiMemoryTypeDevice, -1) : real(bytes);    \
    }
#define RELEASER(name, real)                                                                                           \
    void real(void *start);                                                                                            \
    void ambiChecked##name(void *start) {                                                                              \
        if (!ambiContext.isKernel || !ambiCheckRelease(start)) real(start);                                            \
    }

/* NOLINTBEGIN(readability-redundant-declaration, readability-inconsistent-declaration-parameter-name) */
ALLOCATOR(Malloc, malloc)
ALLOCATOR(New, _Znwm)
ALLOCATOR(NewArray, _Znam)
RELEASER(Free, free)
RELEASER(Delete, _ZdlPv)
RELEASER(DeleteArray, _ZdaPv)
/* NOLINTEND(readability-redundant-declaration, readability-inconsistent-declaration-parameter-name) */
