/* The host's side of ambiPrecisionSplit. */
#pragma once

#include "plan.h"

enum {
    AMBI_LEAST_SPLIT_K = 256, /* below it, a chain of FMAs is more accurate than three FP16 products */
    AMBI_PIECE_BYTES = 2,
    AMBI_HALF_PIECES = 2,
    AMBI_WIDE_PIECES = 3,
};

bool ambiCanBeSplit(const ambiProduct *product);
double ambiGuardBytes(const ambiProduct *product, const ambiCard *card);

/* Fills in the plan's widePieces and fmas. */
void ambiPlanFallbacks(ambiPlan *plan, const ambiProduct *product, const ambiCard *card);

ambiError_t ambiRunSplit(const ambiProduct *given, const ambiPlan *plan, const ambiCard *card, char *workspace,
                         ambiStream_t stream);
