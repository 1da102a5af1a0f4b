/* hipRAND's host API. */
#pragma once
#pragma GCC system_header

#include <hip/hip_runtime.h>

#include <ambi/dialect/generated/rand_hip.h>
#include <ambi/dialect/random.h>

#define HIPRAND_H_
