/* How ambiPrecisionSplit scales a line, and which lines it leaves to the FMA kernel. */
#pragma once

#include "numbers.h"

namespace ambi::gemm {

/* A line is scaled to put its largest value in [2^14, 2^15), just inside FP16. */
constexpr int scaledExponent = 14;

AMBI_DEVICE float powerOfTwo(int exponent) { return __int_as_float((exponent + 127) << 23); }

/* Inf, NaN, a line whose scale would overflow, or one with too many strays. */
AMBI_DEVICE bool isWild(ambiLineRange range, unsigned strayLimit) {
    const bool minute = range.largest != 0 && range.largest < (127 - 100) << 23;
    return range.largest >= 0x7F800000 || minute || range.strays > strayLimit;
}

/* The line was divided by 2 to this power. */
AMBI_DEVICE int exponentOf(ambiLineRange range) { return max((int)(range.largest >> 23) - 127, -100) - scaledExponent; }

/* In two like steps, so that nothing overflows before the result does. */
AMBI_DEVICE float unscale(float sum, int exponent) {
    return sum * powerOfTwo(exponent >> 1) * powerOfTwo(exponent - (exponent >> 1));
}

AMBI_DEVICE ambiLineRange rangeOf(const ambiOperand &operand, int batch, int64_t line) {
    return operand.ranges[(operand.batchStride ? batch * operand.lines : 0) + line];
}

} // namespace ambi::gemm
