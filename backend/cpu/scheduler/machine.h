/* What a signal handler needs to know of the processor. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <ucontext.h>

/* The address of the interrupted instruction, or 0 on a processor that ambi does not know. */
uintptr_t ambiInstructionOf(const ucontext_t *context);
/* A hash of the integer registers, but for the program counter and the flags. */
uint64_t ambiHashRegisters(const ucontext_t *context);
/* Steps over an integer division that has trapped, leaving the dividend as its quotient and 0 as its remainder. That is
 * right for INT_MIN / -1. False if the instruction is no division. */
bool ambiSkipDivision(ucontext_t *context);
