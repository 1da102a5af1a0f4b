/* The kernel's side of textures and surfaces. Each read has two forms: one returns a T, and one stores it. */
#pragma once

#include <ambi/dialect/texels.h>

namespace ambi {

/* Either dialect's handle. The back end's own vendor has a handle of the other kind, so its functions of these names
 * stay beside ambi's as overloads. */
struct ImageHandle {
    ambiImage_t at;

    AMBI_DEVICE ImageHandle(ambiImage_t handle) : at(handle) {}
    AMBI_DEVICE ImageHandle(unsigned long long handle) : at(bitCast<ambiImage_t>(handle)) {}
};

template <int wanted> AMBI_DEVICE Texel sampleLine(const ambiImage &image, float x) {
    return sample<wanted, true>(image, {x}, 0);
}

/* The direction's longest component picks a face, and the other two a place on it, as the programming guide has it. */
template <int wanted> AMBI_DEVICE Texel sampleCube(const ambiImage &image, float x, float y, float z, int layer) {
    const bool isZ = fabsf(z) >= fabsf(x) && fabsf(z) >= fabsf(y), isY = !isZ && fabsf(y) >= fabsf(x);
    const float major = isZ ? z : isY ? y : x, sign = major < 0 ? -1 : 1;
    const float across = isZ ? sign * x : isY ? x : -sign * z, down = isY ? sign * z : -y;
    const int face = 2 * (isZ ? 2 : isY) + (major < 0);
    const float halfWidth = image.sampling.normalizedCoords ? 0.5f : 0.5f * (float)image.size[0];
    const float place[] = {(across / fabsf(major) + 1) * halfWidth, (down / fabsf(major) + 1) * halfWidth};
    return sample<wanted>(image, place, clampIndex(layer, image.size[2] / AMBI_CUBE_FACES) * AMBI_CUBE_FACES + face);
}

/* Linear memory has no modes, and reads as zeros outside. */
template <int wanted> AMBI_DEVICE Texel fetch(const ambiImage &image, int x) {
    return x >= 0 && x < image.size[0] ? readTexel<wanted>(image, x, 0, 0) : Texel{};
}

/* Where a surface keeps the T that is `x` bytes into a row, or NULL if it is outside and the mode ignores that. */
template <class T> AMBI_DEVICE void *surfaceAt(const ambiImage &image, int mode, int x, int y, int z) {
    const int rowLength = (int)(image.pitches[1] / sizeof(T)), column = x < 0 ? -1 : x / (int)sizeof(T);
    const int nearest[] = {clampIndex(column, rowLength), clampIndex(y, image.size[1]), clampIndex(z, image.size[2])};
    const bool isInside = column == nearest[0] && y == nearest[1] && z == nearest[2];
    if (rowLength == 0 || (unsigned)x % sizeof(T) != 0 || (!isInside && mode == ambiBoundaryModeTrap)) __trap();
    if (!isInside && mode == ambiBoundaryModeZero) return nullptr;
    return __builtin_assume_aligned(addressOf(image, 0, nearest[1], nearest[2]) + nearest[0] * sizeof(T), alignof(T));
}

template <class T> AMBI_DEVICE T readSurface(const ambiImage &image, int mode, int x, int y, int z) {
    Storage<T> value{};
    if (const void *from = surfaceAt<T>(image, mode, x, y, z)) __builtin_memcpy(&value, from, sizeof value);
    return bitCast<T>(value);
}

} // namespace ambi

#define AMBI_TEXTURE(name, texel, ...)                                                                                 \
    template <class T> AMBI_DEVICE T name(ambi::ImageHandle image, __VA_ARGS__) {                                      \
        return ambi::convertTexel<T>(ambi::texel);                                                                     \
    }                                                                                                                  \
    template <class T> AMBI_DEVICE void name(T *to, ambi::ImageHandle image, __VA_ARGS__) {                            \
        *to = ambi::convertTexel<T>(ambi::texel);                                                                      \
    }

AMBI_TEXTURE(tex1D, sampleLine<ambi::channelsOf<T>>(*image.at, x), float x)
AMBI_TEXTURE(tex2D, sample<ambi::channelsOf<T>>(*image.at, {x, y}, 0), float x, float y)
AMBI_TEXTURE(tex3D, sample<ambi::channelsOf<T>>(*image.at, {x, y, z}, 0), float x, float y, float z)
AMBI_TEXTURE(tex1DLayered, sample<ambi::channelsOf<T>>(*image.at, {x}, layer), float x, int layer)
AMBI_TEXTURE(tex2DLayered, sample<ambi::channelsOf<T>>(*image.at, {x, y}, layer), float x, float y, int layer)
AMBI_TEXTURE(texCubemap, sampleCube<ambi::channelsOf<T>>(*image.at, x, y, z, 0), float x, float y, float z)
AMBI_TEXTURE(texCubemapLayered, sampleCube<ambi::channelsOf<T>>(*image.at, x, y, z, layer), float x, float y, float z,
             int layer)
AMBI_TEXTURE(tex1Dfetch, fetch<ambi::channelsOf<T>>(*image.at, x), int x)
AMBI_TEXTURE(tex2Dgather, gather(*image.at, x, y, channel), float x, float y, int channel = 0)
#undef AMBI_TEXTURE

#define AMBI_UNPACK(...) __VA_ARGS__
#define AMBI_SURFACE(shape, place, ...)                                                                                \
    template <class T>                                                                                                 \
    AMBI_DEVICE void surf##shape##read(T *to, ambi::ImageHandle image, __VA_ARGS__, int mode = ambiBoundaryModeTrap) { \
        *to = ambi::readSurface<T>(*image.at, mode, AMBI_UNPACK place);                                                \
    }                                                                                                                  \
    template <class T>                                                                                                 \
    AMBI_DEVICE T surf##shape##read(ambi::ImageHandle image, __VA_ARGS__, int mode = ambiBoundaryModeTrap) {           \
        return ambi::readSurface<T>(*image.at, mode, AMBI_UNPACK place);                                               \
    }                                                                                                                  \
    template <class T>                                                                                                 \
    AMBI_DEVICE void surf##shape##write(T value, ambi::ImageHandle image, __VA_ARGS__,                                 \
                                        int mode = ambiBoundaryModeTrap) {                                             \
        if (void *to = ambi::surfaceAt<T>(*image.at, mode, AMBI_UNPACK place))                                         \
            __builtin_memcpy(to, &value, sizeof(T));                                                                   \
    }

AMBI_SURFACE(1D, (x, 0, 0), int x)
AMBI_SURFACE(2D, (x, y, 0), int x, int y)
AMBI_SURFACE(3D, (x, y, z), int x, int y, int z)
AMBI_SURFACE(1DLayered, (x, 0, layer), int x, int layer)
AMBI_SURFACE(2DLayered, (x, y, layer), int x, int y, int layer)
AMBI_SURFACE(Cubemap, (x, y, face), int x, int y, int face)
AMBI_SURFACE(CubemapLayered, (x, y, layerAndFace), int x, int y, int layerAndFace)
#undef AMBI_SURFACE
#undef AMBI_UNPACK
