/* The 8-bit floating-point formats. */
#include "numbers.h"

enum { SIGN = 0x80 };

static const struct {
    int fractionBits, bias;
    uint32_t largest, overflow, nan; /* the codes of the largest finite value, of any beyond it, and of NaN */
} formats[] = {
    [E4M3] = {3, 7, 0x7e, 0x7f, 0x7f},
    [E5M2] = {2, 15, 0x7b, 0x7c, 0x7e},
    [E4M3_FNUZ] = {3, 8, 0x7f, SIGN, SIGN},
    [E5M2_FNUZ] = {2, 16, 0x7f, SIGN, SIGN},
};

float fromByteFloat(uint32_t bits, ByteFormat format) {
    const int fractionBits = formats[format].fractionBits;
    const uint32_t magnitude = bits & (SIGN - 1);
    const float sign = bits & SIGN ? -1 : 1;
    if (format == E5M2 && magnitude == formats[format].overflow) return sign * INFINITY;
    if (magnitude > formats[format].largest || (bits & 0xff) == formats[format].nan) return NAN;
    const int exponent = (int)(magnitude >> fractionBits);
    const uint32_t significand = (magnitude & lowBits(fractionBits)) | (exponent > 0) << fractionBits;
    return sign * ldexpf((float)significand, MOST(exponent, 1) - formats[format].bias - fractionBits);
}

uint32_t toByteFloat(float value, ByteFormat format) {
    const int fractionBits = formats[format].fractionBits, lowest = 1 - formats[format].bias;
    const uint32_t sign = signbit(value) ? SIGN : 0;
    if (isnan(value)) return sign | formats[format].nan;
    if (isinf(value)) return sign | formats[format].overflow;
    const int exponent = value == 0 ? lowest : MOST(ilogbf(value), lowest);
    const uint32_t steps = (uint32_t)rintf(ldexpf(fabsf(value), fractionBits - exponent));
    const uint32_t code = ((uint32_t)(exponent - lowest) << fractionBits) + steps;
    if (code > formats[format].largest) return sign | formats[format].overflow;
    return code == 0 && formats[format].nan == SIGN ? 0 : sign | code;
}
