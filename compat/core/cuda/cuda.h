/* For programs that include the driver's header from habit. ambicc explains any use of the driver API itself. */
#pragma once

#include <cuda_runtime.h>

#define CUDA_VERSION CUDART_VERSION
