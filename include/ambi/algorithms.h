/* Sum, prefix scan and transpose of floats in device memory; link ambi::algorithms.
 *
 * Any size will do, 0 too, and pointers need only a float's alignment. A call is ordered in its stream, and writes
 * nothing if it is refused. */
#pragma once

#include <ambi/runtime.h>

AMBI_BEGIN_C

/* `sum` is device memory too. The same call gives the same bits on every run on one card. */
ambiError_t ambiSumF32(const float *values, int64_t count, float *sum, ambiStream_t stream);

/* sums[i] adds the values up to i, or for the exclusive scan those before it. `sums` may be `values`, and must not
 * otherwise overlap it. The order of the additions, and so the last bits, can differ between runs. */
ambiError_t ambiInclusiveScanF32(const float *values, int64_t count, float *sums, ambiStream_t stream);
ambiError_t ambiExclusiveScanF32(const float *values, int64_t count, float *sums, ambiStream_t stream);

/* to[c * toPitch + r] = from[r * fromPitch + c] for r < rows and c < columns. Pitches are in floats, and the two
 * matrices must not overlap. */
ambiError_t ambiTransposeF32(int64_t rows, int64_t columns, const float *from, int64_t fromPitch, float *to,
                             int64_t toPitch, ambiStream_t stream);

AMBI_END_C
