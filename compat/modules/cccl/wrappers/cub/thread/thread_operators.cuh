/* With the operators of CUB 2. */
#pragma once
#pragma GCC system_header

#include_next <cub/thread/thread_operators.cuh>

#include <ambi/dialect/cccl/removed.h>
