/* The instructions with which compilers build division and argument reduction. */
#pragma once

#include <stdbool.h>

typedef struct {
    int bias, fractionBits;
    int hugeQuotient;  /* a difference of exponents at which the iteration could overflow */
    int tinyNumerator; /* a biased exponent at or below which its residual could underflow */
    int scale;         /* the power of two by which v_div_scale moves an operand */
} RealFormat;

extern const RealFormat singleFormat, doubleFormat;

typedef struct {
    double value;
    bool rescales; /* the quotient will be off by the scale, which v_div_fmas must undo */
} Scaled;

/* v_div_scale: `value` is the numerator or the denominator. */
Scaled scaleForDivision(double value, double denominator, double numerator, const RealFormat *format);
/* v_div_fmas, when the flag is set. Converting the result to the format rounds as if once. */
long double rescaledFma(double a, double b, double c, const RealFormat *format);
/* v_div_fixup: the special cases. */
double fixQuotient(double quotient, double denominator, double numerator, const RealFormat *format);

/* v_trig_preop_f64: 53 bits of 2/pi, starting where they first matter for this argument. */
double segmentOfTwoOverPi(double argument, unsigned segment);
