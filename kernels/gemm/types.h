/* What the host knows of each element type. A type is checked against AMBI_TYPE_COUNT before it is looked up. */
#pragma once

#include <stdbool.h>

#include <ambi/gemm.h>

AMBI_BEGIN_C

typedef struct {
    const char *name;
    int bytes;
    ambiDataType sum;
    bool takesEpilogue;
    unsigned outputs;    /* bit i is ambiDataType i */
    unsigned precisions; /* bit i is ambiPrecision i */
} ambiTypeInfo;

#define AMBI_TYPE(name, ...) name##Row,
enum {
#include "types.def"
    AMBI_TYPE_COUNT
};
#undef AMBI_TYPE

extern const ambiTypeInfo ambiTypes[AMBI_TYPE_COUNT];

static inline int ambiBytesOf(ambiDataType type) { return ambiTypes[type].bytes; }

/* The output with which a type is timed and tuned. */
static inline ambiDataType ambiUsualOutputOf(ambiDataType input) {
    if (input == ambiI8) return ambiI32;
    return input == ambiF8E4M3 || input == ambiF8E5M2 ? ambiBF16 : input;
}

AMBI_END_C
