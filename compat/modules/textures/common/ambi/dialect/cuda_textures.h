/* CUDA's names for textures and surfaces. Its handles are integers, which here hold an image's address. */
#pragma once

#include <ambi/dialect/textures.h>

#include <ambi/dialect/generated/textures_cuda.h>

#undef cudaMemcpy3D
#undef cudaMemcpy3DAsync
#undef cudaGraphAddMemcpyNode
#undef cudaGraphMemcpyNodeSetParams
#undef cudaGraphExecMemcpyNodeSetParams
#define cudaMemcpy3D ambiMemcpy3DWithArrays
#define cudaMemcpy3DAsync ambiMemcpy3DAsyncWithArrays
#define cudaGraphAddMemcpyNode ambiGraphAddMemcpyNodeWithArrays
#define cudaGraphMemcpyNodeSetParams ambiGraphMemcpyNodeSetParamsWithArrays
#define cudaGraphExecMemcpyNodeSetParams ambiGraphExecMemcpyNodeSetParamsWithArrays

typedef unsigned long long cudaTextureObject_t;
typedef unsigned long long cudaSurfaceObject_t;

static inline ambiImage_t ambiImageOf(unsigned long long handle) {
    return (ambiImage_t)handle; /* NOLINT(performance-no-int-to-ptr) */
}

static inline ambiError_t cudaCreateTextureObject(cudaTextureObject_t *handle, const ambiResourceDesc *resource,
                                                  const ambiTextureDesc *sampling, const void *view) {
    ambiImage_t image = NULL;
    const ambiError_t status = ambiCreateTexture(handle ? &image : NULL, resource, sampling, view);
    if (handle && status == ambiSuccess) *handle = (uintptr_t)image;
    return status;
}

static inline ambiError_t cudaCreateSurfaceObject(cudaSurfaceObject_t *handle, const ambiResourceDesc *resource) {
    ambiImage_t image = NULL;
    const ambiError_t status = ambiCreateSurface(handle ? &image : NULL, resource);
    if (handle && status == ambiSuccess) *handle = (uintptr_t)image;
    return status;
}

static inline ambiError_t cudaDestroyTextureObject(cudaTextureObject_t handle) {
    return ambiDestroyImage(ambiImageOf(handle));
}
static inline ambiError_t cudaGetTextureObjectResourceDesc(ambiResourceDesc *resource, cudaTextureObject_t handle) {
    return ambiGetImageResource(resource, ambiImageOf(handle));
}
static inline ambiError_t cudaGetTextureObjectTextureDesc(ambiTextureDesc *sampling, cudaTextureObject_t handle) {
    return ambiGetImageSampling(sampling, ambiImageOf(handle));
}

#define cudaDestroySurfaceObject cudaDestroyTextureObject
#define cudaGetSurfaceObjectResourceDesc cudaGetTextureObjectResourceDesc
