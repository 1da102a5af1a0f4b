#include "fiber.h"

#include <stdatomic.h>
#include <sys/mman.h>

#include <ambi/backend/scheduler.h>

/* Boost.Context's header is C++. */
void *make_fcontext(void *stackTop, size_t bytes, void (*entry)(ambiCpuJump));

/* Present when the program runs under AddressSanitizer, which must be told of each switch. */
__attribute__((weak)) void __sanitizer_start_switch_fiber(void **fakeStack, const void *stack, size_t bytes);
__attribute__((weak)) void __sanitizer_finish_switch_fiber(void *fakeStack, const void **stack, size_t *bytes);
__attribute__((weak)) void __asan_unpoison_memory_region(const volatile void *start, size_t bytes);

enum {
    GUARD_BYTES = 64 << 10, /* a whole page at every page size in use */
    STACK_BYTES = AMBI_FIBER_KERNEL_BYTES + (68 << 10),
    /* A guard costs two of the 65,530 mappings that Linux allows. Stacks past this many go without. */
    MAX_GUARDS = 24000,
};

static atomic_int liveStacks;

static __thread void (*firstCall)(void);

bool ambiFibersAreSanitized(void) { return __sanitizer_start_switch_fiber != NULL; }

static void arrive(ambiCpuJump transfer, void *fakeStack) {
    ambiFiber *from = (ambiFiber *)transfer.keepOwnAt;
    from->context = transfer.context;
    if (__sanitizer_finish_switch_fiber) __sanitizer_finish_switch_fiber(fakeStack, &from->stack, &from->stackBytes);
}

static void start(ambiCpuJump transfer) {
    arrive(transfer, NULL);
    firstCall();
}

static void forgetFrames(const ambiFiber *fiber) {
    if (__asan_unpoison_memory_region) __asan_unpoison_memory_region(fiber->stack, fiber->stackBytes);
}

static bool mapStack(ambiFiber *fiber) {
    char *mapping = mmap(NULL, GUARD_BYTES + STACK_BYTES, PROT_READ | PROT_WRITE,
                         MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (mapping == MAP_FAILED) return false;
    const int number = atomic_fetch_add(&liveStacks, 1);
    fiber->mapping = mapping;
    fiber->stack = mapping + GUARD_BYTES;
    fiber->stackBytes = STACK_BYTES - (size_t)(number % 63) * 64; /* the tops fall in different cache sets */
    if (number >= MAX_GUARDS || mprotect(mapping, GUARD_BYTES, PROT_NONE) == 0) return true;
    ambiFiberRelease(fiber);
    return false;
}

bool ambiFiberPrepare(ambiFiber *fiber, void (*entry)(void)) {
    if (fiber->mapping) forgetFrames(fiber);
    else if (!mapStack(fiber)) return false;
    firstCall = entry;
    fiber->context = make_fcontext((char *)fiber->stack + fiber->stackBytes, fiber->stackBytes, start);
    return true;
}

void ambiFiberSwitch(ambiFiber *from, ambiFiber *to) {
    void *fakeStack = NULL;
    if (__sanitizer_start_switch_fiber) __sanitizer_start_switch_fiber(&fakeStack, to->stack, to->stackBytes);
    const ambiCpuJump transfer = ambiCpuJumpContext(to->context, &from->context);
    arrive(transfer, fakeStack);
}

void ambiFiberRelease(ambiFiber *fiber) {
    if (!fiber->mapping) return;
    forgetFrames(fiber);
    munmap(fiber->mapping, GUARD_BYTES + STACK_BYTES);
    atomic_fetch_sub(&liveStacks, 1);
    *fiber = (ambiFiber){0};
}
