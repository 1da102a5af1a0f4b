/* The host's side of split FP64. split_f64.c cuts the product into panels that fit the workspace, and run.c launches
 * them. */
#pragma once

#include "plan/plan.h"
#include "residues.h"

/* Fills in a plan that has its variant. False if there is none within the constraints. */
bool ambiPlanResidues(ambiPlan *plan, const ambiProduct *product, const ambiConstraints *constraints,
                      const ambiCard *card);

/* It takes the first product of the batch alone. */
ambiError_t ambiRunResidues(const ambiProduct *product, const ambiPlan *plan, const ambiCard *card, char *workspace,
                            ambiStream_t stream);

/* Where each array starts in the workspace, after the state. The scratch holds the rows' sums first, then the
 * magnitudes and their product, and then the residues of two panels and their products. */
typedef struct {
    size_t tileStates, rows[2], scratch;
} ambiResidueLayout;

ambiResidueLayout ambiLayOutResidues(const ambiProduct *product);

/* Of a product or a block of one. Index 0 is A and 1 is B. */
typedef struct {
    int64_t rows[2], k;
} ambiSizes;

/* An INT8 product of padded operands, whose batch is the planes. Its A, B and result lie in turn from `memory` on,
 * where they would if they had the sizes `room`. The output is ambiI8 for residues, and ambiI32 for magnitudes. */
ambiProduct ambiProductOfPlanes(ambiSizes sizes, ambiSizes room, int planes, ambiDataType output, char *memory);

/* The plan needs no workspace. */
ambiError_t ambiPlanPlanes(ambiPlan *plan, const ambiProduct *planes, const ambiCard *card);

/* In units of 2^-52 times an element's sum of |a| |b|. */
double ambiAllowedError(int64_t k);
