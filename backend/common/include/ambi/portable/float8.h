/* The 8-bit floats of <ambi/tile.h> and the matmul. They have OCP's formats on every back end. */
#pragma once

namespace ambi {

/* A code is a sign bit and a magnitude. Past `largest` come E5M2's infinity, and NaN. */
template <int fractionBits, int bias, unsigned largest> struct Float8 {
    unsigned char bits;

    Float8() = default;

    /* To nearest, with ties to even. Whatever is too large, an infinity too, becomes the largest finite value. */
    AMBI_HOST_DEVICE explicit Float8(float value) {
        const unsigned wide = bitCast<unsigned>(value) & ~floatSign;
        const unsigned half = (1u << (droppedBits - 1)) - 1 + (wide >> droppedBits & 1);
        unsigned magnitude = (wide - rebias + half) >> droppedBits;
        if (wide < rebias + (1u << floatFractionBits)) magnitude = (unsigned)rintf(fabsf(value) / leastStep);
        if (magnitude > largest) magnitude = value != value ? nan : largest;
        bits = (unsigned char)(magnitude | (bitCast<unsigned>(value) & floatSign ? sign : 0));
    }

    AMBI_HOST_DEVICE operator float() const {
        const unsigned magnitude = bits & ~sign;
        float size = bitCast<float>((magnitude << droppedBits) + rebias);
        if (magnitude >> fractionBits == 0) size = (float)magnitude * leastStep;
        if (magnitude > largest) size = magnitude % (1 << fractionBits) == 0 ? INFINITY : NAN;
        return bits & sign ? -size : size;
    }

  private:
    static constexpr int floatFractionBits = 23, floatBias = 127, droppedBits = floatFractionBits - fractionBits;
    static constexpr unsigned sign = 0x80, nan = 0x7F, floatSign = 0x80000000;
    static constexpr unsigned rebias = (unsigned)(floatBias - bias) << floatFractionBits;
    static constexpr float leastStep = 1.0f / (1 << (bias - 1 + fractionBits));
};

} // namespace ambi

using ambiFloat8E4M3 = ambi::Float8<3, 7, 0x7E>;  /* up to 448 */
using ambiFloat8E5M2 = ambi::Float8<2, 15, 0x7B>; /* up to 57,344 */

namespace ambi {

template <class T> constexpr bool isFloat8 = isOneOf<T, ambiFloat8E4M3, ambiFloat8E5M2>;

/* E4M3 as gfx942 reads it: each code is half of OCP's, but 0x80 is the only NaN, and there is no -0. */
enum class E4M3Fnuz : unsigned char {};

} // namespace ambi
