/* The host's side of Hopper's tensor copies and clusters, without CUDA's own names. */
#pragma once

#include <stdbool.h>

#include <ambi/launch.h>

AMBI_BEGIN_C

enum { AMBI_MAX_TENSOR_RANK = 4 };

/* What the copy engine (TMA) knows of an array. A kernel takes it within an AMBI_GRID_CONSTANT parameter. */
typedef struct __attribute__((aligned(64))) {
    uint64_t opaque[16];
} ambiTensorMap;

/* The engine moves boxes of boxRows runs along the first axis, swizzled in shared memory. A load fills with zeros past
 * an edge, and a store stops there. */
typedef struct {
    const void *values;
    int elementBytes;  /* 1, 2 or 4 */
    bool roundsToTf32; /* as it loads; wgmma itself would truncate */
    int rank;
    int64_t sizes[AMBI_MAX_TENSOR_RANK];
    int64_t strides[AMBI_MAX_TENSOR_RANK - 1]; /* in elements, of each axis but the first */
    int boxRowBytes;                           /* 32, 64 or 128 */
    int boxRows;
} ambiTensor;

/* The thread must already have used the device, as ambiFuncSetAttribute does. */
ambiError_t ambiMapTensor(ambiTensorMap *map, const ambiTensor *tensor);

/* Launches a kernel in clusters of `clusterBlocks` along x, or with 0 in none. It may start
 * while the kernel before it drains, so it must call awaitPreviousKernel before it touches global memory. */
ambiError_t ambiLaunchEarly(const ambiKernel *kernel, dim3 grid, dim3 block, unsigned clusterBlocks, size_t sharedBytes,
                            ambiStream_t stream, void **arguments);

AMBI_END_C
