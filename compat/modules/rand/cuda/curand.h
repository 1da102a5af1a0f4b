/* cuRAND's host API. */
#pragma once
#pragma GCC system_header

#include <cuda_runtime.h>

#include <ambi/dialect/generated/rand_cuda.h>
#include <ambi/dialect/random.h>

#define CURAND_H_
