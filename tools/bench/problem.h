/* A matmul to time, and the words for its parts that the command line and a file of shapes share. */
#pragma once

#include <stdbool.h>

#include <ambi/gemm.h>

enum { MISUSE = 2 }; /* the exit status after a bad option or a bad file of shapes */

typedef struct {
    const char *name;
    ambiDataType element;
    ambiPrecision precision;
    int bytes;        /* of an input */
    double epsilon;   /* the relative error that rounding the inputs or the output may cause */
    double underflow; /* the absolute error of rounding a tiny result */
} GemmType;

/* Each but the first adds a bias. */
typedef enum { NO_EPILOGUE, BIAS, BIAS_AND_RELU, BIAS_AND_GELU, EPILOGUES } Epilogue;

/* Of the 8-bit types. BLOCK_SCALES has one for each 128 values of k in a row of A, and in 128 columns of B. */
typedef enum { NO_SCALES, TENSOR_SCALES, ROW_SCALES, BLOCK_SCALES, SCALINGS } Scaling;

typedef struct {
    const GemmType *type; /* NULL until the command line supplies it */
    const char *layout;   /* "NN", "NT", "TN" or "TT", row-major; likewise */
    int64_t m, n, k, batch;
    double beta;
    Epilogue epilogue;
    Scaling scaling;
    const char *file; /* the file of shapes that listed it, or NULL */
} Problem;

typedef struct {
    Problem *items;
    size_t count;
} Problems;

extern const GemmType gemmTypes[]; /* ends with a NULL name */
extern const char *const gemmLayouts[4];
extern const char *const epilogueNames[EPILOGUES];
extern const char *const scalingNames[SCALINGS];

#define TYPE_NAMES "f32, split, tf32, f16, bf16, f64, split64, fp8, e5m2 or i8"

/* These ignore case, and give NULL for an unknown name. */
const GemmType *findType(const char *name);
const char *findLayout(const char *name);

/* The 8-bit types give BF16, but INT8 with no scales gives INT32. */
ambiDataType outputOf(const Problem *problem);
int outputBytesOf(const Problem *problem);

void addProblem(Problems *problems, Problem problem);

/* Adds the rows of a CSV file. A bad file ends the program with a message that names the row. */
void readShapesFile(Problems *problems, const char *path);
