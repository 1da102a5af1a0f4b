/* The host's side of textures and surfaces, for C and C++, with CUDA's rules. An array is plain device memory with its
 * rows packed. A texture or a surface is an image: a record in device memory, which sampling.h reads. */
#pragma once

#include <ambi/runtime.h>

AMBI_BEGIN_C

typedef enum ambiChannelFormatKind {
    ambiChannelFormatKindSigned,
    ambiChannelFormatKindUnsigned,
    ambiChannelFormatKindFloat,
    ambiChannelFormatKindNone
} ambiChannelFormatKind;

typedef struct ambiChannelFormatDesc {
    int x, y, z, w; /* the bits of each channel */
    ambiChannelFormatKind f;
} ambiChannelFormatDesc;

/* The back end's own handle, so that it fits ambiMemcpy3DParms. The back end never sees one of these arrays. */
typedef __typeof__(((ambiMemcpy3DParms *)NULL)->srcArray) ambiArray_t;
typedef const __typeof__(*(ambiArray_t)NULL) *ambiArray_const_t;

enum {
    ambiArrayDefault = 0,
    ambiArrayLayered = 1,
    ambiArraySurfaceLoadStore = 2,
    ambiArrayCubemap = 4,
    ambiArrayTextureGather = 8
};

enum { AMBI_CUBE_FACES = 6 }; /* each is a layer of the array */

typedef enum ambiResourceType {
    ambiResourceTypeArray = 0,
    ambiResourceTypeLinear = 2,
    ambiResourceTypePitch2D = 3
} ambiResourceType;

typedef struct ambiResourceDesc {
    ambiResourceType resType;
    union {
        struct {
            ambiArray_t array;
        } array;
        struct {
            void *devPtr;
            ambiChannelFormatDesc desc;
            size_t sizeInBytes;
        } linear;
        struct {
            void *devPtr;
            ambiChannelFormatDesc desc;
            size_t width, height, pitchInBytes;
        } pitch2D;
    } res;
} ambiResourceDesc;

typedef enum ambiTextureAddressMode {
    ambiAddressModeWrap,
    ambiAddressModeClamp,
    ambiAddressModeMirror,
    ambiAddressModeBorder
} ambiTextureAddressMode;
typedef enum ambiTextureFilterMode { ambiFilterModePoint, ambiFilterModeLinear } ambiTextureFilterMode;
typedef enum ambiTextureReadMode { ambiReadModeElementType, ambiReadModeNormalizedFloat } ambiTextureReadMode;
typedef enum ambiSurfaceBoundaryMode {
    ambiBoundaryModeZero,
    ambiBoundaryModeClamp,
    ambiBoundaryModeTrap
} ambiSurfaceBoundaryMode;

typedef struct ambiTextureDesc {
    ambiTextureAddressMode addressMode[3];
    ambiTextureFilterMode filterMode;
    ambiTextureReadMode readMode;
    int sRGB;
    float borderColor[4];
    int normalizedCoords;
    /* The rest matter only to mipmaps and cubemaps. */
    unsigned maxAnisotropy;
    ambiTextureFilterMode mipmapFilterMode;
    float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
    int disableTrilinearOptimization, seamlessCubemap;
} ambiTextureDesc;

typedef struct ambiImage {
    char *texels;
    int size[3];       /* in texels, and at least 1. The third counts an array's layers, if it has them */
    size_t pitches[3]; /* in bytes, from a texel to the next along each axis */
    int channels, channelBytes;
    ambiChannelFormatKind kind;
    ambiTextureDesc sampling;
    ambiResourceDesc resource;
} ambiImage;
typedef const ambiImage *ambiImage_t;

ambiError_t ambiMalloc3DArray(ambiArray_t *array, const ambiChannelFormatDesc *format, ambiExtent extent,
                              unsigned flags AMBI_DEFAULT(0));
ambiError_t ambiMallocArray(ambiArray_t *array, const ambiChannelFormatDesc *format, size_t width,
                            size_t height AMBI_DEFAULT(0), unsigned flags AMBI_DEFAULT(0));
ambiError_t ambiFreeArray(ambiArray_t array);
ambiError_t ambiArrayGetInfo(ambiChannelFormatDesc *format, ambiExtent *extent, unsigned *flags, ambiArray_t array);
ambiError_t ambiGetChannelDesc(ambiChannelFormatDesc *format, ambiArray_const_t array);

/* Finds a rectangle that starts `x` bytes into row `y`, and refuses one that leaves the array. */
ambiError_t ambiFindRectangle(ambiPitchedPtr *found, ambiArray_const_t array, size_t x, size_t y, size_t widthBytes,
                              size_t height);
/* The same for a run of bytes, which goes on from one row to the next. */
ambiError_t ambiFindRun(void **found, ambiArray_const_t array, size_t x, size_t y, size_t bytes);
/* The same copy with pointers in place of any arrays. */
ambiError_t ambiResolveArrays(ambiMemcpy3DParms *resolved, const ambiMemcpy3DParms *copy);

/* `view` must be NULL. */
ambiError_t ambiCreateTexture(ambiImage_t *image, const ambiResourceDesc *resource, const ambiTextureDesc *sampling,
                              const void *view);
ambiError_t ambiCreateSurface(ambiImage_t *image, const ambiResourceDesc *resource);
ambiError_t ambiDestroyImage(ambiImage_t image);
ambiError_t ambiGetImageResource(ambiResourceDesc *resource, ambiImage_t image);
ambiError_t ambiGetImageSampling(ambiTextureDesc *sampling, ambiImage_t image);
/* No kernel may be using the image. */
ambiError_t ambiSetImageSampling(ambiImage_t image, const ambiTextureDesc *sampling);

AMBI_END_C

static inline ambiChannelFormatDesc ambiCreateChannelDesc(int x, int y, int z, int w, ambiChannelFormatKind kind) {
    const ambiChannelFormatDesc format = {x, y, z, w, kind};
    return format;
}

#define AMBI_HALF_FORMAT(suffix, ...)                                                                                  \
    static inline ambiChannelFormatDesc ambiCreateChannelDescHalf##suffix(void) {                                      \
        return ambiCreateChannelDesc(__VA_ARGS__, ambiChannelFormatKindFloat);                                         \
    }
AMBI_HALF_FORMAT(, 16, 0, 0, 0)
AMBI_HALF_FORMAT(1, 16, 0, 0, 0)
AMBI_HALF_FORMAT(2, 16, 16, 0, 0)
AMBI_HALF_FORMAT(4, 16, 16, 16, 16)
#undef AMBI_HALF_FORMAT

#ifdef __cplusplus
extern "C++" {
namespace ambi {

/* The type of one channel of a scalar or a vector. */
template <class T, class = void> struct Channels { using Type = T; };
template <class T> struct Channels<T, decltype(void(sizeof(T::x)))> { using Type = decltype(T::x); };
template <class T> using ChannelOf = typename Channels<T>::Type;
template <class T> constexpr int channelsOf = sizeof(T) / sizeof(ChannelOf<T>);

} // namespace ambi

template <class T> ambiChannelFormatDesc ambiCreateChannelDesc() {
    using Channel = ambi::ChannelOf<T>;
    constexpr int bits = 8 * sizeof(Channel), channels = ambi::channelsOf<T>;
    const bool isFloat = (float)Channel(0.5f) != 0, isSigned = (float)Channel(-1) < 0;
    const ambiChannelFormatKind integerKind = isSigned ? ambiChannelFormatKindSigned : ambiChannelFormatKindUnsigned;
    return {bits, channels > 1 ? bits : 0, channels > 2 ? bits : 0, channels > 3 ? bits : 0,
            isFloat ? ambiChannelFormatKindFloat : integerKind};
}
}
#endif

#include <ambi/dialect/array_copies.h>
