/* What a texture unit does, as the CUDA programming guide describes it and an H100 shows: addressing, conversion and
 * filtering. */
#pragma once

#include <ambi/dialect/textures.h>

namespace ambi {

/* A channel as a fetch gives it: an integer, extended to 32 bits, or the bits of a float. */
struct Texel {
    unsigned channels[4];
};

AMBI_DEVICE unsigned floatBitsOfHalf(unsigned half) {
    constexpr unsigned sign = 0x8000, infinity = 0x7c00, floatInfinity = 0x7f800000;
    const unsigned magnitude = half & ~sign, moved = magnitude << 13; /* the mantissas differ by 13 bits */
    constexpr unsigned smallestNormal = 0x400, biasChange = (127 - 15) << 23;
    const unsigned finite =
        magnitude < smallestNormal ? __float_as_uint((float)magnitude * 0x1p-24f) : moved + biasChange;
    return (half & sign) << 16 | (magnitude >= infinity ? floatInfinity | moved : finite);
}

template <class Stored> AMBI_DEVICE unsigned readInteger(const ambiImage &image, const char *address) {
    const Stored value = *reinterpret_cast<const Stored *>(address);
    if (image.sampling.readMode == ambiReadModeElementType) return (unsigned)(int)value;
    constexpr float largest = (1 << (8 * sizeof(Stored) - isSigned<Stored>)) - 1;
    return __float_as_uint(fmaxf((float)value / largest, -1));
}

AMBI_DEVICE unsigned readChannel(const ambiImage &image, const char *address) {
    if (image.channelBytes == 4) {
        unsigned bits;
        __builtin_memcpy(&bits, __builtin_assume_aligned(address, sizeof bits), sizeof bits);
        return bits;
    }
    if (image.kind == ambiChannelFormatKindFloat)
        return floatBitsOfHalf(*reinterpret_cast<const unsigned short *>(address));
    const bool hasSign = image.kind == ambiChannelFormatKindSigned;
    if (image.channelBytes == 2)
        return hasSign ? readInteger<short>(image, address) : readInteger<unsigned short>(image, address);
    return hasSign ? readInteger<signed char>(image, address) : readInteger<unsigned char>(image, address);
}

AMBI_DEVICE char *addressOf(const ambiImage &image, int x, int y, int z) {
    return image.texels + (size_t)x * image.pitches[0] + (size_t)y * image.pitches[1] + (size_t)z * image.pitches[2];
}

/* The index of a texel that lies in the border. */
constexpr int inBorder = -1;

/* The border's color is given as the bits that a fetch returns. Channels after the first `wanted` are not read. */
template <int wanted> AMBI_DEVICE Texel readTexel(const ambiImage &image, int x, int y, int z) {
    const bool isInside = x != inBorder && y != inBorder && z != inBorder;
    Texel texel{};
    AMBI_UNROLL
    for (int i = 0; i < wanted; i++) {
        if (i >= image.channels) continue; /* clang 15 cannot unroll past a break */
        texel.channels[i] = isInside ? readChannel(image, addressOf(image, x, y, z) + i * image.channelBytes)
                                     : __float_as_uint(image.sampling.borderColor[i]);
    }
    return texel;
}

AMBI_DEVICE int clampIndex(int index, int size) { return index < 0 ? 0 : index < size ? index : size - 1; }

/* Wrapping and mirroring need normalized coordinates, and otherwise clamp. */
AMBI_DEVICE ambiTextureAddressMode modeAlong(const ambiImage &image, int axis) {
    const ambiTextureAddressMode mode = image.sampling.addressMode[axis];
    return image.sampling.normalizedCoords || mode == ambiAddressModeBorder ? mode : ambiAddressModeClamp;
}

/* `index` lies within a texel of the first period: 0 to the size, or for a mirror twice that. */
AMBI_DEVICE int applyMode(int index, int size, ambiTextureAddressMode mode) {
    if (index >= 0 && index < size) return index;
    if (mode == ambiAddressModeBorder) return inBorder;
    if (mode == ambiAddressModeWrap) return index < 0 ? index + size : index - size;
    if (mode == ambiAddressModeMirror && index >= size) index = size - 1 - (index - size);
    return clampIndex(index, size);
}

/* Weights are in 256ths. What follows gives an H100's results, bit for bit where the sums are exact. */
constexpr int weightBits = 8, wholeWeight = 1 << weightBits;

/* The two texels that a coordinate lies between, and the weight of the second. */
struct Span {
    int indices[2];
    int weight;
};

/* A place on an axis is a number of texels, with this many bits after the point. */
constexpr int placeBits = 22;
constexpr float placeScale = 1 << placeBits;

/* NaN gives 0. */
AMBI_DEVICE float limited(float x, float least, float most) {
    return x != x ? 0 : x < least ? least : x > most ? most : x;
}

AMBI_DEVICE long long fixedPoint(float x) {
    const long long truncated = (long long)(x * placeScale);
    return truncated - (x * placeScale < (float)truncated); /* floorf is a call of the C library on the CPU */
}

/* A normalized coordinate loses its last bit before it is scaled, unless the image is large. */
AMBI_DEVICE long long cutToBits(long long normalized, const ambiImage &image) {
    constexpr int largestSmall = 8192;
    return image.size[0] > largestSmall || image.size[1] > largestSmall ? normalized : normalized & ~1LL;
}

AMBI_DEVICE long long placeAlong(const ambiImage &image, int axis, float coordinate) {
    constexpr float farthest = 0x1p24f; /* from here on, every float is a whole number of periods */
    const int size = image.size[axis];
    if (!image.sampling.normalizedCoords) return fixedPoint(limited(coordinate, -1, (float)size + 1));
    const ambiTextureAddressMode mode = modeAlong(image, axis);
    const long long period = (mode == ambiAddressModeMirror ? 2 : 1) << placeBits;
    const long long normalized = mode == ambiAddressModeWrap || mode == ambiAddressModeMirror
                                     ? fixedPoint(limited(coordinate, -farthest, farthest)) & (period - 1)
                                     : fixedPoint(limited(coordinate, -1, 2));
    return cutToBits(normalized, image) * size;
}

/* Without `isBetween`, the span is the one texel that holds the coordinate. */
AMBI_DEVICE Span locate(const ambiImage &image, int axis, float coordinate, bool isBetween) {
    constexpr int spareBits = placeBits - weightBits;
    const int size = image.size[axis];
    const ambiTextureAddressMode mode = modeAlong(image, axis);
    const long long place = placeAlong(image, axis, coordinate);
    if (!isBetween) return {{applyMode((int)(place >> placeBits), size, mode), 0}, 0};
    const long long steps =
        ((place + (1 << (spareBits - 1))) >> spareBits) - wholeWeight / 2; /* from the first centre */
    const int whole = (int)(steps >> weightBits);
    const bool isClamped = mode == ambiAddressModeClamp && (whole < 0 || whole >= size - 1);
    return {{applyMode(whole, size, mode), applyMode(whole + 1, size, mode)},
            isClamped ? 0 : (int)(steps & (wholeWeight - 1))};
}

/* The part of `total` that goes to one side of a span. The side `roundsUp` has the nearest number, and the other the
 * rest. */
AMBI_DEVICE int shareOf(int total, Span span, int side, int roundsUp) {
    const int nearest = (total * (roundsUp ? span.weight : wholeWeight - span.weight) + wholeWeight / 2) >> weightBits;
    return side == roundsUp ? nearest : total - nearest;
}

/* Of a value that is not negative. */
AMBI_DEVICE float roundHalfUp(float x) { return (float)(((int)(2 * x) + 1) >> 1); }

/* `dimensions` of the coordinates count. A texture of fewer than three is a layer of its image. */
template <int wanted, bool isLine = false, int dimensions>
AMBI_DEVICE Texel sample(const ambiImage &image, const float (&coordinates)[dimensions], int layer) {
    const bool filters = image.sampling.filterMode == ambiFilterModeLinear;
    Span spans[3] = {};
    spans[2].indices[0] = clampIndex(layer, image.size[2]);
    AMBI_UNROLL
    for (int axis = 0; axis < dimensions; axis++) spans[axis] = locate(image, axis, coordinates[axis], filters);
    if (!filters) return readTexel<wanted>(image, spans[0].indices[0], spans[1].indices[0], spans[2].indices[0]);

    /* A line without layers is a plane of one row that is read at its edge, so half of it is any border above. */
    const bool hasBorderAbove = isLine && image.sampling.addressMode[1] == ambiAddressModeBorder;
    if (hasBorderAbove) spans[1] = {{inBorder, 0}, wholeWeight / 2};
    /* Unsigned fractions are filtered as 16-bit integers. */
    constexpr float largest = 0xffff;
    const bool isFixedPoint = image.kind == ambiChannelFormatKindUnsigned;

    float sums[4] = {};
    for (int corner = 0; corner < (hasBorderAbove ? 4 : 1 << dimensions); corner++) {
        const int x = corner & 1, y = corner >> 1 & 1, z = corner >> 2;
        const int weight = shareOf(shareOf(shareOf(wholeWeight, spans[2], z, 1), spans[0], x, 1), spans[1], y, x);
        if (weight == 0) continue; /* so that an infinite neighbour gives no NaN */
        const auto index = [&](int axis, int side) { return side ? spans[axis].indices[1] : spans[axis].indices[0]; };
        const Texel texel = readTexel<wanted>(image, index(0, x), index(1, y), index(2, z));
        for (int i = 0; i < wanted; i++) {
            const float value = __uint_as_float(texel.channels[i]);
            sums[i] += (float)weight / wholeWeight * (isFixedPoint ? roundHalfUp(__saturatef(value) * largest) : value);
        }
    }
    for (int i = 0; i < wanted && isFixedPoint; i++) sums[i] = roundHalfUp(sums[i]) / largest;
    return bitCast<Texel>(sums);
}

/* One channel of each of the four texels that filtering would blend, anticlockwise from the last row's first. */
AMBI_DEVICE Texel gather(const ambiImage &image, float x, float y, int channel) {
    const Span across = locate(image, 0, x, true), down = locate(image, 1, y, true);
    const auto at = [&](int column, int row) {
        return readTexel<4>(image, across.indices[column], down.indices[row], 0).channels[channel & 3];
    };
    return {{at(0, 1), at(1, 1), at(1, 0), at(0, 0)}};
}

/* As on a GPU, a program that asks for the wrong type gets the bits. */
template <class T> AMBI_DEVICE T convertTexel(const Texel &texel) {
    using Channel = ChannelOf<T>;
    static_assert(sizeof(Channel) <= sizeof(unsigned) && (isInteger<Channel> || isSame<Channel, float>),
                  "a texture gives floats, or integers of at most 32 bits");
    Unsigned<sizeof(Channel)> channels[channelsOf<T>];
    for (int i = 0; i < channelsOf<T>; i++) channels[i] = (Unsigned<sizeof(Channel)>)texel.channels[i];
    return bitCast<T>(channels);
}

} // namespace ambi
