/* Written by ci/generate from compat/modules/nccl/module.def; edit that. */
#pragma once

#include <rccl/rccl.h>
