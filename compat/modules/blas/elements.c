#include "elements.h"

#include <math.h>
#include <stdint.h>

typedef struct {
    int mantissaBits, bias;
} NarrowFormat;

static const NarrowFormat half = {.mantissaBits = 10, .bias = 15}, bfloat16 = {.mantissaBits = 7, .bias = 127};

enum { SIGN_BIT = 0x8000, NARROW_NAN = 0x7fff };

static double widen(uint16_t bits, NarrowFormat format) {
    const int implicitOne = 1 << format.mantissaBits, infiniteExponent = 2 * format.bias + 1;
    const int exponent = (bits & ~SIGN_BIT) >> format.mantissaBits, mantissa = bits & (implicitOne - 1);
    const int scale = -format.bias - format.mantissaBits;
    double magnitude = ldexp(mantissa + implicitOne, exponent + scale);
    if (exponent == 0) magnitude = ldexp(mantissa, 1 + scale);
    if (exponent == infiniteExponent) magnitude = mantissa ? NAN : INFINITY;
    return bits & SIGN_BIT ? -magnitude : magnitude;
}

static uint16_t narrow(double value, NarrowFormat format) {
    if (isnan(value)) return NARROW_NAN;
    const int exponent = (int)fmin(fmax(logb(value), 1 - format.bias), format.bias + 1);
    const double significand = rint(ldexp(fabs(value), format.mantissaBits - exponent));
    /* The significand's leading one adds 1 to the exponent's field, and so does a carry from rounding. */
    const double magnitude = ldexp(exponent + format.bias - 1, format.mantissaBits) + significand;
    const double infinity = ldexp(2 * format.bias + 1, format.mantissaBits);
    return (uint16_t)((signbit(value) ? SIGN_BIT : 0) | (int)fmin(magnitude, infinity));
}

double ambiLoadComponent(const void *values, size_t index, ambiLibraryType type) {
    switch (type) {
    case AMBI_R_8I: return ((const int8_t *)values)[index];
    case AMBI_R_8U: return ((const uint8_t *)values)[index];
    case AMBI_R_32I: return ((const int32_t *)values)[index];
    case AMBI_R_16F: return widen(((const uint16_t *)values)[index], half);
    case AMBI_R_16BF: return widen(((const uint16_t *)values)[index], bfloat16);
    case AMBI_R_32F:
    case AMBI_C_32F: return ((const float *)values)[index];
    default: return ((const double *)values)[index];
    }
}

/* No routine writes 8-bit integers. */
void ambiStoreComponent(void *values, size_t index, ambiLibraryType type, double value) {
    switch (type) {
    case AMBI_R_32I: ((int32_t *)values)[index] = (int32_t)fmax(fmin(value, INT32_MAX), INT32_MIN); break;
    case AMBI_R_16F: ((uint16_t *)values)[index] = narrow(value, half); break;
    case AMBI_R_16BF: ((uint16_t *)values)[index] = narrow(value, bfloat16); break;
    case AMBI_R_32F:
    case AMBI_C_32F: ((float *)values)[index] = (float)value; break;
    default: ((double *)values)[index] = value;
    }
}

const void *ambiOneOf(ambiLibraryType type) {
    static const float inFloats[] = {1, 0};
    static const double inDoubles[] = {1, 0};
    return type == AMBI_R_32F || type == AMBI_C_32F ? (const void *)inFloats : inDoubles;
}
