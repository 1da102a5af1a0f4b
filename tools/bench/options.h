/* ambi-bench's command line. */
#pragma once

#include "data.h"
#include "problem.h"

enum { MAX_LISTED = 512 };

typedef enum { GEMM, TUNE, MEMORY, OVERHEAD, COMMANDS } Command;

typedef struct {
    Command command;
    bool json;
    int count; /* floats, for MEMORY */

    /* Each problem is timed on each kind of data, with each variant and each split of K. */
    Problems problems;
    int dataCount, variantCount, splitKCount;
    DataKind data[MAX_LISTED];
    const char *variants[MAX_LISTED]; /* none, for ambi's own choice */
    int splitKs[MAX_LISTED];          /* 0 for ambi's own choice */
    double seconds;                   /* for each side of each timing */
    const char *plot;                 /* a file, or NULL */
} Options;

/* Exits with MISUSE on misuse, and with 0 after --help. */
void parseOptions(Options *options, int argc, char **argv);
