/* CUDA 12 removed this header with the references, which ambicc supplies without it. */
#pragma once

#include <cuda_runtime.h>
