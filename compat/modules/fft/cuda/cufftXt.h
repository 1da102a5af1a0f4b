/* Written by ci/generate from compat/modules/fft/module.def; edit that. */
#pragma once

#include <cufft.h>
