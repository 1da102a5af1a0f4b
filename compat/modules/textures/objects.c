/* Texture and surface objects: each checks its descriptions, and puts an image's record in device memory. */
#include <stdbool.h>

#include "arrays.h"

static ambiError_t describeMemory(ambiImage *image, void *start, ambiChannelFormatDesc format, size_t width,
                                  size_t height, const char *call) {
    AMBI_TRY(ambiLayOutImage(image, format, make_ambiExtent(width, height, 0), call));
    AMBI_REFUSE_UNLESS(start && (uintptr_t)start % image->pitches[0] == 0, call,
                       "the memory is NULL, or not aligned to a texel");
    image->texels = start;
    return ambiSuccess;
}

static ambiError_t describeResource(ambiImage *image, const ambiResourceDesc *resource, const char *call) {
    const ambiArrayRecord *record = NULL;
    switch (resource->resType) {
    case ambiResourceTypeArray:
        AMBI_TRY(ambiOpenArray(&record, resource->res.array.array, call));
        *image = record->image;
        return ambiSuccess;
    case ambiResourceTypeLinear: {
        const __typeof__(resource->res.linear) *linear = &resource->res.linear;
        AMBI_TRY(describeMemory(image, linear->devPtr, linear->desc, 1, 0, call)); /* for a texel's size */
        return describeMemory(image, linear->devPtr, linear->desc, linear->sizeInBytes / image->pitches[0], 0, call);
    }
    case ambiResourceTypePitch2D: {
        const __typeof__(resource->res.pitch2D) *pitched = &resource->res.pitch2D;
        AMBI_TRY(describeMemory(image, pitched->devPtr, pitched->desc, pitched->width, pitched->height, call));
        AMBI_REFUSE_UNLESS(pitched->pitchInBytes >= image->pitches[1] && pitched->pitchInBytes % image->pitches[0] == 0,
                           call, "the pitch is less than a row, or not whole texels");
        image->pitches[1] = pitched->pitchInBytes;
        return ambiSuccess;
    }
    }
    return ambiFail(ambiErrorNotSupported, "%s: a resource here is an array, or linear or pitched memory", call);
}

static ambiError_t checkSampling(const ambiImage *image, const char *call) {
    const ambiTextureDesc *sampling = &image->sampling;
    const bool isFloat = image->kind == ambiChannelFormatKindFloat;
    const bool normalizes = sampling->readMode == ambiReadModeNormalizedFloat;
    const bool filters =
        sampling->filterMode == ambiFilterModeLinear && image->resource.resType != ambiResourceTypeLinear;
    bool areKnown = sampling->readMode <= ambiReadModeNormalizedFloat && sampling->filterMode <= ambiFilterModeLinear;
    for (int axis = 0; axis < 3; axis++) areKnown &= sampling->addressMode[axis] <= ambiAddressModeBorder;
    AMBI_REFUSE_UNLESS(areKnown, call, "an address, filter or read mode is not known");
    AMBI_REFUSE_UNLESS(!normalizes || isFloat || image->channelBytes < 4, call,
                       "only 8- and 16-bit integers can be read as normalized floats");
    AMBI_REFUSE_UNLESS(!filters || isFloat || normalizes, call,
                       "linear filtering needs floats, or integers that are read as floats");
    if (sampling->seamlessCubemap && filters)
        return ambiFail(ambiErrorNotSupported, "%s: there is no filtering across a cubemap's faces here", call);
    return sampling->sRGB ? ambiFail(ambiErrorNotSupported, "%s: there is no sRGB conversion here", call) : ambiSuccess;
}

/* The null stream's copy returns before other streams may see the record, so this waits for it. */
static ambiError_t publish(ambiImage_t *handle, const ambiImage *image) {
    void *record = NULL;
    AMBI_TRY(ambiMalloc(&record, sizeof *image));
    ambiError_t status = ambiMemcpy(record, image, sizeof *image, ambiMemcpyHostToDevice);
    if (status == ambiSuccess) status = ambiStreamSynchronize(NULL);
    if (status == ambiSuccess) *handle = record;
    else ambiFree(record);
    return status;
}

ambiError_t ambiCreateTexture(ambiImage_t *image, const ambiResourceDesc *resource, const ambiTextureDesc *sampling,
                              const void *view) {
    AMBI_REFUSE_UNLESS(image && resource && sampling, __func__, "the object or a description is NULL");
    if (view) return ambiFail(ambiErrorNotSupported, "%s: there are no resource views here", __func__);
    ambiImage made = {0};
    AMBI_TRY(describeResource(&made, resource, __func__));
    made.resource = *resource;
    made.sampling = *sampling;
    AMBI_TRY(checkSampling(&made, __func__));
    return publish(image, &made);
}

ambiError_t ambiCreateSurface(ambiImage_t *image, const ambiResourceDesc *resource) {
    AMBI_REFUSE_UNLESS(image && resource, __func__, "the object or its description is NULL");
    AMBI_REFUSE_UNLESS(resource->resType == ambiResourceTypeArray, __func__, "a surface needs an array");
    ambiImage made = {0};
    AMBI_TRY(describeResource(&made, resource, __func__));
    made.resource = *resource;
    return publish(image, &made);
}

ambiError_t ambiDestroyImage(ambiImage_t image) { return ambiFree((void *)image); }

ambiError_t ambiGetImageResource(ambiResourceDesc *resource, ambiImage_t image) {
    AMBI_REFUSE_UNLESS(resource && image, __func__, "the object or its description is NULL");
    return ambiMemcpy(resource, &image->resource, sizeof *resource, ambiMemcpyDeviceToHost);
}

ambiError_t ambiGetImageSampling(ambiTextureDesc *sampling, ambiImage_t image) {
    AMBI_REFUSE_UNLESS(sampling && image, __func__, "the object or its description is NULL");
    return ambiMemcpy(sampling, &image->sampling, sizeof *sampling, ambiMemcpyDeviceToHost);
}

ambiError_t ambiSetImageSampling(ambiImage_t image, const ambiTextureDesc *sampling) {
    ambiImage changed;
    AMBI_TRY(ambiMemcpy(&changed, image, sizeof changed, ambiMemcpyDeviceToHost));
    changed.sampling = *sampling;
    AMBI_TRY(checkSampling(&changed, "a texture reference"));
    AMBI_TRY(ambiMemcpy((void *)image, &changed, sizeof changed, ambiMemcpyHostToDevice));
    return ambiStreamSynchronize(NULL);
}
