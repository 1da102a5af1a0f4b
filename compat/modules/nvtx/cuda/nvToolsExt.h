/* Written by ci/generate from compat/modules/nvtx/module.def; edit that. */
#pragma once

#include <nvtx3/nvToolsExt.h>
