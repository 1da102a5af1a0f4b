/* NCCL, as the back end's library of collectives. They all have NCCL's names. */
#pragma once
#pragma GCC system_header

#include <cuda_runtime.h>
#ifdef AMBI_DIALECT_KERNELS
#include <cuda_fp16.h>
#endif

#include <ambi/on/nccl.h>
