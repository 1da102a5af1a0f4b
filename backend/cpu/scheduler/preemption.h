/* A GPU thread may spin on memory with no call that the scheduler sees, such as on a volatile in a build without
 * ambicc. So a timer of the host thread's CPU time interrupts it, and makes it yield if it seems stuck.
 *
 * A thread must not be preempted in the inlined switch of a wait, or between two iterations of the kernel's loop over
 * threads. Those run once in a thread's run, so an instruction that two ticks of one run have met is safe. */
#pragma once

#include <signal.h>
#include <stdbool.h>
#include <ucontext.h>

/* Few programs use it, and debuggers pass it on in silence. */
#define AMBI_PREEMPTION_SIGNAL SIGVTALRM

/* For the calling thread, until it ends. The signal must have its handler. */
void ambiStartPreemptionTimer(void);
bool ambiIsPreemptionTick(const siginfo_t *about);
/* From the handler. It may switch fibers before it returns. */
void ambiPreemptIfStuck(const siginfo_t *about, const ucontext_t *context);
