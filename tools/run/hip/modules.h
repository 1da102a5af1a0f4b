/* The program's code: what its constructors register, and what it loads with hipModuleLoad. A module is loaded on a
 * device when that first needs it, so each device has its own variables. */
#pragma once

#include "calls.h"
#include "machine/wave.h"

typedef struct {
    const Kernel *kernel;
    Program *program;
} Code;

/* `handle` is a kernel's address in the host's code, or a hipFunction_t. Both are for the current device. */
ambiError_t findCode(const void *handle, Code *code);
ambiError_t findVariable(const void *symbol, char **address, size_t *bytes);

/* After a reset, in which the CPU back end forgets the memory that it was told of. */
void registerVariablesAgain(void);
