/* ambi-run's options reach the runtime, in the program and in all that it starts, through the environment. */
#pragma once

#include <stdint.h>

#include "targets.h"

#define ARCH_VARIABLE "AMBI_RUN_ARCH"
#define TRACE_VARIABLE "AMBI_RUN_TRACE"
#define COUNTS_VARIABLE "AMBI_RUN_COUNTS"
#define PATIENCE_VARIABLE "AMBI_RUN_PATIENCE"

enum {
    EXIT_REFUSED = 125, /* as for env and timeout: the tool itself could not go on */
    EXIT_FAULT = 134,   /* what a shell reports when HIP aborts a program for a kernel's fault */
};

typedef struct {
    char *kernel; /* part of its name; NULL if nothing is traced */
    uint64_t block, wave;
} TraceChoice;

typedef struct {
    const Target *target;
    TraceChoice trace;
    const char *countsFile; /* or NULL */
    double patience;        /* seconds for which every wave may spin, in case the host is about to release one */
} Settings;

/* Reads KERNEL[,BLOCK[,WAVE]]. */
bool parseTraceChoice(const char *text, TraceChoice *choice);

/* Ends the process if it was not started by ambi-run. */
const Settings *settings(void);

/* Prints "ambi-run: " and a line to stderr. The second form then ends the process, whatever its other threads do. */
void complain(const char *format, ...) __attribute__((format(printf, 1, 2)));
_Noreturn void stopProgram(int status, const char *format, ...) __attribute__((format(printf, 2, 3)));
