/* Arrays: their formats, their memory, and the places that a copy names in them. */
#include "arrays.h"

#include <stdbool.h>

static const uint64_t arrayMark = 0x7961727261626d61;

/* Along one axis, so that twice a size is well within an int. */
enum { MAX_TEXELS = 1 << 29 };

static size_t atLeastOne(size_t size) { return size ? size : 1; }

ambiError_t ambiLayOutImage(ambiImage *image, ambiChannelFormatDesc format, ambiExtent extent, const char *call) {
    const int bits = format.x;
    image->channels = format.w ? 4 : format.y ? 2 : 1;
    image->channelBytes = bits / 8;
    image->kind = format.f;
    const bool areAlike =
        format.y == (image->channels > 1 ? bits : 0) && format.z == format.w && (!format.w || format.w == bits);
    const bool isInteger = format.f == ambiChannelFormatKindSigned || format.f == ambiChannelFormatKindUnsigned;
    const bool isKnown = (isInteger && bits == 8) ||
                         ((isInteger || format.f == ambiChannelFormatKindFloat) && (bits == 16 || bits == 32));
    AMBI_REFUSE_UNLESS(areAlike && isKnown, call,
                       "a texel has 1, 2 or 4 equal channels, of 8-, 16- or 32-bit integers or 16- or 32-bit floats");

    const size_t sizes[] = {extent.width, atLeastOne(extent.height), atLeastOne(extent.depth)};
    size_t bytes = (size_t)image->channels * (size_t)image->channelBytes;
    for (int axis = 0; axis < 3; axis++) {
        image->size[axis] = (int)sizes[axis];
        image->pitches[axis] = bytes;
        const bool fits = sizes[axis] <= MAX_TEXELS && !__builtin_mul_overflow(bytes, sizes[axis], &bytes);
        AMBI_REFUSE_UNLESS(fits && bytes > 0, call, "the width is 0, or the size is too large");
    }
    return ambiSuccess;
}

ambiError_t ambiOpenArray(const ambiArrayRecord **record, ambiArray_const_t array, const char *call) {
    *record = (const ambiArrayRecord *)array;
    if (array && (*record)->mark == arrayMark) return ambiSuccess;
    ambiFail(ambiErrorInvalidResourceHandle, "%s: this is not an array", call);
    return ambiErrorInvalidResourceHandle;
}

ambiError_t ambiMalloc3DArray(ambiArray_t *array, const ambiChannelFormatDesc *format, ambiExtent extent,
                              unsigned flags) {
    AMBI_REFUSE_UNLESS(array && format, __func__, "the array or its format is NULL");
    if (flags & ~(unsigned)(ambiArrayLayered | ambiArraySurfaceLoadStore | ambiArrayCubemap | ambiArrayTextureGather))
        return ambiFail(ambiErrorNotSupported, "%s: there are no sparse arrays here", __func__);
    if (flags & ambiArrayCubemap) {
        const size_t faces =
            flags & ambiArrayLayered ? extent.depth / AMBI_CUBE_FACES * AMBI_CUBE_FACES : AMBI_CUBE_FACES;
        AMBI_REFUSE_UNLESS(extent.width == extent.height && extent.depth == faces, __func__,
                           "a cubemap is square, with a depth of 6 for each layer");
    }
    if (flags & ambiArrayLayered)
        AMBI_REFUSE_UNLESS(extent.depth, __func__, "a layered array's depth counts its layers");
    else AMBI_REFUSE_UNLESS(extent.height || !extent.depth, __func__, "an array with a depth needs a height");

    ambiArrayRecord made = {.mark = arrayMark, .format = *format, .extent = extent, .flags = flags};
    AMBI_TRY(ambiLayOutImage(&made.image, *format, extent, __func__));
    AMBI_TRY(ambiMalloc((void **)&made.image.texels, made.image.pitches[2] * (size_t)made.image.size[2]));
    ambiArrayRecord *record = malloc(sizeof *record);
    if (!record) {
        ambiFree(made.image.texels);
        return ambiFail(ambiErrorMemoryAllocation, "%s: the host is out of memory", __func__);
    }
    *record = made;
    *array = (ambiArray_t)record;
    return ambiSuccess;
}

ambiError_t ambiMallocArray(ambiArray_t *array, const ambiChannelFormatDesc *format, size_t width, size_t height,
                            unsigned flags) {
    return ambiMalloc3DArray(array, format, make_ambiExtent(width, height, 0), flags);
}

ambiError_t ambiFreeArray(ambiArray_t array) {
    if (!array) return ambiSuccess;
    const ambiArrayRecord *record = NULL;
    AMBI_TRY(ambiOpenArray(&record, array, __func__));
    const ambiError_t status = ambiFree(record->image.texels);
    free(array);
    return status;
}

ambiError_t ambiArrayGetInfo(ambiChannelFormatDesc *format, ambiExtent *extent, unsigned *flags, ambiArray_t array) {
    const ambiArrayRecord *record = NULL;
    AMBI_TRY(ambiOpenArray(&record, array, __func__));
    if (format) *format = record->format;
    if (extent) *extent = record->extent;
    if (flags) *flags = record->flags;
    return ambiSuccess;
}

ambiError_t ambiGetChannelDesc(ambiChannelFormatDesc *format, ambiArray_const_t array) {
    AMBI_REFUSE_UNLESS(format, __func__, "the format is NULL");
    return ambiArrayGetInfo(format, NULL, NULL, (ambiArray_t)array);
}

#define COPY "a copy with an array"
#define LEAVES "it reaches outside the array"

static bool fitsIn(size_t length, size_t first, size_t count) { return first <= length && count <= length - first; }

ambiError_t ambiFindRectangle(ambiPitchedPtr *found, ambiArray_const_t array, size_t x, size_t y, size_t widthBytes,
                              size_t height) {
    const ambiArrayRecord *record = NULL;
    AMBI_TRY(ambiOpenArray(&record, array, COPY));
    const ambiImage *image = &record->image;
    const size_t rowBytes = image->pitches[1];
    AMBI_REFUSE_UNLESS(fitsIn(rowBytes, x, widthBytes) && fitsIn((size_t)image->size[1], y, height), COPY, LEAVES);
    *found = make_ambiPitchedPtr(image->texels + y * rowBytes + x, rowBytes, widthBytes, height);
    return ambiSuccess;
}

ambiError_t ambiFindRun(void **found, ambiArray_const_t array, size_t x, size_t y, size_t bytes) {
    ambiPitchedPtr start = {0};
    AMBI_TRY(ambiFindRectangle(&start, array, x, y, 0, 0));
    const size_t planeBytes = ((const ambiArrayRecord *)array)->image.pitches[2];
    AMBI_REFUSE_UNLESS(fitsIn(planeBytes, y * start.pitch + x, bytes), COPY, LEAVES);
    *found = start.ptr;
    return ambiSuccess;
}

/* One end of a copy. With an array at either end the extent's width counts texels, and so does that end's x. */
static ambiError_t resolveEnd(ambiArray_t *array, ambiPitchedPtr *memory, ambiPos *start, ambiExtent extent,
                              size_t *texelBytes) {
    if (!*array) return ambiSuccess;
    const ambiArrayRecord *record = NULL;
    AMBI_TRY(ambiOpenArray(&record, *array, COPY));
    const ambiImage *image = &record->image;
    AMBI_REFUSE_UNLESS(!memory->ptr, COPY, "one end has both an array and a pointer");
    AMBI_REFUSE_UNLESS(!*texelBytes || *texelBytes == image->pitches[0], COPY, "the two arrays' texels differ in size");
    AMBI_REFUSE_UNLESS(fitsIn((size_t)image->size[0], start->x, extent.width) &&
                           fitsIn((size_t)image->size[1], start->y, extent.height) &&
                           fitsIn((size_t)image->size[2], start->z, extent.depth),
                       COPY, LEAVES);
    *texelBytes = image->pitches[0];
    *array = NULL;
    *memory = make_ambiPitchedPtr(image->texels, image->pitches[1], image->pitches[1], (size_t)image->size[1]);
    start->x *= *texelBytes;
    return ambiSuccess;
}

ambiError_t ambiResolveArrays(ambiMemcpy3DParms *resolved, const ambiMemcpy3DParms *copy) {
    AMBI_REFUSE_UNLESS(copy, "ambiMemcpy3D", "the copy is NULL");
    *resolved = *copy;
    size_t texelBytes = 0;
    AMBI_TRY(resolveEnd(&resolved->srcArray, &resolved->srcPtr, &resolved->srcPos, copy->extent, &texelBytes));
    AMBI_TRY(resolveEnd(&resolved->dstArray, &resolved->dstPtr, &resolved->dstPos, copy->extent, &texelBytes));
    resolved->extent.width *= atLeastOne(texelBytes);
    return ambiSuccess;
}
