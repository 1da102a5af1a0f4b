/* Complex transforms of one dimension, in FP64. */
#pragma once

#include <stdbool.h>

#include <ambi/runtime.h>

AMBI_BEGIN_C

/* Transforms a row-major array of outer × length × inner complex values along its middle dimension, in place and
 * unscaled. Returns false without memory. */
bool ambiTransformLines(double *values, size_t outer, size_t length, size_t inner, bool isInverse);

AMBI_END_C
