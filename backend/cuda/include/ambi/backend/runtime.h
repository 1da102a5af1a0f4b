/* CUDA's types and constants under ambi's names. */
#pragma once

#include <cuda_runtime_api.h>
#include <vector_functions.h>

#if CUDART_VERSION < 12020
#define cudaMemLocationTypeHost ((enum cudaMemLocationType)2)
#endif

#include <ambi/backend/generated/names.h>

#define AMBI_BACKEND_CUDA 1
#define AMBI_BACKEND_LEGACY_STREAM cudaStreamLegacy

#ifdef __CUDACC__
#define AMBI_COMPILING_KERNELS 1
#else
#define AMBI_COMPILING_KERNELS 0
#endif

/* The runtime knows all about a kernel from its address. */
typedef struct {
    char unused;
} ambiBackendKernel;
