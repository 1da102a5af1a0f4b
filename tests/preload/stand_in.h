/* Libraries that stand in for cuBLAS, cuBLASLt and CUDA's runtime of one version, with the same file names and symbol
 * versions. They note what reaches them, refuse another version's cuBLAS handles, and multiply only where told to. */
#pragma once

#include "cublas.h"

typedef struct {
    bool multiplies;        /* plain FP32 products, on the host */
    float error;            /* that it then adds to each element */
    Status status;          /* of its matmuls */
    int refusedAllocations; /* the first so many fail */

    int matmuls, allocations;
    const char *name; /* of the last one */
    GemmArguments arguments;
    size_t ltWorkspaceBytes;
    void *ltStream;
} StandIn;

/* This thread's. */
StandIn *standIn(void);

/* As cuBLAS's routines do, this calls cublasLtMatmul through the loader. The matrices are never read. */
Status standInRoutine(void *handle, int size);

/* Likewise for cudaMalloc. It gives -1 if the runtime's last error is not the status. */
Status standInAllocate(size_t bytes);
Status cudaMalloc(void **memory, size_t bytes);
Status cudaGetLastError(void);
enum { ERROR_MEMORY_ALLOCATION = 2 };

/* An attribute of a matmul that only a later cuBLASLt would have. */
enum { FUTURE_ATTRIBUTE = 50 };
