/* With the iterators of CUB 2. */
#pragma once
#pragma GCC system_header

#include_next <cub/cub.cuh>

#include <ambi/dialect/cccl/removed_iterators.h>
