/* ambi-bench's command line. */
#pragma once

#include <stdbool.h>

#include "kernels.h"

typedef struct {
    int64_t m, n, k;
} Shape;

typedef struct {
    const char *name;
    ambiDataType element;
    ambiPrecision precision;
    double epsilon; /* the relative error that rounding the inputs or the output may cause */
} GemmType;

enum { MAX_LISTED = 256 };

typedef struct {
    enum { GEMM, MEMORY, OVERHEAD } command;
    bool json;
    int count; /* floats, for MEMORY */
    int shapeCount, typeCount, layoutCount;
    Shape shapes[MAX_LISTED];
    const GemmType *types[MAX_LISTED];
    const char *layouts[MAX_LISTED]; /* "NN", "NT", "TN" or "TT", row-major */
    const char *variant;             /* a name, "all", or NULL for ambi's own choice */
    int splitK;
    Distribution distribution;
    const char *data; /* its name */
    const char *plot; /* a file, or NULL */
} Options;

/* Exits with 2 on misuse, and with 0 after --help. */
void parseOptions(Options *options, int argc, char **argv);
