#include "places.h"

#include <backtrace.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

char *__cxa_demangle(const char *name, char *buffer, size_t *length, int *status);

enum { WINDOWS = 1 << (CODE_BITS - WINDOW_BITS) };

static struct backtrace_state *state;
static _Atomic uintptr_t windows[WINDOWS]; /* the last stays 0, for code that finds no room */

/* A place that cannot be found is reported as unknown. */
static void ignoreError(void *data, const char *message, int number) { (void)data, (void)message, (void)number; }

static void createState(void) { state = backtrace_create_state(NULL, true, ignoreError, NULL); }

static struct backtrace_state *getState(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, createState);
    return state;
}

static int addCall(void *data, uintptr_t inCall) {
    Trace *trace = data;
    size_t count = 0;
    while (trace->calls[count]) count++;
    trace->calls[count] = inCall + 1;
    return count + 1 == TRACE_CALLS;
}

Trace ambiTraceHere(void) {
    Trace trace = {0};
    backtrace_simple(getState(), 1, addCall, ignoreError, &trace);
    return trace;
}

static bool holdsAny(const char *file, const char *const *parts) {
    for (; file && *parts; parts++)
        if (strstr(file, *parts)) return true;
    return false;
}

/* CCCL lies among ambi's headers. Its kernels count as the user's, since no other code is around them. */
static int takeUsersLine(void *data, uintptr_t address, const char *file, int line, const char *function) {
    static const char *const others[] = {"/include/ambi/", "/backend/cpu/", "/backend/common/", "/usr/include/",
                                         "/include/c++/",  "/sysdeps/",     "/nptl/",           NULL};
    static const char *const kernelsOfCccl[] = {"/cub/device/dispatch/kernels/", "/agent_launcher.h", NULL};
    (void)address, (void)function;
    if (holdsAny(file, others) && !holdsAny(file, kernelsOfCccl)) return 0;
    if (file && line) *(Place *)data = (Place){file, line};
    return file && line;
}

static int noteCub(void *isCub, uintptr_t address, const char *file, int line, const char *function) {
    static const char *const folders[] = {"/cub/agent/", "/cub/block/", "/cub/warp/", "/thrust/system/cuda/", NULL};
    (void)address, (void)line, (void)function;
    *(bool *)isCub = holdsAny(file, folders);
    return true; /* the innermost function decides */
}

bool ambiIsInCub(uintptr_t returnAddress) {
    bool isCub = false;
    backtrace_pcinfo(getState(), returnAddress - 1, noteCub, ignoreError, &isCub);
    return isCub;
}

Place ambiPlaceOfCall(uintptr_t returnAddress) {
    Place place = {"?", 0};
    if (returnAddress) backtrace_pcinfo(getState(), returnAddress - 1, takeUsersLine, ignoreError, &place);
    return place;
}

static uintptr_t innermostOfUser(const Trace *trace) {
    for (size_t i = 0; i < TRACE_CALLS; i++)
        if (ambiPlaceOfCall(trace->calls[i]).line) return trace->calls[i];
    return 0;
}

Place ambiPlaceOfTrace(const Trace *trace) { return ambiPlaceOfCall(innermostOfUser(trace)); }

uintptr_t ambiUsersCall(uintptr_t returnAddress) {
    if (ambiPlaceOfCall(returnAddress).line) return returnAddress;
    const Trace trace = ambiTraceHere();
    return innermostOfUser(&trace);
}

static int hashLine(void *hash, uintptr_t address, const char *file, int line, const char *function) {
    const uint64_t fnvPrime = 0x100000001b3;
    (void)address, (void)function;
    for (; file && *file; file++) *(uint64_t *)hash = (*(uint64_t *)hash ^ (unsigned char)*file) * fnvPrime;
    *(uint64_t *)hash = (*(uint64_t *)hash ^ (uint64_t)line) * fnvPrime;
    return 0;
}

uint64_t ambiSourceOfCall(uintptr_t returnAddress) {
    enum { REMEMBERED = 61 };
    static _Thread_local struct {
        uintptr_t call;
        uint64_t hash;
    } recent[REMEMBERED];
    const size_t i = returnAddress % REMEMBERED;
    if (recent[i].call == returnAddress) return recent[i].hash;
    recent[i].call = returnAddress;
    recent[i].hash = 0;
    backtrace_pcinfo(getState(), returnAddress - 1, hashLine, ignoreError, &recent[i].hash);
    return recent[i].hash;
}

static void takeSymbol(void *data, uintptr_t address, const char *name, uintptr_t start, uintptr_t bytes) {
    (void)address;
    *(Symbol *)data = (Symbol){name, start, bytes};
}

Symbol ambiSymbolAt(uintptr_t address) {
    Symbol symbol = {0};
    backtrace_syminfo(getState(), address, takeSymbol, ignoreError, &symbol);
    return symbol;
}

const char *ambiReadableName(Symbol symbol) {
    const bool isMangled = symbol.name && strncmp(symbol.name, "_Z", 2) == 0;
    const char *readable = isMangled ? __cxa_demangle(symbol.name, NULL, NULL, NULL) : NULL;
    return readable ? readable : symbol.name;
}

uint32_t ambiWindowOf(uintptr_t address) {
    uint32_t i = 0;
    for (; i < WINDOWS - 1; i++) {
        uintptr_t held = windows[i];
        if (!held && atomic_compare_exchange_strong(&windows[i], &held, address >> WINDOW_BITS)) break;
        if (held == address >> WINDOW_BITS) break;
    }
    return i;
}

uintptr_t ambiUnpackCode(uint32_t code) {
    return windows[code >> WINDOW_BITS] << WINDOW_BITS | (code & ((1 << WINDOW_BITS) - 1));
}
