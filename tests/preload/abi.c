/* The preload's copy of cuBLAS's values agrees with NVIDIA's headers, or this does not compile. */
#include <cublasLt.h>

#include "abi.h"

#define ASSERT_SAME(name, value) _Static_assert((int)name == (value), #name);
AMBI_CUBLAS_VALUES(ASSERT_SAME)
