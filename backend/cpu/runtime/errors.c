/* The CPU has no runtime beneath ambi's, so api.def lists every code. */
#include "backend.h"

ambiError_t ambiBackendLastError(bool clear) {
    (void)clear;
    return ambiSuccess;
}

const char *ambiBackendErrorName(ambiError_t status) { return ambiBackendErrorString(status); }

const char *ambiBackendErrorString(ambiError_t status) {
    (void)status;
    return "unrecognized error code";
}

const char *ambiBackendExplain(ambiError_t *status) {
    (void)status;
    return NULL;
}
