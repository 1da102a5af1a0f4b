/* Written by ci/generate from compat/core/module.def; edit that. */
#pragma once

#include <hip/hip_runtime.h>
