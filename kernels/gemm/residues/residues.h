/* Split FP64, by Ozaki's second scheme: what the host's side and the kernels share.
 *
 * Each row of A and column of B is scaled by a power of two and rounded to integers. Their product is worked out
 * exactly, modulo each of 14 to 17 coprime numbers up to 256, by INT8 products, and is rebuilt by the Chinese remainder
 * theorem. So the only errors are those of rounding the operands, which choice.h bounds, and the result's own rounding.
 * run.c has the order of the kernels. They take one product of a batch at a time. */
#pragma once

#include "product.h"

AMBI_BEGIN_C

enum {
    AMBI_LEAST_MODULI = 14, /* with fewer, no data would keep FP64's bound */
    AMBI_MOST_MODULI = 17,
    AMBI_MODULUS_CHOICES = AMBI_MOST_MODULI - AMBI_LEAST_MODULI + 1, /* choice i has AMBI_LEAST_MODULI + i moduli */
    AMBI_LIMBS = 3,                                                  /* of a scaled value */
    AMBI_PATCH_ROWS = 32, /* an operand in bytes is padded with zeros to whole patches */
    AMBI_PATCH_K = 128,
};

/* What the kernels know of a row of A or a column of B. Its values times 2^exponent are its *scaled* values, whose
 * 2-norm just suits the fewest moduli. Sizes are those of scaled values, in units of 2^52. */
typedef struct {
    float norm1; /* 0 for a row of zeros; NaN for one that is not finite, or is too large or small to scale */
    float step;  /* of its coarse magnitudes */
    int exponent;
} ambiScaledRow;

/* A value and its remainder, for about twice a double's bits. */
typedef struct {
    double high, low;
} ambiDoubleDouble;

/* The moduli in use. M is their product. */
typedef struct {
    int count;                                        /* 0 if the plain kernel takes every tile */
    int extraBits;                                    /* of the integers, past those of the scaled values */
    int moduli[AMBI_MOST_MODULI];                     /* 0 past the count, which skips that INT8 product */
    unsigned fractions[AMBI_MOST_MODULI][AMBI_LIMBS]; /* a limb's place value over the modulus, modulo 1, times 2^32 */
    /* These count in units of 2^unitExponent, and their high parts are whole numbers. */
    int unitExponent;
    ambiDoubleDouble product, weights[AMBI_MOST_MODULI]; /* M; and the number whose residue is 1 here, 0 elsewhere */
    double inverseProduct;
} ambiModuli;

/* It starts as zeros. Index 0 is A and 1 is B. */
typedef struct {
    ambiSplitTotals totals;        /* for the plain kernel: `doubts` counts its tiles */
    unsigned worstSpreads[2];      /* the bits of a float: the largest sqrt(k) * 2-norm / 1-norm of any row */
    unsigned worstInverseNorms[2]; /* likewise, of the 2-norms */
    int needsMagnitudes;           /* 1 or 0, so that as a list of moduli it runs or skips their product */
    int choiceByNorms;             /* if it does not */
    unsigned tilesNeeding[AMBI_MODULUS_CHOICES + 1]; /* each choice; the last counts those that none serves */
    ambiModuli chosen;
} ambiResidueState;

/* The arrays are in the workspace. */
typedef struct {
    ambiResidueState *state;
    unsigned *tileStates; /* the choice that each tile needs, and later its state as in ambiGuard */
    ambiScaledRow *rows[2];
    int64_t m, n, k;
    int tilesM, tilesN;
    float allowance;  /* for rounding the operands, in units of 2^-52 times an element's sum of |a| |b| */
    double plainCost; /* of the whole product in plain FP64, beside that of one modulus */
    unsigned *fallbackTiles;
} ambiResidueGuard;

/* A block of an operand, and its planes of bytes. These have k contiguous, but in an order of their own. */
typedef struct {
    ambiOperand from, to; /* the planes are the batch of the latter */
    const ambiScaledRow *rows;
    int64_t firstRow, firstK, endRow, endK;
} ambiPanel;

/* Fills in the guard's rows, and judges by their norms. `scratch` has a byte for each value of both padded operands. */
ambiError_t ambiScaleRows(const ambiProduct *product, ambiResidueGuard guard, void *scratch, ambiStream_t stream);

ambiError_t ambiMakeMagnitudes(ambiPanel panel, ambiResidueGuard guard, ambiStream_t stream);

/* From the product of the magnitudes, chooses the moduli and the tiles that the plain kernel takes. */
ambiError_t ambiChooseModuli(ambiResidueGuard guard, ambiMatrix magnitudes, ambiStream_t stream);

ambiError_t ambiMakeResidues(ambiPanel panel, ambiResidueGuard guard, ambiStream_t stream);

/* Gives the product's result the block that two panels make, from the batch of their products' residues. */
ambiError_t ambiRebuild(const ambiProduct *product, const ambiPanel panels[2], ambiMatrix residues,
                        ambiResidueGuard guard, ambiStream_t stream);

AMBI_END_C
