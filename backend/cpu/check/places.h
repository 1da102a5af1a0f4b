/* From addresses in the code to lines of the user's source. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    const char *file; /* "?" if unknown */
    int line;
} Place;

/* The innermost calls, as return addresses. */
typedef struct {
    uintptr_t calls[10];
} Trace;

Trace ambiTraceHere(void);
/* The innermost line that is neither ambi's nor the system's. */
Place ambiPlaceOfTrace(const Trace *trace);
Place ambiPlaceOfCall(uintptr_t returnAddress);
/* That call if it has a line of the user's, or else the innermost on the stack that has. */
uintptr_t ambiUsersCall(uintptr_t returnAddress);
/* The function or variable that holds the address, or NULL. `start` may be NULL. */
const char *ambiSymbolAt(uintptr_t address, uintptr_t *start);

/* A return address in few bits: the number of its megabyte, and its offset there. */
enum { CODE_BITS = 26, WINDOW_BITS = 20 };
uint32_t ambiWindowOf(uintptr_t address);
uintptr_t ambiUnpackCode(uint32_t code);
