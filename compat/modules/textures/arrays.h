/* What the host keeps of an array, which objects.c needs too. */
#pragma once

#include <ambi/dialect/textures.h>

typedef struct {
    uint64_t mark; /* tells it from a vendor's array, or other memory */
    ambiChannelFormatDesc format;
    ambiExtent extent; /* as it was given: in texels, and 0 along an axis that it lacks */
    unsigned flags;
    ambiImage image; /* its texels and their layout */
} ambiArrayRecord;

ambiError_t ambiOpenArray(const ambiArrayRecord **record, ambiArray_const_t array, const char *call);

/* Fills in an image's format, size and pitches, for packed rows. Refuses a format or a size that no texture has. */
ambiError_t ambiLayOutImage(ambiImage *image, ambiChannelFormatDesc format, ambiExtent extent, const char *call);

#define AMBI_REFUSE_UNLESS(condition, call, reason)                                                                    \
    do {                                                                                                               \
        if (!(condition)) return ambiFail(ambiErrorInvalidValue, "%s: %s", call, reason);                              \
    } while (0)
