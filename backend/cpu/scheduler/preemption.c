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
    KNOWN_SPINS = 4,
    /* A spin that counts looks like work. A thread that runs for this many ticks yields in any case. */
    LONG_RUN_TICKS = 20,
};

typedef struct {
    uintptr_t instruction;
    uint64_t registers; /* hashed */
} Sample;

typedef struct {
    timer_t cpuTimer, quickTimer;
    uint64_t run;                   /* at the last tick */
    unsigned ticks;                 /* in that run */
    Sample samples[LONG_RUN_TICKS]; /* of its latest ticks */
    uintptr_t spins[KNOWN_SPINS];   /* instructions at which threads have been found to spin */
    unsigned spinCount;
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
        .sigev_notify = SIGEV_THREAD_ID, .sigev_signo = AMBI_PREEMPTION_SIGNAL, .sigev_value.sival_ptr = &own.cpuTimer};
    event._sigev_un._tid = gettid();
    if (timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &own.cpuTimer) != 0) return;
    event.sigev_value.sival_ptr = &own.quickTimer;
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
    return about->si_code == SI_TIMER &&
           (about->si_value.sival_ptr == &own.cpuTimer || about->si_value.sival_ptr == &own.quickTimer);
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

typedef enum { WORKING, LOOPING, SPINNING } Verdict;

static bool isKnownSpin(uintptr_t instruction) {
    for (int i = 0; i < KNOWN_SPINS; i++)
        if (own.spins[i] == instruction) return true;
    return false;
}

/* A thread that comes back to an instruction with the same registers is getting nowhere. */
static Verdict judge(Sample now) {
    Verdict verdict = WORKING;
    for (unsigned i = 0; i < own.ticks && i < LONG_RUN_TICKS; i++) {
        if (own.samples[i].instruction != now.instruction) continue;
        if (own.samples[i].registers != now.registers) {
            verdict = LOOPING;
            continue;
        }
        own.spins[own.spinCount++ % KNOWN_SPINS] = now.instruction;
        return SPINNING;
    }
    return verdict;
}

static Verdict takeSample(uint64_t run, Sample now) {
    if (run != own.run) own.ticks = 0;
    own.run = run;
    const Verdict verdict = judge(now);
    own.samples[own.ticks++ % LONG_RUN_TICKS] = now;
    return verdict;
}

/* The other fibers run within this handler, and need ticks too. */
static void yieldInHandler(void) {
    sigset_t tick;
    sigemptyset(&tick);
    sigaddset(&tick, AMBI_PREEMPTION_SIGNAL);
    pthread_sigmask(SIG_UNBLOCK, &tick, NULL);
    ambiYieldToOtherBlocks();
}

void ambiPreemptIfStuck(const siginfo_t *about, const ucontext_t *context) {
    const uint64_t run = ambiRunOfThread();
    const Sample now = {ambiInstructionOf(context), ambiHashRegisters(context)};
    if (!run || ambiRunningGrid()->kernel.backend.checked) return; /* whose hooks yield */
    if (!isInKernelsModule(now.instruction)) return;
    const int savedErrno = errno;
    /* A quick tick may follow another with no instruction between, so it proves nothing. */
    const bool isQuick = about->si_value.sival_ptr == &own.quickTimer;
    const Verdict verdict = isKnownSpin(now.instruction) ? SPINNING : isQuick ? WORKING : takeSample(run, now);
    if (verdict == SPINNING)
        timer_settime(own.quickTimer, 0, &(struct itimerspec){.it_value.tv_nsec = QUICK_TICK_NANOSECONDS}, NULL);
    if (verdict == SPINNING || (verdict == LOOPING && own.ticks > LONG_RUN_TICKS && !moduleHoldsAllocator()))
        yieldInHandler();
    errno = savedErrno;
}
