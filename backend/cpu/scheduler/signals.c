#include "signals.h"

#include <pthread.h>
#include <signal.h>

#include <ambi/backend/scheduler.h>

#include "block.h"

enum { STACK_BYTES = 256 << 10, NEAR_STACK_BYTES = 1 << 20 };

static const int caught[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP};
static struct sigaction earlier[NSIG];
static _Thread_local void *signalStack;

static void onSignal(int number, siginfo_t *about, void *context) {
    if (!ambiCpuThread.inKernel || about->si_code <= 0) { /* not a kernel's, or sent by a process */
        const struct sigaction *own = &earlier[number];
        if (own->sa_flags & SA_SIGINFO) own->sa_sigaction(number, about, context);
        else if (own->sa_handler != SIG_DFL && own->sa_handler != SIG_IGN) own->sa_handler(number);
        else if (sigaction(number, own, NULL) == 0) raise(number);
        return;
    }
    if (number == SIGFPE) ambiAbandonBlock(ambiErrorLaunchFailure, "an integer was divided by zero");
    if (number == SIGILL || number == SIGTRAP) ambiAbandonBlock(ambiErrorLaunchFailure, "the kernel trapped");
    const bool overflowed = (uintptr_t)ambiRunningStack()->start - (uintptr_t)about->si_addr <= NEAR_STACK_BYTES;
    ambiAbandonBlock(ambiErrorIllegalAddress,
                     overflowed ? "stack overflow: a thread may use 512 KiB" : "an illegal address was used");
}

/* The handler leaves by a switch of fibers, so the signal must not stay blocked. */
static void installHandlers(void) {
    const struct sigaction action = {.sa_sigaction = onSignal, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
    for (size_t i = 0; i < sizeof caught / sizeof *caught; i++) sigaction(caught[i], &action, &earlier[caught[i]]);
}

void ambiCatchKernelSignals(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, installHandlers);
    stack_t stack;
    if (sigaltstack(NULL, &stack) == 0 && !(stack.ss_flags & SS_DISABLE)) return; /* a sanitizer has given it one */
    signalStack = malloc(STACK_BYTES);
    if (signalStack) sigaltstack(&(stack_t){.ss_sp = signalStack, .ss_size = STACK_BYTES}, NULL);
}

void ambiReleaseSignalStack(void) {
    if (signalStack) sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
    free(signalStack);
    signalStack = NULL;
}
