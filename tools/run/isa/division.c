#include "division.h"

#include <float.h>

#include "numbers.h"

const RealFormat singleFormat = {127, 23, 96, 23, 64}, doubleFormat = {1023, 52, 768, 53, 128};

/* The exponent's field, as the format stores it. */
static int biasedExponent(double value, const RealFormat *format) {
    if (!isfinite(value)) return 2 * format->bias + 1;
    return value == 0 ? 0 : MOST(ilogb(value) + format->bias, 0);
}

static bool isTiny(double value, const RealFormat *format) { return biasedExponent(value, format) == 0; }

Scaled scaleForDivision(double value, double denominator, double numerator, const RealFormat *format) {
    if (numerator == 0 || denominator == 0) return (Scaled){NAN, false};
    const int top = biasedExponent(numerator, format), bottom = biasedExponent(denominator, format);
    const double raised = ldexp(value, format->scale), lowered = ldexp(value, -format->scale);
    const bool tinyReciprocal = isTiny(1 / denominator, format), tinyQuotient = isTiny(numerator / denominator, format);

    if (top - bottom >= format->hugeQuotient) return (Scaled){value == denominator ? raised : value, true};
    if (bottom == 0) return (Scaled){raised, false};
    if (tinyReciprocal && tinyQuotient) return (Scaled){value == denominator ? lowered : value, true};
    if (tinyReciprocal) return (Scaled){lowered, false};
    if (tinyQuotient) return (Scaled){value == numerator ? raised : value, true};
    return (Scaled){top <= format->tinyNumerator ? raised : value, false};
}

/* The addend is the scaled quotient, so its size tells which way it was scaled. */
long double rescaledFma(double a, double b, double c, const RealFormat *format) {
    long double sum = fmal(a, b, c);
    const long double error = fmal(a, b, c - sum);
    int exponent = 0;
    const bool even = fmodl(ldexpl(frexpl(sum, &exponent), LDBL_MANT_DIG), 2) == 0;
    if (isfinite(error) && error != 0 && even) sum = nextafterl(sum, error > 0 ? INFINITY : -INFINITY);
    return ldexpl(sum, biasedExponent(c, format) > format->bias ? format->scale : -format->scale);
}

double fixQuotient(double quotient, double denominator, double numerator, const RealFormat *format) {
    if (!isfinite(numerator) || !isfinite(denominator) || numerator == 0 || denominator == 0)
        return numerator / denominator;
    const double sign = !signbit(numerator) == !signbit(denominator) ? 1 : -1;
    const int difference = biasedExponent(numerator, format) - biasedExponent(denominator, format);
    if (difference < -(format->bias + format->fractionBits)) return sign * 0;
    return sign * (isfinite(quotient) ? fabs(quotient) : INFINITY); /* an overflow in the iteration leaves NaN */
}

/* The binary fraction of 2/pi, of which the instruction has 1,201 bits. */
static const uint64_t twoOverPi[] = {0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561,
                                     0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484,
                                     0xe99c7026b45f7e41, 0x3991d639835339f4, 0x9c845f8bbdf9283b, 0x1ff897ffde05980f,
                                     0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d, 0x7527bac7ebe5f17b,
                                     0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab};

double segmentOfTwoOverPi(double argument, unsigned segment) {
    enum { KNOWN_BITS = 1201, SEGMENT_BITS = 53, FIRST_SKIPPING = 1077, FIRST_SCALED = 1968, SCALE = 128 };
    const int exponent = biasedExponent(argument, &doubleFormat);
    const int skipped = (int)(segment & 31) * SEGMENT_BITS + MOST(exponent - FIRST_SKIPPING, 0);
    uint64_t bits = 0;
    for (int at = skipped; at < skipped + SEGMENT_BITS; at++)
        bits = bits << 1 | (at < KNOWN_BITS ? twoOverPi[at / 64] >> (63 - at % 64) & 1 : 0);
    return ldexp((double)bits, -SEGMENT_BITS - skipped + (exponent >= FIRST_SCALED ? SCALE : 0));
}
