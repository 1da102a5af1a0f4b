/* HIP's types and constants under ambi's names. HIP's headers enter here, before any name is redirected. */
#pragma once

#include <hip/hip_runtime_api.h>

#ifdef __HIP__
#define AMBI_COMPILING_KERNELS 1
/* HIP's index variables step aside for those in kernel.h, unless the program has included them already. */
#ifndef HIP_INCLUDE_HIP_HIP_RUNTIME_H
#define AMBI_REPLACES_INDEX_VARIABLES
#define threadIdx hipOwnThreadIdx
#define blockIdx hipOwnBlockIdx
#define blockDim hipOwnBlockDim
#define gridDim hipOwnGridDim
#include <hip/hip_runtime.h>
#undef threadIdx
#undef blockIdx
#undef blockDim
#undef gridDim
#endif
#else
#define AMBI_COMPILING_KERNELS 0
#include <hip/hip_vector_types.h>
#endif

#if HIP_VERSION < 50300000
/* A limit that this HIP has no name for. Its calls answer ambiErrorUnsupportedLimit. */
#define hipLimitStackSize ((enum hipLimit_t)0)
#endif

#include <ambi/backend/generated/names.h>
#include <ambi/portable/vector_types.h>

#define AMBI_BACKEND_HIP 1

/* The runtime knows all about a kernel from its address. */
typedef struct {
    char unused;
} ambiBackendKernel;
