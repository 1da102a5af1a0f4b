/* The CPU back end's types. Any C++ file may hold kernels. */
#pragma once

#include <ambi/backend/generated/names.h>
#include <ambi/portable/vector_types.h>

#define AMBI_BACKEND_CPU 1

#ifdef __cplusplus
#define AMBI_COMPILING_KERNELS 1
#else
#define AMBI_COMPILING_KERNELS 0
#endif

typedef struct dim3 {
    unsigned x, y, z;
#ifdef __cplusplus
    constexpr dim3(unsigned width = 1, unsigned height = 1, unsigned depth = 1) : x(width), y(height), z(depth) {}
    constexpr dim3(uint3 size) : x(size.x), y(size.y), z(size.z) {}
    constexpr operator uint3() const { return {x, y, z}; }
#endif
} dim3;

typedef struct ambiCpuStream *ambiStream_t;
typedef struct ambiCpuEvent *ambiEvent_t;
typedef void (*ambiStreamCallback_t)(ambiStream_t stream, ambiError_t status, void *data);
typedef void (*ambiHostFn_t)(void *data);

typedef struct {
    size_t width, height, depth;
} ambiExtent;

typedef struct {
    size_t x, y, z;
} ambiPos;

typedef struct {
    void *ptr;
    size_t pitch, xsize, ysize;
} ambiPitchedPtr;

typedef struct {
    struct ambiCpuArray *srcArray; /* NULL: texture arrays are not supported */
    ambiPos srcPos;
    ambiPitchedPtr srcPtr;
    struct ambiCpuArray *dstArray;
    ambiPos dstPos;
    ambiPitchedPtr dstPtr;
    ambiExtent extent;
    ambiMemcpyKind kind;
} ambiMemcpy3DParms;

typedef struct {
    /* Runs the current block's threads in order from `first`, until one has waited or all have returned. */
    void (*runThreads)(const void *arguments, uint3 first);
    size_t argumentBytes;
    int waveSize;
} ambiBackendKernel;
