/* The arithmetic of residues: from a double to its residues, and from a sum's residues back to a double. */
#pragma once

#include "device/numbers.h"
#include "residues.h"

namespace ambi::gemm {

/* Each is the largest that is coprime to those before it. */
AMBI_HOST_DEVICE constexpr int modulusAt(int index) {
    constexpr int moduli[AMBI_MOST_MODULI] = {256, 255, 253, 251, 247, 241, 239, 233, 229,
                                              227, 223, 217, 211, 199, 197, 193, 191};
    return moduli[index];
}

/* A scaled row's 2-norm is at most this, and over half of it. Each further modulus lets it grow by a few bits. */
constexpr double largestNorm = 1.48 * 0x1p54;

AMBI_HOST_DEVICE constexpr int extraBitsOf(int choice) { return choice == 0 ? 0 : 4 * choice - 1; }

/* By Cauchy and Schwarz, no sum exceeds the product of its rows' 2-norms. It must lie well within M / 2 of zero. */
constexpr bool moduliHoldEverySum() {
    double product = 1;
    for (int count = 1; count <= AMBI_MOST_MODULI; count++) {
        product *= modulusAt(count - 1);
        if (count < AMBI_LEAST_MODULI) continue;
        const double norm = largestNorm * (1 << extraBitsOf(count - AMBI_LEAST_MODULI));
        if (norm * norm > 0.495 * product) return false;
    }
    return true;
}
static_assert(moduliHoldEverySum());

constexpr int doubleBias = 1023, doubleFractionBits = 52;

/* Both are for normal, positive doubles. */
AMBI_DEVICE double doublePowerOfTwo(int exponent) {
    return bitCast<double>((uint64_t)(exponent + doubleBias) << doubleFractionBits);
}
AMBI_DEVICE int floorLog2(double value) { return (int)(bitCast<uint64_t>(value) >> doubleFractionBits) - doubleBias; }

/* Adding this to a smaller value rounds it to a whole number, which is then in the sum's low bits. */
constexpr double rounder = 0x1.8p52;

AMBI_DEVICE double roundToMultiple(double value, double unit) {
    return __dadd_rn(__dadd_rn(value, rounder * unit), -rounder * unit);
}

constexpr int limbBits = 22;
static_assert(largestNorm * (1 << extraBitsOf(AMBI_MODULUS_CHOICES - 1)) < 0x1p66, "the top limb is below 2^22");

/* The integer nearest a value, in signed digits of base 2^limbBits, from the lowest. */
struct Limbs {
    unsigned digits[AMBI_LIMBS];
};

AMBI_DEVICE Limbs limbsOf(double value) {
    Limbs limbs;
    AMBI_UNROLL
    for (int i = AMBI_LIMBS - 1; i >= 0; i--) {
        const double offset = rounder * (double)(INT64_C(1) << i * limbBits), sum = __dadd_rn(value, offset);
        limbs.digits[i] = (unsigned)bitCast<uint64_t>(sum);
        value -= __dadd_rn(sum, -offset);
    }
    return limbs;
}

/* Its top byte is the residue nearest zero. No division is needed: the integer over the modulus is summed modulo 1, in
 * 32-bit fixed point. That is off by at most 2^-10, and the possible values are at least 2^-8 apart. */
AMBI_DEVICE unsigned residueInTopByte(const Limbs &limbs, const unsigned (&fractions)[AMBI_LIMBS], int modulus) {
    constexpr unsigned half = 1 << 23;
    unsigned fraction = 0;
    AMBI_UNROLL
    for (int i = 0; i < AMBI_LIMBS; i++) fraction += limbs.digits[i] * fractions[i];
    return (unsigned)((int)fraction >> 8) * (unsigned)modulus + half;
}

/* M has this many bits above the unit. Then the high parts of all weights, each times a byte, add up exactly. */
constexpr int highBits = 40;

/* Adds up a number from its residues, in the moduli's units. The low parts' errors stay below 2^-37, and rounding to a
 * multiple of 2^-36 removes them from a number with few bits. So a product of small integers is exact. */
class RemainderSum {
    double high = 0, low = 0;

  public:
    AMBI_DEVICE void add(unsigned residue, ambiDoubleDouble weight) {
        high = fmaRounded((double)residue, weight.high, high);
        low = fmaRounded((double)residue, weight.low, low);
    }

    /* The one that is nearest zero, of the numbers that have these residues. */
    AMBI_DEVICE double nearestZero(ambiDoubleDouble product, double inverseProduct) const {
        const double multiples = roundToMultiple((high + low) * inverseProduct, 1);
        return fmaRounded(-multiples, product.high, high) +
               roundToMultiple(fmaRounded(-multiples, product.low, low), 0x1p-36);
    }
};

AMBI_DEVICE ambiDoubleDouble productOfModuli(int count) {
    ambiDoubleDouble product = {1, 0};
    for (int i = 0; i < count; i++) {
        const double modulus = modulusAt(i), high = multiplyRounded(product.high, modulus);
        product = {high, fmaRounded(product.low, modulus, fmaRounded(product.high, modulus, -high))};
    }
    return product;
}

/* The y nearest zero for which y M / modulus has the residue 1. */
AMBI_DEVICE int inverseOfCofactor(int index, int count) {
    const int modulus = modulusAt(index);
    int cofactor = 1, inverse = 1;
    for (int i = 0; i < count; i++)
        if (i != index) cofactor = cofactor * modulusAt(i) % modulus;
    for (int multiple = cofactor; multiple != 1; inverse++)
        multiple += multiple + cofactor < modulus ? cofactor : cofactor - modulus;
    return 2 * inverse > modulus ? inverse - modulus : inverse;
}

/* Fills in what belongs to one modulus of a choice, and with the first what they all share. */
AMBI_DEVICE void describeModulus(ambiModuli &chosen, int choice, int index) {
    const int count = AMBI_LEAST_MODULI + choice, modulus = modulusAt(index);
    const ambiDoubleDouble whole = productOfModuli(count);
    const int unitExponent = floorLog2(whole.high) + 1 - highBits;
    const double toUnits = doublePowerOfTwo(-unitExponent), high = roundToMultiple(whole.high * toUnits, 1);
    const double low = (whole.high * toUnits - high) + whole.low * toUnits;
    if (index == 0) {
        chosen.count = count;
        chosen.extraBits = extraBitsOf(choice);
        chosen.unitExponent = unitExponent;
        chosen.product = {high, low};
        chosen.inverseProduct = 1 / high;
    }
    chosen.moduli[index] = modulus;

    const double inverse = inverseOfCofactor(index, count), weight = roundToMultiple(inverse * high / modulus, 1);
    chosen.weights[index] = {weight, fmaRounded(inverse, low, inverse * high - weight * modulus) / modulus};

    int place = 1;
    for (unsigned &fraction : chosen.fractions[index]) {
        fraction = (unsigned)roundToMultiple(0x1p32 * place / modulus, 1);
        place = (place << limbBits) % modulus;
    }
}

} // namespace ambi::gemm
