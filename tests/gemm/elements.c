#include "elements.h"

#include <math.h>

static const struct {
    int bytes, fractionBits, leastExponent;
} formats[] = {
    [ambiF32] = {4, 23, -126}, [ambiF16] = {2, 10, -14},   [ambiBF16] = {2, 7, -126}, [ambiF64] = {8, 52, -1022},
    [ambiF8E4M3] = {1, 3, -6}, [ambiF8E5M2] = {1, 2, -14}, [ambiI8] = {.bytes = 1},   [ambiI32] = {.bytes = 4}};

/* Integers have no NaN, so these stand for it. */
enum { INT8_GAP = -77, INT32_GAP = INT32_MIN + 12345 };

bool isInteger(ambiDataType type) { return type == ambiI8 || type == ambiI32; }

size_t bytesOf(ambiDataType type) { return (size_t)formats[type].bytes; }
double epsilonOf(ambiDataType type) { return isInteger(type) ? 0 : ldexp(1, -formats[type].fractionBits); }

/* The exponent of the value's last bit. */
static int lastBit(ambiDataType type, double value) {
    const int exponent = value == 0 ? formats[type].leastExponent : ilogb(value);
    return (exponent > formats[type].leastExponent ? exponent : formats[type].leastExponent) -
           formats[type].fractionBits;
}

double roundTo(ambiDataType type, double value) {
    if (type == ambiF32) return (float)value;
    if (type == ambiF64 || !isfinite(value)) return value;
    if (isInteger(type)) return (int32_t)(uint32_t)llrint(value);
    return ldexp(rint(ldexp(value, -lastBit(type, value))), lastBit(type, value));
}

static int signBitOf(ambiDataType type) { return bytesOf(type) == 1 ? 0x80 : 0x8000; }

void storeElement(void *values, ambiDataType type, size_t index, double value) {
    if (type == ambiF64) ((double *)values)[index] = value;
    if (type == ambiF32) ((float *)values)[index] = (float)value;
    if (type == ambiI32) ((int32_t *)values)[index] = isnan(value) ? INT32_GAP : (int32_t)value;
    if (type == ambiI8) ((int8_t *)values)[index] = (int8_t)(isnan(value) ? INT8_GAP : value);
    if (bytesOf(type) > 2 || type == ambiI8) return;
    const int fractionBits = formats[type].fractionBits, sign = signBitOf(type);
    int bits = isnan(value) ? sign - 1 : (sign - 1) >> fractionBits << fractionBits;
    if (isfinite(value)) {
        const int last = lastBit(type, value);
        bits = ((last + fractionBits - formats[type].leastExponent) << fractionBits) + (int)ldexp(fabs(value), -last);
    }
    if (signbit(value)) bits |= sign;
    if (bytesOf(type) == 1) ((uint8_t *)values)[index] = (uint8_t)bits;
    else ((uint16_t *)values)[index] = (uint16_t)bits;
}

double loadElement(const void *values, ambiDataType type, size_t index) {
    if (type == ambiF64) return ((const double *)values)[index];
    if (type == ambiF32) return ((const float *)values)[index];
    if (type == ambiI32)
        return ((const int32_t *)values)[index] == INT32_GAP ? NAN : (double)((const int32_t *)values)[index];
    if (type == ambiI8) return ((const int8_t *)values)[index];
    const int bits = bytesOf(type) == 1 ? ((const uint8_t *)values)[index] : ((const uint16_t *)values)[index];
    const int fractionBits = formats[type].fractionBits, sign = signBitOf(type), size = bits & (sign - 1);
    const int field = size >> fractionBits, fraction = bits & ((1 << fractionBits) - 1), normal = field > 0;
    /* E4M3 has no infinity, and one NaN. */
    const bool isSpecial = type == ambiF8E4M3 ? size == sign - 1 : field == (sign - 1) >> fractionBits;
    const double magnitude = isSpecial ? (fraction ? NAN : INFINITY)
                                       : ldexp(fraction + (normal << fractionBits),
                                               field - normal + formats[type].leastExponent - fractionBits);
    return bits & sign ? -magnitude : magnitude;
}
