/* hipRAND's device API. */
#pragma once
#pragma GCC system_header

#include <hiprand/hiprand.h>

#include <ambi/dialect/random_kernel.h>

#define HIPRAND_KERNEL_H_
AMBI_RANDOM_STATES(hiprand)
