/* IEEE binary16 and bfloat16 in software: the bits of each, to and from float. */
#pragma once

namespace ambi {

/* Drops `bits` low bits, rounding to nearest with ties to even. */
AMBI_HOST_DEVICE unsigned shiftRounded(unsigned value, int bits) {
    return (value + (1u << (bits - 1)) - 1 + (value >> bits & 1)) >> bits;
}

struct SoftwareHalf {
    static AMBI_HOST_DEVICE unsigned short narrow(float value) {
        const unsigned bits = bitCast<unsigned>(value), sign = bits >> 16 & 0x8000, size = bits & 0x7fffffff;
        const int exponent = (int)(size >> 23) - 127;
        if (size > 0x7f800000) return 0x7fff;
        if (exponent > 15) return (unsigned short)(sign | 0x7c00);
        if (exponent < -25) return (unsigned short)sign;
        if (exponent < -14) return (unsigned short)(sign | shiftRounded((size & 0x7fffff) | 0x800000, -1 - exponent));
        return (unsigned short)(sign | shiftRounded(size - ((127u - 15) << 23), 13));
    }

    static AMBI_HOST_DEVICE float widen(unsigned short bits) {
        const unsigned sign = (bits & 0x8000u) << 16, size = bits & 0x7fffu;
        if (size < 0x400) return bitCast<float>(sign | bitCast<unsigned>((float)size * 0x1p-24f));
        return bitCast<float>(sign | ((size << 13) + ((size >= 0x7c00 ? 255u - 31 : 127u - 15) << 23)));
    }
};

struct SoftwareBfloat16 {
    static AMBI_HOST_DEVICE unsigned short narrow(float value) {
        return value != value ? 0x7fff : (unsigned short)shiftRounded(bitCast<unsigned>(value), 16);
    }

    static AMBI_HOST_DEVICE float widen(unsigned short bits) { return bitCast<float>((unsigned)bits << 16); }
};

/* Narrows value + residue to a float whose last bit is set if anything was lost, so that rounding it again to
 * 16 bits gives what one rounding would. The residue is far smaller than the value. */
AMBI_HOST_DEVICE float roundToOdd(double value, double residue = 0) {
    const float nearest = (float)value;
    const double excess = value != nearest ? value - nearest : residue;
    if (!(excess < 0 || excess > 0)) return nearest;
    return bitCast<float>(bitCast<unsigned>(redirect<Rounding::TowardZero>(nearest, excess)) | 1u);
}

} // namespace ambi
