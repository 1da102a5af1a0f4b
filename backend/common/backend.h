/* What the common host code needs from a back end, and the checks that it offers in return. */
#pragma once

#include <stdbool.h>

#include <ambi/launch.h>

/* The last error of calls made to the vendor's runtime directly, which `clear` also resets. */
ambiError_t ambiBackendLastError(bool clear);
/* For codes that api.def does not list. */
const char *ambiBackendErrorName(ambiError_t status);
const char *ambiBackendErrorString(ambiError_t status);
/* May replace a misleading code. Returns the likely cause and its cure, or NULL. */
const char *ambiBackendExplain(ambiError_t *status);

/* Fills the properties that no attribute gives: name, architecture, matrix instruction, memory and peak rates. */
ambiError_t ambiBackendIdentify(ambiDeviceProp *properties, int device);
/* Works out the peak rates from the clocks, the bus and the units, which have been filled. */
void ambiSetPeakRates(ambiDeviceProp *properties, int transfersPerClock, int fmaLanesPerUnit);

/* The unused workspaces that a GPU keeps for later calls. */
enum { AMBI_KEPT_WORKSPACE_BYTES = 256 << 20 };

/* In blocks, along y and along z: the limit that both vendors report. */
enum { AMBI_MAX_GRID_HEIGHT = 65535 };

typedef struct {
    unsigned maxBlockDepth, maxGridHeight; /* the grid's y and z share one limit */
    bool countsThreadsIn32Bits;            /* AMD's dispatch packet holds threads, not blocks */
} ambiLaunchLimits;

ambiLaunchLimits ambiBackendLaunchLimits(const ambiKernel *kernel);
/* The grid and the block have been checked. */
ambiError_t ambiBackendLaunch(const ambiKernel *kernel, dim3 grid, dim3 block, size_t sharedBytes, ambiStream_t stream,
                              void **arguments);
ambiError_t ambiBackendLaunchCooperative(const ambiKernel *kernel, dim3 grid, dim3 block, size_t sharedBytes,
                                         ambiStream_t stream, void **arguments); /* GPUs only */

ambiError_t ambiCheckLaunch(const ambiKernel *kernel, dim3 grid, dim3 block);
/* Refuses a block that is larger than the kernel's launch bounds or registers allow. */
ambiError_t ambiCheckBounds(const ambiKernel *kernel, dim3 block, const ambiFuncAttributes *attributes);
ambiError_t ambiRefuseSharedMemory(const ambiKernel *kernel, size_t sharedBytes, size_t limit);

/* Returns an error that names the calling function and the parameter, if that is NULL. */
#define AMBI_REQUIRE(pointer)                                                                                          \
    do {                                                                                                               \
        if (!(pointer)) return ambiFail(ambiErrorInvalidValue, "%s: %s is NULL", __func__, #pointer);                  \
    } while (0)
