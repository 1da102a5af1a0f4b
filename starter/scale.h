/* What the host's C and the kernel file share: a kernel's name, and its one struct of arguments. */
#pragma once

#include <ambi/ambi.h>

typedef struct {
    float *values;
    unsigned count;
    float factor;
} Scale;

AMBI_DECLARE_KERNEL(scale, Scale);
