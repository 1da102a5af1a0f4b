#include "elements.h"

#include <math.h>

static const struct {
    int bytes, fractionBits, leastExponent;
} formats[] = {
    [ambiF32] = {4, 23, -126}, [ambiF16] = {2, 10, -14}, [ambiBF16] = {2, 7, -126}, [ambiF64] = {8, 52, -1022}};

size_t bytesOf(ambiDataType type) { return (size_t)formats[type].bytes; }
double epsilonOf(ambiDataType type) { return ldexp(1, -formats[type].fractionBits); }

/* The exponent of the value's last bit. */
static int lastBit(ambiDataType type, double value) {
    const int exponent = value == 0 ? formats[type].leastExponent : ilogb(value);
    return (exponent > formats[type].leastExponent ? exponent : formats[type].leastExponent) -
           formats[type].fractionBits;
}

double roundTo(ambiDataType type, double value) {
    if (type == ambiF32) return (float)value;
    if (type == ambiF64 || !isfinite(value)) return value;
    return ldexp(rint(ldexp(value, -lastBit(type, value))), lastBit(type, value));
}

void storeElement(void *values, ambiDataType type, size_t index, double value) {
    if (type == ambiF64) ((double *)values)[index] = value;
    if (type == ambiF32) ((float *)values)[index] = (float)value;
    if (bytesOf(type) != 2) return;
    const int fractionBits = formats[type].fractionBits;
    int bits = isnan(value) ? 0x7FFF : 0x7FFF >> fractionBits << fractionBits;
    if (isfinite(value)) {
        const int last = lastBit(type, value);
        bits = ((last + fractionBits - formats[type].leastExponent) << fractionBits) + (int)ldexp(fabs(value), -last);
    }
    ((uint16_t *)values)[index] = (uint16_t)(bits | (signbit(value) ? 0x8000 : 0));
}

double loadElement(const void *values, ambiDataType type, size_t index) {
    if (type == ambiF64) return ((const double *)values)[index];
    if (type == ambiF32) return ((const float *)values)[index];
    const int bits = ((const uint16_t *)values)[index], fractionBits = formats[type].fractionBits;
    const int field = (bits & 0x7FFF) >> fractionBits, fraction = bits & ((1 << fractionBits) - 1), normal = field > 0;
    const double magnitude =
        field == 0x7FFF >> fractionBits
            ? (fraction ? NAN : INFINITY)
            : ldexp(fraction + (normal << fractionBits), field - normal + formats[type].leastExponent - fractionBits);
    return bits & 0x8000 ? -magnitude : magnitude;
}
