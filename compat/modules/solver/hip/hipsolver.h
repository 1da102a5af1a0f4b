/* Written by ci/generate from compat/modules/solver/module.def; edit that. */
#pragma once

#include <hipsolver/hipsolver.h>
