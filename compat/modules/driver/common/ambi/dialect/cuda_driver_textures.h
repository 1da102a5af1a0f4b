/* The arrays, texture objects and surface objects of CUDA's driver API. They are the runtime's, described in other
 * words. */
#pragma once

#include <ambi/dialect/cuda_driver_parts.h>

typedef enum CUarray_format_enum {
    CU_AD_FORMAT_UNSIGNED_INT8 = 0x01,
    CU_AD_FORMAT_UNSIGNED_INT16,
    CU_AD_FORMAT_UNSIGNED_INT32,
    CU_AD_FORMAT_SIGNED_INT8 = 0x08,
    CU_AD_FORMAT_SIGNED_INT16,
    CU_AD_FORMAT_SIGNED_INT32,
    CU_AD_FORMAT_HALF = 0x10,
    CU_AD_FORMAT_FLOAT = 0x20
} CUarray_format;

typedef struct CUDA_ARRAY_DESCRIPTOR_st {
    size_t Width, Height;
    CUarray_format Format;
    unsigned NumChannels;
} CUDA_ARRAY_DESCRIPTOR;

typedef struct CUDA_RESOURCE_DESC_st {
    ambiResourceType resType;
    union {
        struct {
            ambiArray_t hArray;
        } array;
        struct {
            CUdeviceptr devPtr;
            CUarray_format format;
            unsigned numChannels;
            size_t sizeInBytes;
        } linear;
        struct {
            CUdeviceptr devPtr;
            CUarray_format format;
            unsigned numChannels;
            size_t width, height, pitchInBytes;
        } pitch2D;
    } res;
    unsigned flags;
} CUDA_RESOURCE_DESC;

enum { CU_TRSF_READ_AS_INTEGER = 0x01, CU_TRSF_NORMALIZED_COORDINATES = 0x02, CU_TRSF_SRGB = 0x10 };

typedef struct CUDA_TEXTURE_DESC_st {
    ambiTextureAddressMode addressMode[3];
    ambiTextureFilterMode filterMode;
    unsigned flags, maxAnisotropy;
    ambiTextureFilterMode mipmapFilterMode;
    float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
    float borderColor[4];
} CUDA_TEXTURE_DESC;

/* A format that is not known has no bits, which the runtime refuses. */
static inline ambiChannelFormatDesc ambiChannelsOfFormat(CUarray_format format, unsigned channels) {
    int bits = 0;
    ambiChannelFormatKind kind = ambiChannelFormatKindFloat;
    if (format == CU_AD_FORMAT_HALF || format == CU_AD_FORMAT_FLOAT) {
        bits = format == CU_AD_FORMAT_HALF ? 16 : 32;
    } else if (format >= CU_AD_FORMAT_SIGNED_INT8 && format <= CU_AD_FORMAT_SIGNED_INT32) {
        bits = 8 << (format - CU_AD_FORMAT_SIGNED_INT8);
        kind = ambiChannelFormatKindSigned;
    } else if (format >= CU_AD_FORMAT_UNSIGNED_INT8 && format <= CU_AD_FORMAT_UNSIGNED_INT32) {
        bits = 8 << (format - CU_AD_FORMAT_UNSIGNED_INT8);
        kind = ambiChannelFormatKindUnsigned;
    }
    if (channels == 0 || channels > 4) bits = 0;
    return ambiCreateChannelDesc(bits, channels > 1 ? bits : 0, channels > 2 ? bits : 0, channels > 3 ? bits : 0, kind);
}

/* The driver's arrays need no flag to be surfaces. */
static inline ambiError_t ambiCreateDriverArray(ambiArray_t *array, const CUDA_ARRAY_DESCRIPTOR *shape) {
    if (!shape) return ambiErrorInvalidValue;
    const ambiChannelFormatDesc format = ambiChannelsOfFormat(shape->Format, shape->NumChannels);
    return ambiMallocArray(array, &format, shape->Width, shape->Height, ambiArraySurfaceLoadStore);
}

static inline ambiError_t ambiRestateResource(ambiResourceDesc *resource, ambiChannelFormatDesc *format,
                                              const CUDA_RESOURCE_DESC *given) {
    if (!given) return ambiErrorInvalidValue;
    memset(resource, 0, sizeof *resource);
    resource->resType = given->resType;
    if (given->resType == ambiResourceTypeArray) {
        resource->res.array.array = given->res.array.hArray;
        return ambiGetChannelDesc(format, given->res.array.hArray);
    }
    /* Linear and pitched memory start with the same fields. */
    *format = ambiChannelsOfFormat(given->res.linear.format, given->res.linear.numChannels);
    resource->res.linear.devPtr = ambiPointerAt(given->res.linear.devPtr);
    resource->res.linear.desc = *format;
    if (given->resType == ambiResourceTypeLinear) {
        resource->res.linear.sizeInBytes = given->res.linear.sizeInBytes;
    } else {
        resource->res.pitch2D.width = given->res.pitch2D.width;
        resource->res.pitch2D.height = given->res.pitch2D.height;
        resource->res.pitch2D.pitchInBytes = given->res.pitch2D.pitchInBytes;
    }
    return ambiSuccess;
}

/* Unlike the runtime, the driver reads integers of 8 and 16 bits as fractions unless it is told not to. */
static inline ambiError_t ambiCreateDriverTexture(cudaTextureObject_t *texture, const CUDA_RESOURCE_DESC *given,
                                                  const CUDA_TEXTURE_DESC *modes, const void *view) {
    ambiResourceDesc resource;
    ambiChannelFormatDesc format;
    ambiTextureDesc sampling;
    if (!modes) return ambiErrorInvalidValue;
    AMBI_TRY(ambiRestateResource(&resource, &format, given));
    memset(&sampling, 0, sizeof sampling);
    memcpy(sampling.addressMode, modes->addressMode, sizeof sampling.addressMode);
    memcpy(sampling.borderColor, modes->borderColor, sizeof sampling.borderColor);
    sampling.filterMode = modes->filterMode;
    sampling.normalizedCoords = (modes->flags & CU_TRSF_NORMALIZED_COORDINATES) != 0;
    sampling.sRGB = (modes->flags & CU_TRSF_SRGB) != 0;
    if (format.f != ambiChannelFormatKindFloat && format.x < 32 && !(modes->flags & CU_TRSF_READ_AS_INTEGER))
        sampling.readMode = ambiReadModeNormalizedFloat;
    return cudaCreateTextureObject(texture, &resource, &sampling, view);
}

static inline ambiError_t ambiCreateDriverSurface(cudaSurfaceObject_t *surface, const CUDA_RESOURCE_DESC *given) {
    ambiResourceDesc resource;
    ambiChannelFormatDesc format;
    AMBI_TRY(ambiRestateResource(&resource, &format, given));
    return cudaCreateSurfaceObject(surface, &resource);
}
