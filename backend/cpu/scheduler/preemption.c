#include "preemption.h"

#include <errno.h>
#include <link.h>
#include <pthread.h>
#include <sys/auxv.h>
#include <time.h>
#include <unistd.h>

#include "block.h"
#include "machine.h"

enum {
    TICK_NANOSECONDS = 5 * 1000 * 1000,
    /* Once a thread is found in a spin, the block's others are likely to come to it, and are let off sooner. */
    QUICK_TICK_NANOSECONDS = 50 * 1000,
    SPIN_LOOP_BYTES = 32,
    /* A spin that counts looks like work. A thread that runs for this many ticks yields in any case. */
    LONG_RUN_TICKS = 20,
};

typedef struct {
    timer_t cpuTimer, quickTimer;
    uint64_t registers; /* their hash, at the last tick */
    uintptr_t spin;     /* an instruction of the last spin that was found */
} Preempter;

static pthread_key_t timersKey;
static _Thread_local Preempter own;

static void deleteTimers(void *preempter) {
    timer_delete(((Preempter *)preempter)->cpuTimer);
    timer_delete(((Preempter *)preempter)->quickTimer);
}

static void createKey(void) { pthread_key_create(&timersKey, deleteTimers); }

void ambiStartPreemptionTimer(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    struct sigevent event = {
        .sigev_notify = SIGEV_THREAD_ID, .sigev_signo = AMBI_PREEMPTION_SIGNAL, .sigev_value.sival_ptr = &timersKey};
    event._sigev_un._tid = gettid();
    if (timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &own.cpuTimer) != 0) return;
    if (timer_create(CLOCK_MONOTONIC, &event, &own.quickTimer) != 0) {
        timer_delete(own.cpuTimer);
        return;
    }
    pthread_once(&once, createKey);
    pthread_setspecific(timersKey, &own);
    const struct timespec tick = {.tv_nsec = TICK_NANOSECONDS};
    timer_settime(own.cpuTimer, 0, &(struct itimerspec){.it_interval = tick, .it_value = tick}, NULL);
}

bool ambiIsPreemptionTick(const siginfo_t *about) {
    return about->si_code == SI_TIMER && about->si_value.sival_ptr == &timersKey;
}

static int holdsBoth(struct dl_phdr_info *module, size_t size, void *addresses) {
    (void)size;
    const uintptr_t *both = addresses;
    for (const ElfW(Phdr) *part = module->dlpi_phdr; part < module->dlpi_phdr + module->dlpi_phnum; part++) {
        const uintptr_t start = module->dlpi_addr + part->p_vaddr;
        if (part->p_type == PT_LOAD && both[0] - start < part->p_memsz && both[1] - start < part->p_memsz) return 1;
    }
    return 0;
}

/* Not in the C library, which may hold a lock that the next fiber needs. */
static bool isInKernelsModule(uintptr_t instruction) {
    uintptr_t both[] = {instruction, (uintptr_t)ambiRunningGrid()->kernel.backend.runThreads};
    return dl_iterate_phdr(holdsBoth, both);
}

static bool moduleHoldsAllocator(void) { return getauxval(AT_BASE) == 0 /* linked statically */ || ambiIsSanitized(); }

void ambiPreemptIfStuck(const ucontext_t *context) {
    const unsigned ticks = ambiCpuForbidPreemption();
    if (ticks == 0) return;
    const int savedErrno = errno;
    const uintptr_t instruction = ambiInstructionOf(context);
    const uint64_t registers = ambiHashRegisters(context);
    const bool repeats = ticks > 1 && registers == own.registers;
    const bool isInKnownSpin = instruction + SPIN_LOOP_BYTES - own.spin <= 2 * SPIN_LOOP_BYTES && ambiCpuThread.lane;
    const bool hasRunLong = ticks >= LONG_RUN_TICKS && !moduleHoldsAllocator();
    own.registers = registers;
    if ((repeats || isInKnownSpin || hasRunLong) && isInKernelsModule(instruction)) {
        if (repeats) own.spin = instruction;
        if (repeats || isInKnownSpin)
            timer_settime(own.quickTimer, 0, &(struct itimerspec){.it_value.tv_nsec = QUICK_TICK_NANOSECONDS}, NULL);
        ambiYieldToOtherBlocks();
        ambiCpuAllowPreemption();
    } else {
        ambiCpuThread.ticks = ticks + (ticks < LONG_RUN_TICKS);
    }
    errno = savedErrno;
}
