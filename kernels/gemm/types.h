/* What the host knows of each element type. A type is checked against AMBI_TYPE_COUNT before it is looked up. */
#pragma once

#include <stdbool.h>

#include <ambi/gemm.h>

AMBI_BEGIN_C

typedef struct {
    const char *name;
    int bytes;
    ambiDataType sum;
    unsigned precisions; /* bit i is ambiPrecision i */
    bool takesEpilogue;
} ambiTypeInfo;

#define AMBI_TYPE(name, ...) name##Row,
enum {
#include "types.def"
    AMBI_TYPE_COUNT
};
#undef AMBI_TYPE

extern const ambiTypeInfo ambiTypes[AMBI_TYPE_COUNT];

static inline int ambiBytesOf(ambiDataType type) { return ambiTypes[type].bytes; }

AMBI_END_C
