/* ambicc's steps for inline PTX, which only CUDA source may hold. */
#pragma once

#include "cc/steps.h"

bool hasPtxLowered(const Job *job);

/* Preprocessed text as the compiler gets it, so that PTX is not blamed for another error. NULL stays NULL. */
const char *withPtxLowered(const Job *job, const char *text);

/* From preprocessed text to preprocessed text. */
void lowerPtxInText(const Job *job, const char *input, const char *output);

/* As compileSource, for AMD. A file with PTX is preprocessed for the host and each architecture, lowered, and then
 * compiled. */
void compileLoweringPtx(const Job *job, const char *input, const char *output);
