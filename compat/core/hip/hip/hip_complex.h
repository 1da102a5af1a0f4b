/* HIP's complex numbers. */
#pragma once

#include <hip/hip_runtime.h>

#include <ambi/dialect/complex.h>

AMBI_COMPLEX_FUNCTIONS(hip)
