/* Written by ci/generate from compat/modules/blas/module.def; edit that. */
#pragma once

#include <hipblas/hipblas.h>
