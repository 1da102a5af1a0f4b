/* Written by ci/generate from compat/core/module.def; edit that. */
#pragma once

#include <cuda_runtime.h>
