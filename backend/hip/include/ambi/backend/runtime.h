/* HIP's types and constants under ambi's names. HIP's headers enter here, before any name is redirected.
 *
 * Source that is written against HIP's own headers may be compiled with these defined:
 *   AMBI_KEEP_HIP_VECTORS   float4 and its kin stay HIP's
 *   AMBI_KEEP_HIP_ATOMICS   so do the atomics, and the loads and stores with a cache hint
 *   AMBI_WITHOUT_HIP_HALF   <ambi/half.h> leaves out HIP's 16-bit headers, which nothing else will include */
#pragma once

#define AMBI_ENTERING_HIP /* any wrappers in front of HIP's headers step aside */
#include <hip/hip_runtime_api.h>

#ifdef __HIP__
#if !defined(__CLANG_HIP_RUNTIME_WRAPPER_INCLUDED__)
#error "ambi: the compiler found no HIP installation. Check HIP_PATH and ROCM_PATH in the environment, and --rocm-path."
#endif
#define AMBI_COMPILING_KERNELS 1
#include <ambi/backend/builtins.h>
#ifndef HIP_INCLUDE_HIP_HIP_RUNTIME_H /* a program that has included it already keeps HIP's own variables */
#include <ambi/backend/enter_hip.h>
#endif
#else
#define AMBI_COMPILING_KERNELS 0
#include <hip/hip_vector_types.h>
#endif
#undef AMBI_ENTERING_HIP

#include <ambi/backend/older_hip.h>

/* Only later versions have this attribute, so ambi answers it, under a number that none uses. */
#define ambiDevAttrMemoryPoolSupportedHandleTypes hipDeviceAttributeCudaCompatibleEnd

#include <ambi/backend/generated/names.h>
#ifndef AMBI_KEEP_HIP_VECTORS
#include <ambi/backend/generated/vector_names.h>
#include <ambi/portable/vector_types.h>
#endif

#define AMBI_BACKEND_HIP 1
#if defined(HIP_API_PER_THREAD_DEFAULT_STREAM) && defined(hipStreamLegacy) /* HIP's own calls take 0 for the thread's  \
                                                                            */
#define AMBI_BACKEND_LEGACY_STREAM hipStreamLegacy
#else
#define AMBI_BACKEND_LEGACY_STREAM ((hipStream_t)0)
#endif

/* The runtime knows all about a kernel from its address. */
typedef struct {
    char unused;
} ambiBackendKernel;
