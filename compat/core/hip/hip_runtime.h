/* Where early HIP kept it. */
#pragma once

#include <hip/hip_runtime.h>
