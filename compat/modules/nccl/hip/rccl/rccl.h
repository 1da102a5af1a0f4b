/* RCCL, as the back end's library of collectives. They all have NCCL's names. */
#pragma once
#pragma GCC system_header

#include <hip/hip_runtime.h>
#ifdef AMBI_DIALECT_KERNELS
#include <hip/hip_fp16.h>
#endif

#include <ambi/on/nccl.h>
