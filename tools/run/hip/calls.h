/* What the stand-in's calls share. They keep the binary interface of HIP 5, 6 and 7 at once, so they include none of
 * HIP's headers. The CPU back end does their work: its handles serve as HIP's, and its error codes are the same. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#include <ambi/runtime.h>

/* HIP's codes that ambi has no name for. */
#define ERROR_INVALID_IMAGE ((ambiError_t)200)
#define ERROR_FILE_NOT_FOUND ((ambiError_t)301)
#define ERROR_NOT_FOUND ((ambiError_t)500)

/* The major version in the name by which the program asked for the runtime. */
int runtimeMajor(void);

/* Keeps a call's status for hipGetLastError, and returns it. */
ambiError_t finishCall(ambiError_t status);

/* Defines the exported function `name`, whose status is that of the expression. Trailing parameters that change
 * nothing here may be left out, as the calling convention allows. */
#define HIP_CALL(name, parameters, ...)                                                                                \
    ambiError_t name parameters { return finishCall(__VA_ARGS__); }

/* For one of HIP's streams, which may be hipStreamLegacy or hipStreamPerThread. */
ambiStream_t ownStream(ambiStream_t stream);

int currentDevice(void);

/* Stores a result, unless the program gave no place for it. */
#define ANSWER(place, value) ((place) ? (*(place) = (value), ambiSuccess) : ambiErrorInvalidValue)

/* For a call that the stand-in lacks: says so, and fails. */
ambiError_t refuseCall(const char *name);
