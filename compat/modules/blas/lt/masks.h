/* cuBLASLt's auxiliary matrix for ReLU is a mask, with a bit for each element of D that is set unless it was negative.
 * ambiGemm keeps whole values, so the host converts between the two: the call waits for its stream, and cannot be
 * captured. */
#pragma once

#include "own_gemm.h"

/* A mask's columns, and the members of its batch, start at multiples of this many bits. */
enum { MASK_ALIGNMENT = 128 };

/* As ambiGemmForBlas, but the desc's `aux` is a mask, with its pitch and stride in bits. `type` is D's. */
ambiBlasStatus_t ambiGemmWithMask(ambiGemmDesc desc, ambiLibraryType type, ambiGemmScalars scalars, const void *a,
                                  const void *b, void *c, ambiStream_t stream);
