/* Written by ci/generate from the module.def files under compat/; edit that. */
#pragma once

#if __has_include(<ambi/dialect/generated/cccl_cuda.h>)
#include <ambi/dialect/generated/cccl_cuda.h>
#endif
#if __has_include(<ambi/dialect/cuda_textures.h>)
#include <ambi/dialect/cuda_textures.h>
#endif
