/* cuRAND's device API. */
#pragma once
#pragma GCC system_header

#include <curand.h>

#include <ambi/dialect/random_kernel.h>

#define CURAND_KERNEL_H_
AMBI_RANDOM_STATES(curand)
