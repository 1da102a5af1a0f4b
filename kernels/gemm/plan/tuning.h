/* Corrects the cost model by the times in a tuning file. Each time is set against the model's estimate for the same
 * call, and a variant's estimates are then scaled by those ratios, with most weight on the nearest shapes. So at a
 * shape that was measured, the planner picks the variant that was fastest. */
#pragma once

#include "plan.h"
#include "tuning_file.h"

/* NULL if none of the times is for a variant that is built in, or memory runs out. The caller frees it. */
struct ambiCorrections *ambiMakeCorrections(const ambiTuning *tuning, const ambiCard *card);

/* From the user's file for this card, which is read once and then kept. NULL if there is none. A file that cannot be
 * used is named on the standard error, with the reason. */
const struct ambiCorrections *ambiLoadCorrections(const ambiDeviceProp *properties, const ambiCard *card);

/* The factor for a variant's estimates. It is comparable only with those of the other variants for this product. */
double ambiCorrectionOf(const struct ambiCorrections *corrections, const ambiVariant *variant,
                        const ambiProduct *product);

/* Whether the tuning file has a time of this very variant. */
bool ambiWasTimed(const struct ambiCorrections *corrections, const ambiVariant *variant);
