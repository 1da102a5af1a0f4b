#include "signals.h"

#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>

#include "block.h"
#include "machine.h"
#include "preemption.h"

enum { STACK_BYTES = 256 << 10, NEAR_STACK_BYTES = 1 << 20, CAUSE_BYTES = 256 };

static const int crashes[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP};
static struct sigaction earlier[NSIG];
static sigset_t caught;
static pthread_key_t stackKey;

static void passOn(int number, siginfo_t *about, void *context) {
    const struct sigaction *own = &earlier[number];
    if (own->sa_flags & SA_SIGINFO) own->sa_sigaction(number, about, context);
    else if (own->sa_handler != SIG_DFL && own->sa_handler != SIG_IGN) own->sa_handler(number);
    else if (sigaction(number, own, NULL) == 0) raise(number);
}

/* The instruction is given as addr2line takes it. */
static _Noreturn void crash(ambiError_t status, const char *what, uintptr_t instruction) {
    char cause[CAUSE_BYTES];
    Dl_info module;
    if (dladdr((void *)instruction, &module)) /* NOLINT(performance-no-int-to-ptr) */
        snprintf(cause, sizeof cause, "%s, at %s+%#zx", what, module.dli_fname,
                 instruction - (uintptr_t)module.dli_fbase);
    else snprintf(cause, sizeof cause, "%s", what);
    ambiAbandonBlockFor(status, (ambiMistake){ambiMistakeCrash, cause, -1, instruction});
}

static void onCrash(int number, siginfo_t *about, void *context) {
    if (!ambiCpuThread.inKernel || about->si_code <= 0) { /* not a kernel's, or sent by a process */
        passOn(number, about, context);
        return;
    }
    const uintptr_t instruction = ambiInstructionOf(context);
    if (number == SIGFPE && ambiSkipDivision(context)) {
        const ambiMistake division = {ambiMistakeDivision, "an integer division by zero, or one that overflows", -1,
                                      instruction};
        AMBI_TELL(ambiBlockChecker, mistakeMade(division));
        return;
    }
    if (number != SIGSEGV && number != SIGBUS) crash(ambiErrorLaunchFailure, "the kernel trapped", instruction);
    if ((uintptr_t)ambiRunningStack()->start - (uintptr_t)about->si_addr <= NEAR_STACK_BYTES)
        crash(ambiErrorIllegalAddress, "stack overflow: a thread may use 512 KiB", instruction);
    if (about->si_code == SI_KERNEL) /* the processor does not say which */
        crash(ambiErrorIllegalAddress, "an illegal address was used", instruction);
    char what[CAUSE_BYTES / 2];
    snprintf(what, sizeof what, "an illegal address was used, %#zx", (uintptr_t)about->si_addr);
    crash(ambiErrorIllegalAddress, what, instruction);
}

static void onTick(int number, siginfo_t *about, void *context) {
    if (ambiIsPreemptionTick(about)) ambiPreemptIfStuck(about, context);
    else passOn(number, about, context);
}

static void releaseStack(void *stack) {
    sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
    free(stack);
}

static void catchSignal(int number, void (*handler)(int, siginfo_t *, void *), int flags) {
    const struct sigaction action = {.sa_sigaction = handler, .sa_flags = SA_SIGINFO | flags};
    sigaction(number, &action, &earlier[number]);
    sigaddset(&caught, number);
}

static void installHandlers(void) {
    sigemptyset(&caught);
    /* A crash leaves its handler by a switch of fibers, so its signal must not be blocked there. */
    for (size_t i = 0; i < sizeof crashes / sizeof *crashes; i++)
        catchSignal(crashes[i], onCrash, SA_ONSTACK | SA_NODEFER);
    catchSignal(AMBI_PREEMPTION_SIGNAL, onTick, SA_RESTART); /* on the fiber's stack, which it parks */
    pthread_key_create(&stackKey, releaseStack);
}

/* So that a stack overflow can be reported. */
static void giveSignalStack(void) {
    stack_t stack;
    if (sigaltstack(NULL, &stack) == 0 && !(stack.ss_flags & SS_DISABLE)) return; /* a sanitizer has given it one */
    stack = (stack_t){.ss_sp = malloc(STACK_BYTES), .ss_size = STACK_BYTES};
    if (stack.ss_sp) sigaltstack(&stack, NULL);
    pthread_setspecific(stackKey, stack.ss_sp);
}

void ambiCatchKernelSignals(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    static _Thread_local bool isCatching;
    if (isCatching) return;
    isCatching = true;
    pthread_once(&once, installHandlers);
    giveSignalStack();
    pthread_sigmask(SIG_UNBLOCK, &caught, NULL);
    ambiStartPreemptionTimer();
}
