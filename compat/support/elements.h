/* Elements whose type is known only at run time. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <ambi/dialect/library_types.h>

static inline size_t bytesOf(ambiLibraryType type) {
    static const size_t bytes[] = {
        [AMBI_R_8I] = 1,  [AMBI_R_8U] = 1,  [AMBI_R_16F] = 2, [AMBI_R_16BF] = 2, [AMBI_R_32I] = 4,
        [AMBI_R_32F] = 4, [AMBI_R_64F] = 8, [AMBI_C_32F] = 8, [AMBI_C_64F] = 16};
    return bytes[type];
}

static inline bool isComplex(ambiLibraryType type) { return type == AMBI_C_32F || type == AMBI_C_64F; }

/* A complex element is a real part and then an imaginary one; any other is one component. */
static inline size_t componentsOf(ambiLibraryType type) { return isComplex(type) ? 2 : 1; }

typedef struct {
    int mantissaBits, bias;
} NarrowFormat;

#define HALF ((NarrowFormat){.mantissaBits = 10, .bias = 15})
#define BFLOAT16 ((NarrowFormat){.mantissaBits = 7, .bias = 127})

enum { SIGN_BIT = 0x8000, NARROW_NAN = 0x7fff };

static inline double widen(uint16_t bits, NarrowFormat format) {
    const int implicitOne = 1 << format.mantissaBits, infiniteExponent = 2 * format.bias + 1;
    const int exponent = (bits & ~SIGN_BIT) >> format.mantissaBits, mantissa = bits & (implicitOne - 1);
    const int scale = -format.bias - format.mantissaBits;
    double magnitude = ldexp(mantissa + implicitOne, exponent + scale);
    if (exponent == 0) magnitude = ldexp(mantissa, 1 + scale);
    if (exponent == infiniteExponent) magnitude = mantissa ? NAN : INFINITY;
    return bits & SIGN_BIT ? -magnitude : magnitude;
}

static inline uint16_t narrow(double value, NarrowFormat format) {
    if (isnan(value)) return NARROW_NAN;
    const int exponent = (int)fmin(fmax(logb(value), 1 - format.bias), format.bias + 1);
    const double significand = rint(ldexp(fabs(value), format.mantissaBits - exponent));
    /* The significand's leading one adds 1 to the exponent's field, and so does a carry from rounding. */
    const double magnitude = ldexp(exponent + format.bias - 1, format.mantissaBits) + significand;
    const double infinity = ldexp(2 * format.bias + 1, format.mantissaBits);
    return (uint16_t)((signbit(value) ? SIGN_BIT : 0) | (int)fmin(magnitude, infinity));
}

/* Loads and stores count in components, not elements. */
static inline double ambiLoadComponent(const void *values, size_t index, ambiLibraryType type) {
    switch (type) {
    case AMBI_R_8I: return ((const int8_t *)values)[index];
    case AMBI_R_8U: return ((const uint8_t *)values)[index];
    case AMBI_R_32I: return ((const int32_t *)values)[index];
    case AMBI_R_16F: return widen(((const uint16_t *)values)[index], HALF);
    case AMBI_R_16BF: return widen(((const uint16_t *)values)[index], BFLOAT16);
    case AMBI_R_32F:
    case AMBI_C_32F: return ((const float *)values)[index];
    default: return ((const double *)values)[index];
    }
}

/* It rounds to nearest, and saturates an integer. No routine writes 8-bit integers. */
static inline void ambiStoreComponent(void *values, size_t index, ambiLibraryType type, double value) {
    switch (type) {
    case AMBI_R_32I: ((int32_t *)values)[index] = (int32_t)fmax(fmin(value, INT32_MAX), INT32_MIN); break;
    case AMBI_R_16F: ((uint16_t *)values)[index] = narrow(value, HALF); break;
    case AMBI_R_16BF: ((uint16_t *)values)[index] = narrow(value, BFLOAT16); break;
    case AMBI_R_32F:
    case AMBI_C_32F: ((float *)values)[index] = (float)value; break;
    default: ((double *)values)[index] = value;
    }
}

/* The number 1 in one of CBLAS's four types. */
static inline const void *ambiOneOf(ambiLibraryType type) {
    static const float inFloats[] = {1, 0};
    static const double inDoubles[] = {1, 0};
    return type == AMBI_R_32F || type == AMBI_C_32F ? (const void *)inFloats : inDoubles;
}

static inline bool isZero(const void *scalar, ambiLibraryType type) {
    return ambiLoadComponent(scalar, 0, type) == 0 && ambiLoadComponent(scalar, componentsOf(type) - 1, type) == 0;
}

/* A real element has no imaginary part, and a store drops it. */
static inline double _Complex loadElement(const void *values, size_t index, ambiLibraryType type) {
    double _Complex value = ambiLoadComponent(values, index * componentsOf(type), type);
    if (isComplex(type)) __imag__ value = ambiLoadComponent(values, 2 * index + 1, type);
    return value;
}

static inline void storeElement(void *values, size_t index, ambiLibraryType type, double _Complex value) {
    ambiStoreComponent(values, index * componentsOf(type), type, __real__ value);
    if (isComplex(type)) ambiStoreComponent(values, 2 * index + 1, type, __imag__ value);
}
