/* Written by ci/generate from compat/modules/textures/module.def; edit that. */
#pragma once

#include <cuda_runtime.h>
