/* Checks on the arrays that the algorithms are given. Each failure names `call`. */
#pragma once

#include <stdbool.h>

#include <ambi/algorithms.h>

AMBI_BEGIN_C

/* Lines of `length` floats, `pitch` floats apart. */
typedef struct {
    const char *name;
    const float *values;
    int64_t lines, length, pitch;
} ambiArray;

ambiError_t ambiValidateArray(const char *call, ambiArray array);

/* Validates both, and refuses arrays that share an element. */
ambiError_t ambiValidateApart(const char *call, ambiArray first, ambiArray second);

AMBI_END_C
