/* From addresses in the code to lines of the user's source. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const char *file; /* "?" if unknown */
    int line;
} Place;

enum { TRACE_CALLS = 16 };

/* The innermost calls, as return addresses. */
typedef struct {
    uintptr_t calls[TRACE_CALLS];
} Trace;

Trace ambiTraceHere(void);
/* The innermost line that is neither ambi's nor the system's. */
Place ambiPlaceOfTrace(const Trace *trace);
Place ambiPlaceOfCall(uintptr_t returnAddress);
/* Whether the call is made by CUB's or Thrust's own algorithms, and not by a functor that they inline. */
bool ambiIsInCub(uintptr_t returnAddress);
/* That call if it has a line of the user's, or else the innermost on the stack that has. */
uintptr_t ambiUsersCall(uintptr_t returnAddress);
/* The same for calls that the compiler has made of one in the source, by way of the same inlined calls. */
uint64_t ambiSourceOfCall(uintptr_t returnAddress);

typedef struct {
    const char *name; /* mangled; NULL if there is none */
    uintptr_t start;
    size_t bytes;
} Symbol;

/* The function or variable that holds the address. */
Symbol ambiSymbolAt(uintptr_t address);
/* NULL for a symbol with no name. It is never freed. */
const char *ambiReadableName(Symbol symbol);

/* A return address in few bits: the number of its megabyte, and its offset there. */
enum { CODE_BITS = 26, WINDOW_BITS = 20 };
uint32_t ambiWindowOf(uintptr_t address);
uintptr_t ambiUnpackCode(uint32_t code);
