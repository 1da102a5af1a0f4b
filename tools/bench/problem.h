/* A matmul to time, and the words for its parts that the command line and a file of shapes share. */
#pragma once

#include <stdbool.h>

#include <ambi/gemm.h>

enum { MISUSE = 2 }; /* the exit status after a bad option or a bad file of shapes */

typedef struct {
    const char *name;
    ambiDataType element;
    ambiPrecision precision;
    int bytes;        /* of an element */
    double epsilon;   /* the relative error that rounding the inputs or the output may cause */
    double underflow; /* the absolute error of rounding a tiny result */
} GemmType;

/* Each but the first adds a bias. */
typedef enum { NO_EPILOGUE, BIAS, BIAS_AND_RELU, BIAS_AND_GELU, EPILOGUES } Epilogue;

typedef struct {
    const GemmType *type; /* NULL until the command line supplies it */
    const char *layout;   /* "NN", "NT", "TN" or "TT", row-major; likewise */
    int64_t m, n, k, batch;
    double beta;
    Epilogue epilogue;
    const char *file; /* the file of shapes that listed it, or NULL */
} Problem;

typedef struct {
    Problem *items;
    size_t count;
} Problems;

extern const GemmType gemmTypes[]; /* ends with a NULL name */
extern const char *const gemmLayouts[4];
extern const char *const epilogueNames[EPILOGUES];

#define TYPE_NAMES "f32, split, tf32, f16, bf16 or f64"

/* These ignore case, and give NULL for an unknown name. */
const GemmType *findType(const char *name);
const char *findLayout(const char *name);

void addProblem(Problems *problems, Problem problem);

/* Adds the rows of a CSV file. A bad file ends the program with a message that names the row. */
void readShapesFile(Problems *problems, const char *path);
