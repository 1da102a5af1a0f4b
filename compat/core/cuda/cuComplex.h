/* CUDA's complex numbers. */
#pragma once

#include <cuda_runtime.h>

#include <ambi/dialect/complex.h>

AMBI_COMPLEX_FUNCTIONS(cu)
