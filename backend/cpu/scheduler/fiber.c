#include "fiber.h"

#include <stdatomic.h>
#include <sys/mman.h>

/* Boost.Context's header is C++. Unlike swapcontext, its switch makes no system call. */
typedef struct {
    void *context;
    ambiFiber *from;
} Transfer;
void *make_fcontext(void *stackTop, size_t bytes, void (*entry)(Transfer));
Transfer jump_fcontext(void *context, ambiFiber *from);

/* Present when the program runs under AddressSanitizer, which must be told of each switch. */
__attribute__((weak)) void __sanitizer_start_switch_fiber(void **fakeStack, const void *stack, size_t bytes);
__attribute__((weak)) void __sanitizer_finish_switch_fiber(void *fakeStack, const void **stack, size_t *bytes);
__attribute__((weak)) void __asan_unpoison_memory_region(const volatile void *start, size_t bytes);

enum {
    GUARD_BYTES = 64 << 10, /* a whole page at every page size in use */
    SPARE_BYTES = 68 << 10, /* for the scheduler, the C library and a signal's frame */
    STACK_BYTES = AMBI_FIBER_KERNEL_BYTES + SPARE_BYTES,
    /* A guard costs two of the 65,530 mappings that Linux allows. Stacks past this many go without. */
    MAX_GUARDS = 24000,
    /* The tops of the stacks are staggered, so that they fall in different cache sets. */
    STAGGER_STEPS = 21,
    STAGGER_BYTES = 192,
};

static atomic_int liveStacks;

static __thread void (*firstCall)(void);

bool ambiIsSanitized(void) { return __sanitizer_start_switch_fiber != NULL; }
bool ambiFibersSwitchInline(void) { return AMBI_CPU_SWITCHES_INLINE && !ambiIsSanitized(); }

static void arrive(Transfer transfer, void *fakeStack) {
    const ambiFiber from = *transfer.from;
    from.context->stack = transfer.context;
    if (__sanitizer_finish_switch_fiber)
        __sanitizer_finish_switch_fiber(fakeStack, &from.stack->start, &from.stack->bytes);
}

static void start(Transfer transfer) {
    arrive(transfer, NULL);
    firstCall();
}

static void forgetFrames(const ambiStack *stack) {
    if (__asan_unpoison_memory_region) __asan_unpoison_memory_region(stack->start, stack->bytes);
}

static bool mapStack(ambiStack *stack) {
    char *mapping = mmap(NULL, GUARD_BYTES + STACK_BYTES, PROT_READ | PROT_WRITE,
                         MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (mapping == MAP_FAILED) return false;
    const int number = atomic_fetch_add(&liveStacks, 1);
    *stack =
        (ambiStack){mapping, mapping + GUARD_BYTES, STACK_BYTES - (size_t)(number % STAGGER_STEPS) * STAGGER_BYTES};
    if (number >= MAX_GUARDS || mprotect(mapping, GUARD_BYTES, PROT_NONE) == 0) return true;
    ambiStackRelease(stack);
    return false;
}

bool ambiFiberPrepare(ambiFiber fiber, void (*entry)(void)) {
    if (fiber.stack->mapping) forgetFrames(fiber.stack);
    else if (!mapStack(fiber.stack)) return false;
    void **top = (void **)((char *)fiber.stack->start + fiber.stack->bytes);
    if (ambiFibersSwitchInline()) {
        *--top = NULL; /* as if it had been called, from where a debugger's backtrace ends */
        *fiber.context = (ambiCpuContext){.stack = top, .resumeAt = (void *)entry};
    } else {
        firstCall = entry;
        fiber.context->stack = make_fcontext(top, fiber.stack->bytes, start);
    }
    return true;
}

void ambiFiberSwitch(ambiFiber from, ambiFiber to) {
#if AMBI_CPU_SWITCHES_INLINE
    if (ambiFibersSwitchInline()) {
        ambiCpuSwitch(from.context, to.context);
        return;
    }
#endif
    void *fakeStack = NULL;
    if (__sanitizer_start_switch_fiber) __sanitizer_start_switch_fiber(&fakeStack, to.stack->start, to.stack->bytes);
    const Transfer transfer = jump_fcontext(to.context->stack, &from);
    arrive(transfer, fakeStack);
}

void ambiStackRelease(ambiStack *stack) {
    if (!stack->mapping) return;
    forgetFrames(stack);
    munmap(stack->mapping, GUARD_BYTES + STACK_BYTES);
    atomic_fetch_sub(&liveStacks, 1);
    *stack = (ambiStack){0};
}
