/* Written by ci/generate from compat/modules/groups/module.def; edit that. */
#pragma once

#include <cooperative_groups.h>
