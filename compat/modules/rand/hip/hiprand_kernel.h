/* Written by ci/generate from compat/modules/rand/module.def; edit that. */
#pragma once

#include <hiprand/hiprand_kernel.h>
