/* What the C program and the kernel file share. */
#pragma once

#include <ambi/ambi.h>

typedef struct {
    int *sum;
    const int *a, *b;
    int count;
} AddArguments;

/* Gives C the launcher addVectors_launch. */
AMBI_DECLARE_KERNEL(addVectors, AddArguments);

AMBI_BEGIN_C
ambiError_t launchFromCpp(dim3 grid, dim3 block, size_t sharedBytes, ambiStream_t stream, AddArguments args);
AMBI_END_C
