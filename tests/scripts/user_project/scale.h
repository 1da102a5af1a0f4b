#pragma once

#include <ambi/ambi.h>

typedef struct {
    float *values;
    float factor;
} Scale;

AMBI_DECLARE_KERNEL(scale, Scale);
