/* What the kernels of ambiPrecisionSplit tell each other through the workspace, so that the device alone decides
 * which elements FP16 pieces can hold. device/guard.h has the reasoning, and plan/split.c the order of the kernels. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    AMBI_FALLBACK_TILE = 64,     /* the side of the squares of C that are redone and counted */
    AMBI_SUMMARY_PADDING = 256,  /* summaries that a tile may read past an operand's last row */
    AMBI_SUMMARY_ALIGNMENT = 2,  /* each matrix's summaries start on a multiple of this */
    AMBI_MAX_SPLIT_K = 1 << 28,  /* three planes of it still fit a tensor map's coordinates */
    AMBI_PACKED_K_MULTIPLE = 64, /* a packed row is padded with zeros to a multiple of this many values */
};

/* What packing learns of a row of A or a column of B. */
typedef struct {
    unsigned largest; /* the bits of the largest magnitude */
    /* Above bit 0, the sum of the scaled magnitudes in steps of normUnit, rounded up. Bit 0 is set if a value
     * underflows, that is, if FP16's range has cost it bits that matter. */
    unsigned norm;
} ambiRowSummary;

/* Totals over the call; index 0 is A and 1 is B. */
typedef struct {
    unsigned long long underflows[2];    /* values */
    unsigned long long nonFiniteRows[2]; /* with an Inf or a NaN */
    unsigned long long hugeRows[2];      /* too large for the wide pieces; these include the former */
    unsigned long long doubts;           /* elements of C that the FP16 kernel left */
} ambiSplitTotals;

typedef struct {
    int batch, row, column;
} ambiDoubt;

/* The kernels that may write an element of C. As a tile's state, the bits say which it needs: the higher wins. */
typedef enum { ambiByHalves = 0, ambiByWidePieces = 1, ambiByFmas = 2 } ambiSplitStage;

/* The arrays are in the workspace. All but `doubts` start as zeros. */
typedef struct {
    ambiSplitTotals *totals; /* NULL unless the product is split */
    ambiRowSummary *summaries[2];
    int64_t summaryStrides[2]; /* between a batch's matrices; 0 if they share one */
    unsigned *tileStates;      /* by batch, row and column of tiles */
    /* A bit for each element that is still to be written, in rows of whole tiles. It is NULL unless C is read and
     * written in place, since an element may otherwise be written twice. */
    unsigned *pending;
    ambiDoubt *doubts;
    unsigned doubtCapacity; /* up to this many doubts are settled one by one */
    int tilesM, tilesN;
    float normUnit;
    float witnessPerNorm;    /* the partial sum that makes up for an underflow, for each step of the other row's norm */
    float tolerance;         /* the relative error of a value's pieces that is no underflow */
    float hardUnderflows[2]; /* with more than this many in both operands, FP16 is not tried */
    float tileShares[2];     /* the share of the FMA kernel's tiles that one row spoils */
    bool hasWidePieces;
    ambiSplitStage stage; /* of the kernel that gets this */
    unsigned *fallbackTiles;
} ambiGuard;
