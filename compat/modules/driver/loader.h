/* What modules.c and rtc.c need of a back end. Its on/BACKEND/modules.c has this, and the rest of modules.h. */
#pragma once

#include "images.h"

typedef struct {
    const char *backend;
    ambiImageKind kind; /* IMAGE_NVIDIA takes PTX too */
} ambiLoaderFacts;

extern const ambiLoaderFacts ambiLoader;

/* The image is of the back end's kind. `path` is the file that holds it as it is, or NULL. */
ambiError_t ambiLoadImage(const char *call, ambiModule_t *result, ambiImageView image, const char *path);

/* A kernel's arguments: their addresses, or a buffer of them with C's alignments. */
typedef struct {
    void **addresses;
    void *buffer;
    size_t bufferBytes;
} ambiFunctionArguments;

ambiError_t ambiStartFunction(ambiFunction_t function, const ambiFunctionLaunch *launch,
                              ambiFunctionArguments arguments);

/* Writes the options with which ambicc compiles for the current device, and leaves those empty that it does not need.
 */
enum { DEVICE_OPTIONS = 2, DEVICE_OPTION_BYTES = 64 };
void ambiOptionsForDevice(char options[DEVICE_OPTIONS][DEVICE_OPTION_BYTES], const ambiDeviceProp *device);
