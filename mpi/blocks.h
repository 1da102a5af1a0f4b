/* Where a rank's share of a distributed product lies, and whether its arguments describe that. */
#pragma once

#include "comm.h"

/* A block of op(A) or op(B), or a panel cut from one: a stretch of k, by this rank's share of m or of n. */
typedef struct {
    const char *values;
    int64_t pitch; /* elements */
    int64_t width; /* along m or n */
    ambiMpiRange k;
    bool contiguousK;
} ambiMpiSlab;

typedef struct {
    ambiMpiSlab a, b;
    size_t elementBytes;
    bool multiplies; /* else no rank reads A or B */
} ambiMpiBlocks;

/* As stored, a slab is `lines` runs of `length` adjacent elements. */
static inline int64_t ambiMpiLinesOf(const ambiMpiSlab *slab) {
    return slab->contiguousK ? slab->width : slab->k.count;
}
static inline int64_t ambiMpiLengthOf(const ambiMpiSlab *slab) {
    return slab->contiguousK ? slab->k.count : slab->width;
}

/* The inverse of ambiMpiPart: which part holds `position`. */
int ambiMpiOwnerOf(int64_t total, int parts, int64_t position);

ambiError_t ambiMpiCheckBlocks(ambiMpiBlocks *blocks, const ambiGemmDesc *desc, const void *a, const void *b,
                               const void *c, ambiMpiComm_t comm);
