/* Where ROCm 5 kept it. */
#pragma once

#include <hipblas/hipblas.h>
